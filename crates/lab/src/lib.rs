//! Where the engine is made and measured: self-play and training.
//!
//! **Internal.** This crate may change in any release. Programs should use the `kingmoot` crate.

mod files;
mod parallel;
pub mod selfplay;
pub mod train_net;

pub use files::{WriteError, check_writable, write_atomically};
