//! Minimax with the network at the leaves.

use kingmoot_rules::{Game, Move, Position};

use super::Model;
use super::inputs::sign;
use crate::negamax::{self, Judge};
use crate::{Forfeit, MOST_DEPTH, Player, Repeatability};

/// The `mlp` player.
#[derive(Clone, Debug)]
pub struct Mlp {
    pub(crate) model: Model,
    pub(crate) depth: u32,
}

impl Mlp {
    /// The depth is held between 1 and [`MOST_DEPTH`].
    pub fn new(model: Model, depth: u32) -> Self {
        Self { model, depth: depth.clamp(1, MOST_DEPTH) }
    }

    /// The network at its leaves.
    pub fn model(&self) -> &Model {
        &self.model
    }

    pub(crate) fn judge<'a>(&'a self, game: &'a Game) -> impl Judge {
        Leaves { model: &self.model, seen: game.reversible_positions() }
    }
}

impl Player for Mlp {
    fn choose_move(&mut self, game: &Game) -> Result<Move, Forfeit> {
        negamax::best_move(&self.judge(game), &game.position(), self.depth)
            .ok_or_else(Forfeit::no_move)
    }

    fn repeatability(&self) -> Repeatability {
        Repeatability::Always
    }
}

struct Leaves<'a> {
    model: &'a Model,
    /// The game's positions that could come again.
    seen: &'a [Position],
}

impl Judge for Leaves<'_> {
    const WON: f32 = 2.0;

    fn estimate(&self, position: &Position) -> f32 {
        sign(position.turn()) * self.model.value(position)
    }

    /// A sooner loss is worse. Coming back to a position counts as a draw, since otherwise a
    /// winning side shuffles between its two favourite squares.
    fn ending(&self, position: &Position, depth: u32) -> Option<f32> {
        if !position.can_move() {
            Some(-Self::WON - depth as f32)
        } else {
            self.seen.contains(position).then_some(0.0)
        }
    }
}
