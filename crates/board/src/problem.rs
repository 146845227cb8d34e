//! Why a request fails, as a status and a sentence.

use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use ts_rs::TS;

use crate::limits;

/// A failed request. It is sent as `{"error": message}`.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    status: StatusCode,
    message: String,
}

pub type Result<T> = std::result::Result<T, Problem>;

impl Problem {
    pub fn new(status: StatusCode, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }

    pub fn invalid(message: impl ToString) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    pub fn internal(message: impl ToString) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    }

    pub fn too_large(what: &str, most_bytes: usize) -> Self {
        let message = format!("{what} may hold at most {} MiB", most_bytes >> 20);
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, Json(json!({ "error": self.message }))).into_response()
    }
}

/// The answer to something that a person typed or tried, where a refusal is no fault of the page.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Checked<T> {
    Accepted(T),
    Refused(String),
}

impl<T, E: ToString> From<std::result::Result<T, E>> for Checked<T> {
    fn from(result: std::result::Result<T, E>) -> Self {
        result.map_or_else(|why| Self::Refused(why.to_string()), Self::Accepted)
    }
}

/// A JSON body, whose faults are [`Problem`]s too.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Problem;

    async fn from_request(request: Request, state: &S) -> Result<Self> {
        let refuse = |rejection: JsonRejection| match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Problem::too_large("a request", limits::BODY_BYTES),
            status => Problem::new(status, rejection.body_text()),
        };
        Json::from_request(request, state).await.map(|Json(value)| Self(value)).map_err(refuse)
    }
}
