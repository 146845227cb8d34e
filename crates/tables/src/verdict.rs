//! A position's result under the forty-move rule.

use std::ops::Neg;

use kingmoot_rules::TableValue;

/// The result for the side to move, if the last move was a capture or a man's. The worst is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// The other side wins within the rule.
    Loss,
    /// It would win, but for the rule.
    SpoiledLoss,
    /// Neither side can win.
    Draw,
    /// A win that somewhere needs more than forty moves of kings alone.
    SpoiledWin,
    /// A win within the rule.
    Win,
}

impl Verdict {
    pub(crate) const ALL: [Self; 5] =
        [Self::Loss, Self::SpoiledLoss, Self::Draw, Self::SpoiledWin, Self::Win];

    /// The result with no regard to the rule.
    #[inline]
    pub fn value(self) -> TableValue {
        match self {
            Self::Loss | Self::SpoiledLoss => TableValue::Loss,
            Self::Draw => TableValue::Draw,
            Self::SpoiledWin | Self::Win => TableValue::Win,
        }
    }

    /// Whether the rule turns it into a draw.
    #[inline]
    pub fn is_spoiled(self) -> bool {
        matches!(self, Self::SpoiledLoss | Self::SpoiledWin)
    }

    /// The same result, when the rule comes before it.
    #[must_use]
    pub fn spoiled(self) -> Self {
        self.clamp(Self::SpoiledLoss, Self::SpoiledWin)
    }
}

impl From<TableValue> for Verdict {
    #[inline]
    fn from(value: TableValue) -> Self {
        match value {
            TableValue::Loss => Self::Loss,
            TableValue::Draw => Self::Draw,
            TableValue::Win => Self::Win,
        }
    }
}

impl Neg for Verdict {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::ALL[Self::Win as usize - self as usize]
    }
}
