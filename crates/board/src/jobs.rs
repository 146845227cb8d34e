//! Work, off the server's thread. A job stops when its request is dropped.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use kingmoot::Stop;
use kingmoot_service::{Answer, Problem, limits};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use crate::failure::{Failure, Result};

/// The places for long jobs.
pub struct Jobs(Arc<Semaphore>);

impl Jobs {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(limits::JOBS)))
    }

    pub fn running(&self) -> usize {
        limits::JOBS - self.0.available_permits()
    }

    /// Runs a request, in one of the places if it is a job. A stream is sent as lines of JSON.
    pub async fn answer(
        &self,
        is_job: bool,
        work: impl FnOnce(&Stop) -> kingmoot_service::Result<Answer> + Send + 'static,
    ) -> Result<Response> {
        let (place, request) = (is_job.then(|| self.place()).transpose()?, StopOnDrop(Stop::new()));
        let stop = request.0.clone();
        let (answer, place) = blocking(move || Ok((work(&stop)?, place))).await?;
        let stream = match answer {
            Answer::Json(json) => {
                return Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response());
            }
            Answer::Stream(stream) => stream,
        };
        let (sender, mut receiver) = mpsc::unbounded_channel();
        tokio::task::spawn_blocking(move || {
            let _place = place;
            // If nobody listens any more, `stop` is raised too.
            stream(&|json| _ = sender.send(Ok::<_, Infallible>(json + "\n")));
        });
        let lines = futures_util::stream::poll_fn(move |context| {
            let _lives_as_long_as_the_response = &request;
            receiver.poll_recv(context)
        });
        let media_type = [(header::CONTENT_TYPE, "application/x-ndjson")];
        Ok((media_type, Body::from_stream(lines)).into_response())
    }

    fn place(&self) -> Result<OwnedSemaphorePermit> {
        self.0.clone().try_acquire_owned().map_err(|_| {
            let message = format!(
                "Kingmoot already has {} jobs running; close a tab or try again shortly",
                limits::JOBS
            );
            Failure::new(StatusCode::TOO_MANY_REQUESTS, message)
        })
    }
}

/// Runs work that would hold up other requests.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> kingmoot_service::Result<T> + Send + 'static,
) -> Result<T> {
    Ok(tokio::task::spawn_blocking(work).await.map_err(Problem::internal)??)
}

struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}
