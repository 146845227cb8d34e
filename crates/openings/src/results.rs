//! How some games ended.

use serde::{Deserialize, Serialize};

/// A count of games and their results. A game with no result counts only in `games`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, derive_more::AddAssign,
)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Results {
    /// All of them.
    pub games: u32,
    /// Those that Red won.
    pub red_wins: u32,
    /// Those that were drawn.
    pub draws: u32,
    /// Those that White won.
    pub white_wins: u32,
}
