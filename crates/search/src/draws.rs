//! What a game's history means for the positions ahead.

use kingmoot_rules::{Game, Move, Position};

/// The keys of the positions that have stood twice, so that one more visit draws.
pub(crate) fn seen_twice(game: &Game) -> Vec<u64> {
    let mut keys: Vec<u64> = game.reversible_positions().iter().map(Position::key).collect();
    keys.sort_unstable();
    keys.chunk_by(u64::eq).filter(|visits| visits.len() >= 2).map(|visits| visits[0]).collect()
}

/// The no-progress counter after a move.
#[inline(always)]
pub(crate) fn counter_after(position: &Position, mv: Move, counter: u32) -> u32 {
    if position.is_reversible(mv) { counter + 1 } else { 0 }
}
