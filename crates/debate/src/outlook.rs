//! How a side stands, in a player's five words.

use kingmoot_search::Score;
use serde::{Deserialize, Serialize};

use crate::thresholds::Thresholds;

/// How a side stands. The greater is the better for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Outlook {
    /// It is proven to lose, or is a man's worth behind.
    Losing,
    /// It is 0.3 of a man behind, or more.
    Worse,
    /// It is proven to draw, or neither side is ahead by that much.
    Level,
    /// It is 0.3 of a man ahead, or more.
    Better,
    /// It is proven to win, or is a man's worth ahead.
    Winning,
}

impl Outlook {
    /// What a score means for the side that has it.
    pub fn of(score: Score) -> Self {
        Self::by(&Thresholds::default(), score)
    }

    pub(crate) fn by(thresholds: &Thresholds, score: Score) -> Self {
        match score {
            _ if score >= thresholds.winning => Self::Winning,
            _ if score >= thresholds.better => Self::Better,
            _ if score > -thresholds.better => Self::Level,
            _ if score > -thresholds.winning => Self::Worse,
            _ => Self::Losing,
        }
    }
}

impl std::ops::Neg for Outlook {
    type Output = Self;

    /// The other side's outlook.
    fn neg(self) -> Self {
        match self {
            Self::Losing => Self::Winning,
            Self::Worse => Self::Better,
            Self::Level => Self::Level,
            Self::Better => Self::Worse,
            Self::Winning => Self::Losing,
        }
    }
}

impl std::fmt::Display for Outlook {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Losing => "losing",
            Self::Worse => "worse",
            Self::Level => "level",
            Self::Better => "better",
            Self::Winning => "winning",
        })
    }
}
