//! The numbers behind a debate: the network, the alpha-beta search, the capture resolver, the
//! prover, and the model of people's moves.
//!
//! **Internal.** This crate may change in any release. Programs should use the `kingmoot` crate.
//!
//! ```
//! use kingmoot_rules::Game;
//! use kingmoot_search::{Budget, Network, Searcher};
//!
//! let game = Game::from_position("W:W19,27,31:B5,12,17".parse()?);
//! let mut searcher = Searcher::new(Network::embedded(), 1, 1)?;
//! let line = searcher.search(&game, u32::MAX, &mut Budget::nodes(100_000)).unwrap();
//! assert_eq!(line.best.to_string(), "19-16");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bench;
mod budget;
#[cfg(target_family = "wasm")]
mod heap;
pub mod human;
pub mod network;
mod prover;
mod resolver;
mod score;
mod searcher;
mod table;
pub mod tensors;
mod tree;

pub use bench::{Bench, bench};
pub use budget::{Budget, Stop};
pub use network::{Network, NetworkError};
pub use prover::Prover;
pub use resolver::{Resolution, balance, resolve_captures};
pub use score::{Score, Window};
pub use searcher::{MOST_HASH_MEGABYTES, MOST_THREADS, Searcher};
pub use table::HashError;
pub use tree::{Contempt, Knob, Line, MAX_DEPTH, Tuning};
