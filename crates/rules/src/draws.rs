//! The forty-move rule as arithmetic on its counter, for those who walk a tree with no [`Game`].
//!
//! [`Game`]: crate::Game

use crate::{Move, Position};

/// This many plies in a row with no capture and no man's move are a draw.
pub const NO_PROGRESS_PLIES: u32 = 80;

/// The counter after a move.
#[inline(always)]
pub fn counter_after(position: &Position, mv: Move, counter: u32) -> u32 {
    if position.is_reversible(mv) { counter + 1 } else { 0 }
}

/// Whether the counter draws the game, if the side to move has not lost it.
#[inline(always)]
pub const fn is_due(counter: u32) -> bool {
    counter >= NO_PROGRESS_PLIES
}

/// Whether the draw may come before an end so many plies away. One of unknown length may be too far.
#[inline]
pub fn may_come_first(counter: u32, plies_to_end: Option<u32>) -> bool {
    plies_to_end.is_none_or(|plies| counter.saturating_add(plies) > NO_PROGRESS_PLIES)
}

/// Whether it may come first, and is close enough for a search to see. The search, which knows the
/// rule, is then a better guide than the endgame tables.
#[inline]
pub fn is_near(counter: u32, plies_to_end: Option<u32>) -> bool {
    const SIGHT: u32 = 20;
    is_due(counter + SIGHT) && may_come_first(counter, plies_to_end)
}
