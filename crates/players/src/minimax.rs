//! The baseline that counts material.

use kingmoot_rules::{Game, Move, Position};
use kingmoot_search::balance;

use crate::negamax::{self, Judge};
use crate::{Forfeit, MOST_DEPTH, Player, Repeatability};

/// Looks a fixed number of plies ahead and counts material: 100 a man, 150 a king.
///
/// It is a yardstick, and so stays simple: it follows no capture past its depth, knows no draw,
/// and is in no hurry to win.
#[derive(Clone, Copy, Debug)]
pub struct Minimax {
    pub(crate) depth: u32,
}

impl Minimax {
    /// The depth is held between 1 and [`MOST_DEPTH`].
    pub fn new(depth: u32) -> Self {
        Self { depth: depth.clamp(1, MOST_DEPTH) }
    }
}

impl Judge for Minimax {
    const WON: f32 = 100_000.0;

    fn estimate(&self, position: &Position) -> f32 {
        balance(position, position.turn()) as f32
    }

    fn ending(&self, position: &Position, _depth: u32) -> Option<f32> {
        (!position.can_move()).then_some(-Self::WON)
    }
}

impl Player for Minimax {
    fn choose_move(&mut self, game: &Game) -> Result<Move, Forfeit> {
        negamax::best_move(self, &game.position(), self.depth).ok_or_else(Forfeit::no_move)
    }

    fn repeatability(&self) -> Repeatability {
        Repeatability::Always
    }
}
