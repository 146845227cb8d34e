//! Long work, off the server's thread. A job stops when its request is dropped.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use kingmoot::Stop;
use serde::Serialize;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use crate::limits;
use crate::problem::{Problem, Result};

/// The places for long jobs.
pub struct Jobs(Arc<Semaphore>);

impl Jobs {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(limits::JOBS)))
    }

    pub fn running(&self) -> usize {
        limits::JOBS - self.0.available_permits()
    }

    /// Runs work that has one result.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(Stop) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (place, request) = (self.place()?, StopOnDrop(Stop::new()));
        let stop = request.0.clone();
        blocking(move || {
            let _place = place;
            work(stop)
        })
        .await
    }

    /// Runs work that has many results, and sends each as a line of JSON.
    pub fn stream<T: Serialize>(
        &self,
        work: impl FnOnce(Stop, &dyn Fn(&T)) + Send + 'static,
    ) -> Result<Response> {
        let (place, request) = (self.place()?, StopOnDrop(Stop::new()));
        let stop = request.0.clone();
        let (sender, mut receiver) = mpsc::unbounded_channel();
        tokio::task::spawn_blocking(move || {
            let _place = place;
            work(stop, &|item| {
                let line = serde_json::to_string(item).expect("results are plain data") + "\n";
                // If nobody listens any more, `stop` is raised too.
                let _ = sender.send(Ok::<_, Infallible>(line));
            });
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
            Problem::new(StatusCode::TOO_MANY_REQUESTS, message)
        })
    }
}

/// Runs short work that would hold up other requests, such as writing a file.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(Problem::internal)?
}

struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}
