//! Where the engine is made and measured: self-play, training, tuning and matches.
//!
//! **Internal.** This crate may change in any release. Programs should use the `kingmoot` crate.

pub mod arena;
pub mod book;
mod error;
pub mod eval;
pub mod matches;
pub mod openings;
mod parallel;
pub mod puzzles;
pub mod selfplay;
mod shard;
pub mod spec;
pub mod statistics;
mod table;
pub mod train_human;
pub mod train_mlp;
pub mod train_net;
pub mod train_trust;
pub mod tune;

pub use error::TrainError;
pub use parallel::in_order;
pub use shard::Shard;
