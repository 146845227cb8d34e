//! What the checker needs of endgame tables.

use std::ops::Neg;

use serde::{Deserialize, Serialize};

use crate::{Color, Position};

/// How best play ends for one side, with no regard to the move counter or to repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TableValue {
    /// The other side can force a win.
    Loss,
    /// Neither can.
    Draw,
    /// It can force a win.
    Win,
}

#[doc(hidden)]
impl TableValue {
    /// Who wins, if this is the value for `side`.
    #[inline]
    pub fn winner(self, side: Color) -> Option<Color> {
        match self {
            Self::Loss => Some(!side),
            Self::Draw => None,
            Self::Win => Some(side),
        }
    }

    /// `win`, `draw` or `loss`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }
}

impl Neg for TableValue {
    type Output = Self;

    /// The value for the other side.
    #[inline]
    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

/// A source of solved endings.
pub trait Endings {
    /// The value for the side to move, if it is known.
    fn value(&self, position: &Position) -> Option<TableValue>;
}

/// No ending is known.
pub(super) struct NoEndings;

impl Endings for NoEndings {
    fn value(&self, _: &Position) -> Option<TableValue> {
        None
    }
}
