//! Minimax to a fixed depth, for any way of judging the leaves.

use kingmoot_rules::{Move, Position};
use smallvec::SmallVec;

/// The plies that `minimax` and `mlp` look ahead unless told otherwise.
pub const DEFAULT_DEPTH: u32 = 3;
/// The deepest that they may be asked to look. With no hash table, more takes minutes a move.
pub const MOST_DEPTH: u32 = 12;

/// Values positions for the side to move.
pub(crate) trait Judge {
    /// A won game is worth at least this, and no estimate is.
    const WON: f32;

    /// The value of a position where the search goes no deeper.
    fn estimate(&self, position: &Position) -> f32;

    /// The value if the game ends here, with `depth` plies still to search.
    fn ending(&self, position: &Position, depth: u32) -> Option<f32>;
}

/// The first move of the highest value, in the order of the squares' numbers.
pub(crate) fn best_move(judge: &impl Judge, position: &Position, depth: u32) -> Option<Move> {
    let moves = position.legal_moves();
    let (mut best, mut alpha) = (*moves.first()?, f32::NEG_INFINITY);
    if moves.len() > 1 {
        for mv in moves {
            let value = -negamax(judge, &position.after(mv), depth - 1, f32::NEG_INFINITY, -alpha);
            if value > alpha {
                (best, alpha) = (mv, value);
            }
        }
    }
    Some(best)
}

/// The exact value of each legal move, in the same order.
pub(crate) fn move_values(judge: &impl Judge, position: &Position, depth: u32) -> Vec<(Move, f32)> {
    let value = |mv| -negamax(judge, &position.after(mv), depth - 1, -f32::INFINITY, f32::INFINITY);
    position.legal_moves().into_iter().map(|mv| (mv, value(mv))).collect()
}

/// Alpha-beta pruning skips only what cannot change a value inside the window.
fn negamax(judge: &impl Judge, position: &Position, depth: u32, mut alpha: f32, beta: f32) -> f32 {
    if let Some(value) = judge.ending(position, depth) {
        return value;
    }
    if depth == 0 {
        return judge.estimate(position);
    }
    let mut moves = SmallVec::<[Move; 32]>::new();
    position.for_each_move(|mv| moves.push(mv));
    for mv in moves {
        alpha = alpha.max(-negamax(judge, &position.after(mv), depth - 1, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}
