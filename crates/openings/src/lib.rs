//! The three-move ballots and the traditional names of openings. Both are found by position, so
//! the order of a game's moves does not matter.
//!
//! **Internal.** This crate may change in any release. Programs should use the `kingmoot` crate.
//!
//! ```
//! use kingmoot_openings::{Ballot, name_of};
//! use kingmoot_rules::Game;
//!
//! let mut game = Game::new();
//! for mv in ["11-15", "23-19", "8-11", "22-17", "4-8"] {
//!     game.play(mv.parse()?)?;
//! }
//! assert_eq!(name_of(&game), Some("Old Fourteenth"));
//! assert!(Ballot::of(&game).is_some_and(Ballot::is_in_deck));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ballot;
pub mod book;
mod collection;
mod found;
mod names;
mod results;
pub mod sets;
mod title;

pub use ballot::{Ballot, Deck};
pub use book::{Book, BookError};
pub use collection::Collection;
pub use found::{Found, FoundMove};
use kingmoot_rules::Game;
pub use names::{name_of, named};
pub use results::Results;
pub use title::{is_eleven_man, tag_opening, title_of};

/// The rows of a built-in table, without its heading.
fn rows<const COLUMNS: usize>(table: &str) -> impl Iterator<Item = [&str; COLUMNS]> {
    table.lines().skip(1).map(|row| {
        let mut cells = row.split('\t');
        std::array::from_fn(|_| cells.next().unwrap_or_default())
    })
}

/// Plays the moves of a built-in table from the usual start.
fn replay(moves: &str) -> Game {
    let mut game = Game::new();
    for text in moves.split(' ') {
        game.push(game.position().parse_move(text).expect("a built-in opening is legal"));
    }
    game
}
