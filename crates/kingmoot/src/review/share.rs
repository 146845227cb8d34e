//! The share of a game that a score is worth between masters.

use kingmoot_search::Score;

/// The advantage, in men, that multiplies a side's odds by e. The `fit_share` example finds it.
const SCALE: f64 = 0.25;

/// A win counts 1 and a draw a half.
pub fn share(score: Score) -> f64 {
    1.0 / (1.0 + libm::exp(-score.men() / SCALE))
}
