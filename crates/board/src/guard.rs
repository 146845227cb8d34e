//! Keeps other web sites out, and keeps the page to its own server.

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::failure::Failure;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match objection(&request, port) {
        Some(why) => Failure::new(StatusCode::FORBIDDEN, why).into_response(),
        None => next.run(request).await,
    };
    let headers = HEADERS
        .map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}

fn objection(request: &Request, port: u16) -> Option<String> {
    let text = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or(""));
    // A foreign name that resolves to loopback would otherwise count as our own origin.
    let Some(host) = text(header::HOST.as_str()).filter(|host| is_loopback(host, port)) else {
        return Some(format!("the board answers only as 127.0.0.1:{port} or localhost:{port}"));
    };
    let is_foreign_origin = text(header::ORIGIN.as_str())
        .is_some_and(|origin| origin.strip_prefix("http://") != Some(host));
    // Browsers send no Origin with an image or a script, but do say where it was asked for.
    let is_foreign_fetch = request.uri().path().starts_with("/api/")
        && text("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
    (is_foreign_origin || is_foreign_fetch).then(|| "the board answers only its own page".into())
}

fn is_loopback(host: &str, port: u16) -> bool {
    let (name, given) = host.rsplit_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given.parse() == Ok(port)
}
