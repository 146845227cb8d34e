//! A score and its Elo difference, each with a 95% interval.

use std::fmt;

use serde::Serialize;

use super::{Samples, Tally};

/// The rating difference at which a score is expected. It is infinite at 0 and 1.
pub fn elo_of_score(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// The score expected at a rating difference.
pub fn score_of_elo(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// What a player's results show. With no finished game, every part is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Strength {
    /// The share of the points, from 0 to 1.
    pub score: Option<f64>,
    /// The 95% interval of the score.
    pub interval: Option<[f64; 2]>,
    /// The same three figures as rating differences.
    pub elo: Estimate,
    /// The independent samples behind the interval.
    pub samples: u64,
}

/// An Elo difference and its 95% interval. An infinite part is `None`, which leaves a bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    /// From the score.
    pub estimate: Option<f64>,
    /// The interval's lower end.
    pub low: Option<f64>,
    /// Its upper end.
    pub high: Option<f64>,
}

impl Strength {
    /// The score comes from every game, and the interval from the independent samples.
    pub fn new(tally: &Tally, samples: &Samples) -> Self {
        let Some(score) = tally.score() else { return Self::default() };
        let (low, high) = samples.interval();
        // Repeats weigh in the score and not in the samples, which could leave it outside.
        let (low, high) = (low.min(score), high.max(score));
        let [estimate, low_elo, high_elo] =
            [score, low, high].map(|score| Some(elo_of_score(score)).filter(|elo| elo.is_finite()));
        Self {
            score: Some(score),
            interval: Some([low, high]),
            elo: Estimate { estimate, low: low_elo, high: high_elo },
            samples: samples.count(),
        }
    }

    /// The score and its interval as percentages, or a dash.
    pub fn score_text(&self) -> String {
        let (Some(score), Some(ends)) = (self.score, self.interval) else { return "-".into() };
        let [score, low, high] = [score, ends[0], ends[1]].map(|share| 100.0 * share);
        format!("{score:.1}% ({low:.1} to {high:.1})")
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Through an integer, so that −0.2 does not print as -0.
        let whole = |elo: Option<f64>| elo.map(|elo| format!("{:+}", elo.round() as i64));
        f.pad(&match [self.estimate, self.low, self.high].map(whole) {
            [Some(elo), Some(low), Some(high)] => format!("{elo} ({low} to {high})"),
            [_, Some(low), None] => format!("at least {low}"),
            [_, None, Some(high)] => format!("at most {high}"),
            _ => "-".into(),
        })
    }
}
