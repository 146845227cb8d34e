//! The page's files. A release build embeds them, and a debug build reads them from `web/`.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

use crate::failure::{Failure, Result};

#[derive(rust_embed::Embed)]
#[folder = "web"]
struct Files;

pub async fn file(uri: Uri) -> Result<Response> {
    let name = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        name => name,
    };
    let media_type = match name.rsplit_once('.').filter(|_| !name.contains("..")) {
        Some((_, "html")) => Some("text/html; charset=utf-8"),
        Some((_, "js")) => Some("text/javascript; charset=utf-8"),
        Some((_, "css")) => Some("text/css; charset=utf-8"),
        Some((_, "svg")) => Some("image/svg+xml"),
        _ => None,
    };
    let (media_type, file) = media_type
        .and_then(|media_type| Some((media_type, Files::get(name)?)))
        .ok_or_else(|| Failure::new(StatusCode::NOT_FOUND, "there is no such page or route"))?;
    Ok(([(header::CONTENT_TYPE, media_type)], file.data).into_response())
}
