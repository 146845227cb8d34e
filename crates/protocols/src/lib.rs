//! The Hub protocol and the CheckerBoard API: Kingmoot as an engine in other programs, and as the
//! host of other engines.
//!
//! **Internal.** This crate may change in any release. Programs should use the `kingmoot` crate.

pub mod checkerboard;
pub mod host;
pub mod hub;
mod lines;
mod seat;
mod think;

use kingmoot::{Game, Move, Position};

const NAME: &str = "Kingmoot";
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The position after the last capture or man's move, and the king moves since. That is all of a
/// game that the draw rules need, and all that either protocol sends.
fn recent_history(game: &Game) -> (Position, &[Move]) {
    let first = game.moves().len() - game.no_progress_plies() as usize;
    (game.positions()[first], &game.moves()[first..])
}

/// One line of ASCII, since hosts read text in whatever code page they have.
fn plain(text: &str) -> String {
    let ascii = |character: char| match character {
        ' '..='~' => character,
        _ if character.is_whitespace() => ' ',
        _ => '?',
    };
    text.replace('…', "...").chars().map(ascii).collect()
}
