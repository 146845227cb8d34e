//! The sequential probability ratio test, which ends a match once the games have decided.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Samples, score_of_elo};

/// The chance of each wrong verdict.
const ERROR_RATE: f64 = 0.05;
const MOST_ELO: f64 = 1000.0;

/// Asks which of two Elo differences fits the game pairs. It parses from `LO,HI`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Sprt {
    low: f64,
    high: f64,
}

#[derive(Deserialize)]
struct Unchecked {
    low: f64,
    high: f64,
}

impl TryFrom<Unchecked> for Sprt {
    type Error = String;

    fn try_from(Unchecked { low, high }: Unchecked) -> Result<Self, String> {
        Self::new(low, high)
    }
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct SprtStatus {
    /// The question.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio of the higher difference to the lower.
    pub llr: f64,
    /// The test ends when the ratio is this far from zero.
    pub bound: f64,
    /// The answer so far.
    pub verdict: Verdict,
}

/// The answer of a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// The higher difference (H1) is accepted.
    Passed,
    /// The lower difference (H0) is accepted.
    Failed,
    /// It needs more games.
    Undecided,
}

impl Sprt {
    /// A test of `high` against `low`.
    pub fn new(low: f64, high: f64) -> Result<Self, String> {
        let is_sound = -MOST_ELO <= low && low < high && high <= MOST_ELO;
        is_sound.then_some(Self { low, high }).ok_or_else(|| {
            format!(
                "expected two Elo differences within ±{MOST_ELO}, the lower first, such as 0,10"
            )
        })
    }

    /// The generalised test: each hypothesis is the likeliest pentanomial with its score.
    pub fn status(self, pairs: &Samples) -> SprtStatus {
        let [low, high] = [self.low, self.high].map(|elo| pairs.log_likelihood(score_of_elo(elo)));
        let (llr, bound) = (high - low, ((1.0 - ERROR_RATE) / ERROR_RATE).ln());
        let verdict = match llr {
            llr if llr >= bound => Verdict::Passed,
            llr if llr <= -bound => Verdict::Failed,
            _ => Verdict::Undecided,
        };
        SprtStatus { test: self, llr, bound, verdict }
    }
}

impl FromStr for Sprt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (low, high) = text.split_once(',').unwrap_or_default();
        let [low, high] = [low, high].map(|text| text.trim().parse().unwrap_or(f64::NAN));
        Self::new(low, high)
    }
}

impl fmt::Display for SprtStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { test: Sprt { low, high }, llr, bound, verdict } = self;
        match verdict {
            Verdict::Passed => write!(f, "passed: {high:+} Elo fits better than {low:+}"),
            Verdict::Failed => write!(f, "failed: {low:+} Elo fits better than {high:+}"),
            Verdict::Undecided => write!(f, "undecided between {low:+} and {high:+} Elo"),
        }?;
        write!(f, " (LLR {llr:.2}, bounds ±{bound:.2})")
    }
}
