//! The scores at which the search's verdicts change.

use kingmoot_search::Score;
use serde::{Deserialize, Serialize};

/// The numbers that turn scores into verdicts and outlooks. An analysis keeps them, so that it can
/// be checked after they have changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Thresholds {
    /// A side is better from this advantage.
    pub better: Score,
    /// It is winning from this one.
    pub winning: Score,
    /// A gap this small is within the search's noise.
    pub noise: Score,
    /// A rival this close shares the leader's outlook, though a boundary lies between their scores.
    pub same_outlook: Score,
    /// A rival this far behind is outclassed, unless it wins too.
    pub clear_gap: Score,
    /// A sacrifice is repaid if it costs less than this.
    pub repaid: Score,
    /// The network never gives this much for one piece, so such a score has reached a won table.
    pub sees_the_win: Score,
    /// With no more pieces than this, an extra one often does not win, and the network cannot tell
    /// when.
    pub uncertain_pieces: u32,
}

impl Thresholds {
    /// Those of version 2 of the format, which did not store them.
    #[doc(hidden)]
    pub fn of_version_2() -> Self {
        let hundredths = |count| Score(count * Score::HUNDREDTH);
        Self {
            better: hundredths(30),
            winning: hundredths(100),
            noise: hundredths(5),
            same_outlook: hundredths(15),
            clear_gap: hundredths(30),
            repaid: Score(Score::MAN / 3),
            sees_the_win: hundredths(450),
            uncertain_pieces: 6,
        }
    }
}

impl Default for Thresholds {
    /// Today's. They change only with the edition of the wording.
    fn default() -> Self {
        Self::of_version_2()
    }
}
