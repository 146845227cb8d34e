//! Plays out forced captures exactly, with no evaluation but material.

use kingmoot_rules::{Bitboard, Color, Move, Position};
use serde::{Deserialize, Serialize};

const MAN: i32 = 100;
const KING: i32 = 150;
const MOST_DEPTH: usize = 64;
const ALLOWANCE: i32 = 20_000;

/// A side's material less the other's, with a man worth 100 and a king 150.
#[inline]
pub fn balance(position: &Position, side: Color) -> i32 {
    let worth = |pieces: Bitboard| {
        let kings = (pieces & position.kings()).count() as i32;
        MAN * pieces.count() as i32 + (KING - MAN) * kings
    };
    worth(position.side(side)) - worth(position.side(!side))
}

/// Where the compulsory captures from a position lead, with best play by both sides.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Resolution {
    /// The change in material for the side that moves first: 100 a man, 150 a king.
    pub swing: i32,
    /// The side that wins the game within the captures.
    pub winner: Option<Color>,
    /// The captures.
    pub line: Vec<Move>,
    /// Whether there were too many to try, so that the result is not exact.
    pub truncated: bool,
}

/// Minimax over captures alone, with no pruning, standing pat or draw rules.
pub fn resolve_captures(position: &Position) -> Resolution {
    let mut resolver = Resolver { allowance: ALLOWANCE, truncated: false };
    let mut end = resolver.best(position, 0);
    end.reversed_line.reverse();
    Resolution {
        swing: balance(&end.position, position.turn()) - balance(position, position.turn()),
        winner: end.winner,
        line: end.reversed_line,
        truncated: resolver.truncated,
    }
}

struct Resolver {
    allowance: i32,
    truncated: bool,
}

struct End {
    position: Position,
    winner: Option<Color>,
    reversed_line: Vec<Move>,
}

impl Resolver {
    fn best(&mut self, position: &Position, depth: usize) -> End {
        let here = |winner| End { position: *position, winner, reversed_line: Vec::new() };
        let mover = position.turn();
        if !position.must_capture() {
            return here((!position.can_move()).then_some(!mover));
        }
        if depth >= MOST_DEPTH || self.allowance <= 0 {
            self.truncated = true;
            return here(None);
        }
        let merit = |end: &End| {
            let result = end.winner.map_or(0, |winner| if winner == mover { 1 } else { -1 });
            (result, balance(&end.position, mover))
        };
        let ends = position.legal_moves().into_iter().map(|mv| {
            self.allowance -= 1;
            let mut end = self.best(&position.after(mv), depth + 1);
            end.reversed_line.push(mv);
            end
        });
        // A tie keeps the earlier capture.
        ends.reduce(|best, end| if merit(&end) > merit(&best) { end } else { best })
            .unwrap_or_else(|| here(None))
    }
}
