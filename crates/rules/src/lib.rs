//! The rules of English draughts: positions, moves, games, their notation, and the proof checker.
//!
//! **Internal.** This crate may change in any release. Programs should use the `kingmoot` crate,
//! which re-exports the stable part.
//!
//! ```
//! use kingmoot_rules::Position;
//!
//! let position: Position = "B:W10,19,32:B6".parse()?;
//! let jump = position.parse_move("6x24")?;
//! assert_eq!(jump.to_string(), "6x15x24");
//! assert_eq!(position.after(jump).to_string(), "W:W32:B24");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitboard;
pub mod draws;
mod fen;
mod game;
mod generate;
mod moves;
mod notation;
mod perft;
mod piece;
mod position;
mod proof;
mod setup;
mod square;
mod text;
mod wide;

pub use bitboard::Bitboard;
pub use draws::NO_PROGRESS_PLIES;
pub use fen::{FenError, NAMED_SQUARES, has_named_squares};
pub use game::{Game, Outcome, Termination};
pub use moves::Move;
pub use notation::{MoveError, is_dash};
pub use perft::perft;
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub use proof::{Claim, Endings, Proof, ProofError, ProofTree, TableValue};
pub use setup::Setup;
pub use square::{Direction, Square};
pub use text::{counted, list, quote};
pub use wide::high_product;
