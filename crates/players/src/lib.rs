//! Everything that can sit at the board: the engine, the human levels, the baselines and the small network.
//!
//! **Internal.** This crate may change in any release. Programs should use the `kingmoot` crate.
//!
//! ```
//! use kingmoot_players::{Minimax, Player};
//! use kingmoot_rules::Game;
//!
//! let game = Game::from_position("W:W19,27,31:B5,12,17".parse()?);
//! assert_eq!(Minimax::new(7).choose_move(&game)?.to_string(), "19-16");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appraisal;
mod engine;
mod human;
mod minimax;
pub mod mlp;
mod negamax;
mod player;
mod random;

pub use appraisal::{Appraisal, MoveValue, NetworkView};
pub use engine::EnginePlayer;
pub use human::Human;
pub use minimax::Minimax;
pub use negamax::{DEFAULT_DEPTH, MOST_DEPTH};
pub use player::{Forfeit, Player, Repeatability};
pub use random::{Random, Twister};
