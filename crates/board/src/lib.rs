//! The board in the browser: a server on loopback, and the page in `web/` that it serves.
//!
//! **Internal.** This crate may change in any release. `docs/reference/server.md` describes its routes.
//!
//! `kingmoot-service` answers the requests. This crate gives it HTTP, threads and a data folder.

mod bodies;
mod failure;
mod folder;
mod guard;
mod jobs;
mod page;
mod routes;
mod server;
mod tables;
mod trainer;
#[cfg(test)]
mod types;

pub use server::{DEFAULT_PORT, Server, StartError};
