//! The pupil's opponent in an ending.

use std::cmp::Reverse;

use kingmoot::{Game, Move, Position};

use super::Value;

/// The longest defence, or in a drawn ending the move that leaves most room to go wrong. A side
/// that presses avoids going round in circles.
pub fn stubborn_move(game: &Game) -> Option<Move> {
    let position = game.position();
    let merit = |&mv: &Move| {
        let (value, after) = (Value::of_move(&position, mv), position.after(mv));
        let repeats = game.positions().iter().filter(|&&earlier| earlier == after).count() as i64;
        match value {
            Value::Draw => (value, (1000.0 * risk(&after, 2)) as i64 - 1000 * repeats),
            _ => (value, repeats),
        }
    };
    position.legal_moves().into_iter().min_by_key(|mv| Reverse(merit(mv)))
}

/// How likely the side to move is to lose a drawn ending within so many moves made at random.
fn risk(position: &Position, moves: u32) -> f64 {
    let after_move = |mv| {
        let after = position.after(mv);
        let holds = |&reply: &Move| Value::of_move(&after, reply) == Value::Draw;
        match Value::of_move(position, mv) {
            Value::Loss(_) => 1.0,
            _ if moves == 1 => 0.0,
            _ => (after.legal_moves().into_iter().filter(holds))
                .map(|reply| risk(&after.after(reply), moves - 1))
                .fold(0.0, f64::max),
        }
    };
    position.legal_moves().into_iter().map(after_move).sum::<f64>()
        / f64::from(position.move_count())
}
