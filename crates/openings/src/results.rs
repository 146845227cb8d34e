//! How some games ended.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// A count of games and their results. A game with no result counts only in `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

impl AddAssign for Results {
    fn add_assign(&mut self, more: Self) {
        self.games += more.games;
        self.red_wins += more.red_wins;
        self.draws += more.draws;
        self.white_wins += more.white_wins;
    }
}
