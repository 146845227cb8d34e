//! What a position is worth to the side to move.

use std::ops::{Add, Neg, Sub};

use serde::{Deserialize, Serialize};

/// A value for the side to move: an estimate in which a man is [`Score::MAN`], or a distance to
/// the end of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Score(pub i32);

impl Score {
    /// A man's worth. One point is then about a third of a percent of a game.
    pub const MAN: i32 = 300;
    /// Level, or drawn.
    pub const DRAW: Self = Self(0);
    /// Beyond every score.
    pub const INFINITE: Self = Self(31_000);
    /// The highest estimate.
    pub const MOST_ESTIMATED: Self = Self(20_000);
    /// The advantage at which the expected result is 85%.
    pub const CLEAR_ADVANTAGE: f64 = 130.0;
    const WIN: i32 = 30_000;

    /// The side to move wins in this many plies.
    #[inline]
    pub const fn win_in(plies: usize) -> Self {
        Self(Self::WIN - plies as i32)
    }

    /// The side to move loses in this many plies.
    #[inline]
    pub const fn loss_in(plies: usize) -> Self {
        Self(plies as i32 - Self::WIN)
    }

    /// Whether it is a distance to the end, not an estimate.
    #[inline]
    pub const fn is_decided(self) -> bool {
        self.0.abs() > Self::MOST_ESTIMATED.0
    }

    /// The plies to the end, if it is a win or a loss.
    pub fn plies_to_end(self) -> Option<u32> {
        self.is_decided().then(|| (Self::WIN - self.0.abs()).max(0) as u32)
    }

    /// The share of a game that it is worth, from 0 to 1.
    ///
    /// The curve needs only a square root, which every platform rounds alike.
    pub fn expected_result(self) -> f64 {
        let score = f64::from(self.0);
        0.5 + 0.5 * score / (score * score + Self::CLEAR_ADVANTAGE * Self::CLEAR_ADVANTAGE).sqrt()
    }

    /// The same win or loss, counted from a position this many plies further on.
    #[inline]
    pub(crate) const fn nearer_by(self, plies: i32) -> Self {
        if self.is_decided() { Self(self.0 + self.0.signum() * plies) } else { self }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline]
    fn add(self, points: i32) -> Self {
        Self(self.0 + points)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline]
    fn sub(self, points: i32) -> Self {
        Self(self.0 - points)
    }
}

/// The scores that matter to a search. A result strictly inside is exact, and any other a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// A result this low is an upper bound.
    pub alpha: Score,
    /// A result this high is a lower bound.
    pub beta: Score,
}

impl Window {
    /// Every score.
    pub const FULL: Self = Self { alpha: Score(-Score::INFINITE.0), beta: Score::INFINITE };

    /// The null window that asks whether the value is at least `threshold`.
    #[inline]
    pub fn at_least(threshold: Score) -> Self {
        Self { alpha: threshold - 1, beta: threshold }
    }
}

impl Neg for Window {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}
