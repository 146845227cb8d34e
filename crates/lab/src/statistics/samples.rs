//! Independent samples of a player's score, and how well a true score explains them.
//!
//! The two games of an opening are not independent: a lopsided one gives a win and a loss whoever
//! plays. So a pair is one sample, with five possible scores (a pentanomial).

use serde::Serialize;

use super::Points;

const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// 95% of a normal distribution lies within this many deviations.
const DEVIATIONS: f64 = 1.959_963_984_540_054;
const HALVINGS: u32 = 50;

/// How many samples scored 0, ¼, ½, ¾ and 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Samples(pub [u64; 5]);

impl Samples {
    /// Adds the two games of an opening as one sample.
    pub fn add_pair(&mut self, first: Points, second: Points) {
        self.0[first as usize + second as usize] += 1;
    }

    /// Adds a game that has no partner as one sample.
    pub fn add_game(&mut self, points: Points) {
        self.add_pair(points, points);
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The true scores that a score test at 5% does not reject.
    ///
    /// For wins and losses alone this is Wilson's interval, and for many samples the usual mean ±
    /// 1.96 standard errors. Unlike that, it stays honest when every sample is the same.
    pub fn interval(&self) -> (f64, f64) {
        if self.count() == 0 {
            return (0.0, 1.0);
        }
        let mean = self.sum(|sample| sample) / self.count() as f64;
        // Under the likeliest distribution with a given score, the variance is (mean − score)/tilt.
        let fits = |score| {
            self.count() as f64 * self.tilt(score) * (mean - score) <= DEVIATIONS * DEVIATIONS
        };
        let edge = |limit: f64| if mean == limit { limit } else { last_true(mean, limit, fits) };
        (edge(0.0), edge(1.0))
    }

    /// The log-likelihood of the likeliest distribution whose mean is `score`, less a constant.
    pub(super) fn log_likelihood(&self, score: f64) -> f64 {
        let tilt = self.tilt(score);
        -self.sum(|sample| (tilt * (sample - score)).ln_1p())
    }

    /// That distribution divides each observed frequency by 1 + tilt × (sample − score), and puts
    /// any chance that is left over on a score of 0 or 1.
    fn tilt(&self, score: f64) -> f64 {
        last_true(-1.0 / (1.0 - score), 1.0 / score, |tilt| {
            self.sum(|sample| (sample - score) / (1.0 + tilt * (sample - score))) > 0.0
        })
    }

    fn sum(&self, term: impl Fn(f64) -> f64) -> f64 {
        let seen = self.0.iter().zip(SCORES).filter(|&(&count, _)| count > 0);
        seen.map(|(&count, sample)| count as f64 * term(sample)).sum()
    }
}

/// Where `holds` turns false on the way from `inside` to `outside`. It is not asked about either.
fn last_true(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..HALVINGS {
        let middle = inside.midpoint(outside);
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside.midpoint(outside)
}
