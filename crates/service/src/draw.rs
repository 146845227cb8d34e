//! A program's answer to an offer of a draw. The full engine judges for every program.

use kingmoot::{Color, Game, Limits};
use serde::Serialize;
use ts_rs::TS;

use crate::engine::Role;
use crate::problem::Result;
use crate::route::Call;

const NODES: u64 = 400_000;
/// A game is level while each side expects within this much of half a point.
const LEVEL: f64 = 0.15;
/// A level game is played on until it is this long, or has thinned to `FEW_PIECES`.
const LONG_GAME_PLIES: usize = 40;
const FEW_PIECES: u32 = 12;

/// The answer to an offer of a draw.
#[derive(Serialize, TS)]
pub struct DrawAnswer {
    accepted: bool,
    /// It reads on from "accepts" or "declines".
    reason: &'static str,
}

pub fn answer(game: &Game, asked: Color, call: &Call) -> Result<DrawAnswer> {
    let position = game.position();
    let score = call.engine(Role::Bookless, Limits::nodes(NODES))?.analyze(game).search.score;
    let movers_share = score.map_or(0.5, |score| score.expected_result());
    let share = if position.turn() == asked { movers_share } else { 1.0 - movers_share };
    let pieces = position.piece_count(Color::Red) + position.piece_count(Color::White);
    let (accepted, reason) = if share > 0.5 + LEVEL {
        (false, "the search rates its position better")
    } else if share < 0.5 - LEVEL {
        (true, "the search rates its position worse")
    } else if game.moves().len() >= LONG_GAME_PLIES || pieces <= FEW_PIECES {
        (true, "the search rates the game level")
    } else {
        (false, "the game is level, but it is too early")
    };
    Ok(DrawAnswer { accepted, reason })
}
