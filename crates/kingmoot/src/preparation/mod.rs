//! What a player should know of one opening: the main lines for each side, the only moves and the
//! traps. The lines and the marks are the book's, and the reasons are the explainer's.

mod lines;
mod pitfalls;
mod records;

use std::collections::HashMap;

use kingmoot_openings::Book;
use kingmoot_rules::{Color, Game, Position};
use kingmoot_words::english;

pub use lines::{MainLine, Step};
pub use pitfalls::{Failure, Pitfall};

use crate::engine::Engine;

/// The nodes that an engine should have for each reason.
pub const NODES: u64 = 2_000_000;

/// The preparation of one opening.
#[derive(Clone, Debug)]
pub struct Preparation {
    /// The opening's moves.
    pub game: Game,
    /// The lines to know as Red and as White, the likeliest first.
    pub sides: [(Color, Vec<MainLine>); 2],
    /// Every position of those lines that has an only move or a trap.
    pub pitfalls: HashMap<Position, Pitfall>,
    /// The pitfalls that matter most, in the order in which the lines meet them. They have reasons.
    pub key_positions: Vec<Position>,
}

/// The book does not have the position that was to be prepared.
#[derive(Debug, thiserror::Error)]
#[error("the book does not have this position, so it has no lines to prepare")]
pub struct OutOfBook;

impl Engine {
    /// Prepares the position that a game has reached. Each reason takes the engine's limits.
    #[doc(hidden)]
    pub fn prepare(&mut self, game: &Game, book: &Book) -> Result<Preparation, OutOfBook> {
        if !book.contains(&game.position()) {
            return Err(OutOfBook);
        }
        let sides = [Color::Red, Color::White].map(|side| (side, lines::choose(book, game, side)));
        let mut pitfalls = pitfalls::find(book, sides.iter().flat_map(|(_, lines)| lines));
        let key_positions = pitfalls::weightiest(&pitfalls);
        for pitfall in &mut pitfalls {
            if key_positions.contains(&pitfall.game.position()) {
                pitfall.explain(self);
            }
        }
        let pitfalls = pitfalls.into_iter().map(|pitfall| (pitfall.game.position(), pitfall));
        Ok(Preparation { game: game.clone(), sides, pitfalls: pitfalls.collect(), key_positions })
    }
}

impl Preparation {
    /// The opening's name and ballot, or else its moves, or else its position.
    pub fn title(&self) -> String {
        kingmoot_openings::title_of(&self.game).unwrap_or_else(|| match self.game.moves() {
            [] if self.game.start() == Position::START => "The start".into(),
            [] => self.game.start().to_string(),
            moves => english::line(moves),
        })
    }
}
