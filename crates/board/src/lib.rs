//! The board in the browser: a server on loopback, and the page in `web/` that it serves.
//!
//! **Internal.** This crate may change in any release. `docs/reference/server.md` describes its routes.
//!
//! The page knows no rule. It sends a start and the moves since, and the server answers with what
//! is legal, so no request depends on another. Only saved files and training outlive a request.

mod collections;
mod draw;
mod engine;
mod explorer;
mod guard;
mod jobs;
mod limits;
mod openings;
mod page;
mod problem;
mod refusal;
mod routes;
mod seat;
mod server;
mod standing;
mod store;
mod study;
mod tables;
mod training;
#[cfg(test)]
mod types;

pub use server::{DEFAULT_PORT, Server, StartError};
