//! What a position is worth to the side to move.

use std::fmt;
use std::ops::{Add, Neg, Sub};

use serde::{Deserialize, Deserializer, Serialize, de};

/// The search's value for the side to move: an estimate, or a distance to the end of the game.
/// It is a judgement, never a proof. In JSON it is [`Score::men`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, derive_more::Neg,
)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "number"))]
#[serde(into = "f64")]
pub struct Score(#[doc(hidden)] pub i32);

#[doc(hidden)]
impl Score {
    /// A man's worth. One point is then about a third of a percent of a game.
    pub const MAN: i32 = 300;
    /// The unit of a book's values.
    pub const HUNDREDTH: i32 = Self::MAN / 100;
    /// Level, or drawn.
    pub const DRAW: Self = Self(0);
    /// Beyond every score.
    pub const INFINITE: Self = Self(31_000);
    /// The highest estimate.
    pub const MOST_ESTIMATED: Self = Self(20_000);
    /// About the least that an ending is worth when the tables give it as won.
    pub const WON_ENDING: Self = Self(5 * Self::MAN / 2);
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

    /// The same win or loss, counted from a position this many plies further on.
    #[inline]
    pub(crate) const fn nearer_by(self, plies: i32) -> Self {
        if self.is_decided() { Self(self.0 + self.0.signum() * plies) } else { self }
    }
}

impl Score {
    /// The value in men, to three decimals. A win in `n` plies is `100 - n / 100`, and a loss is
    /// the negative of that.
    pub fn men(self) -> f64 {
        match self.plies_to_end() {
            Some(plies) => f64::from(self.0.signum() * (10_000 - plies as i32)) / 100.0,
            None => (f64::from(self.0) * 1000.0 / f64::from(Self::MAN)).round() / 1000.0,
        }
    }

    /// The plies to the end, if it is a win or a loss.
    pub fn plies_to_end(self) -> Option<u32> {
        self.is_decided().then(|| (Self::WIN - self.0.abs()).max(0) as u32)
    }

    /// The reverse of [`Score::men`], or `None` if no score has that value.
    pub fn from_men(men: f64) -> Option<Self> {
        if (90.0..=100.0).contains(&men.abs()) {
            let win = Self::win_in(((100.0 - men.abs()) * 100.0).round() as usize);
            return Some(if men > 0.0 { win } else { -win });
        }
        let points = (men * f64::from(Self::MAN)).round();
        (points.abs() <= f64::from(Self::MOST_ESTIMATED.0)).then_some(Self(points as i32))
    }

    /// The share of a game that it is worth between masters, from 0 to 1. A draw counts a half.
    pub fn expected_result(self) -> f64 {
        /// The advantage, in men, that multiplies a side's odds by e. `fit_share` finds it.
        const SCALE: f64 = 0.25;
        1.0 / (1.0 + libm::exp(-self.men() / SCALE))
    }
}

impl From<Score> for f64 {
    fn from(score: Score) -> Self {
        score.men()
    }
}

impl<'de> Deserialize<'de> for Score {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let men = f64::deserialize(deserializer)?;
        Self::from_men(men).ok_or_else(|| de::Error::custom(format!("{men} is not a score")))
    }
}

impl fmt::Display for Score {
    /// `+0.25`, `win in 7` or `loss in 4`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.plies_to_end() {
            Some(plies) => format!("{} in {plies}", if self.0 > 0 { "win" } else { "loss" }),
            // Adding zero turns -0.00 into +0.00.
            None => format!("{:+.2}", (self.men() * 100.0).round() / 100.0 + 0.0),
        })
    }
}

#[doc(hidden)]
impl Add<i32> for Score {
    type Output = Self;

    #[inline]
    fn add(self, points: i32) -> Self {
        Self(self.0 + points)
    }
}

#[doc(hidden)]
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
