//! What a run of results shows: the score, its interval, Elo, and the sequential test.

mod samples;
mod sprt;
mod strength;

use serde::Serialize;

pub use samples::Samples;
pub use sprt::{Sprt, SprtStatus, Verdict};
pub use strength::{Estimate, Strength, elo_of_score, score_of_elo};

/// One game's result for one player. Its number is its half points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Points {
    /// No point.
    Loss = 0,
    /// Half a point.
    Draw = 1,
    /// A whole point.
    Win = 2,
}

/// One player's results, counted. It prints as wins-draws-losses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, derive_more::Display)]
#[display("{wins}-{draws}-{losses}")]
pub struct Tally {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// Games that reached the ply cap, and count as none of these.
    pub unfinished: u64,
    /// The moves of both players, in every game.
    pub plies: u64,
}

impl Tally {
    /// Counts a game.
    pub fn add(&mut self, points: Option<Points>, plies: u64) {
        self.plies += plies;
        *match points {
            Some(Points::Win) => &mut self.wins,
            Some(Points::Draw) => &mut self.draws,
            Some(Points::Loss) => &mut self.losses,
            None => &mut self.unfinished,
        } += 1;
    }

    /// The games that have a result.
    pub fn finished(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// A count as a share of the finished games, if there are any.
    pub fn rate(&self, count: u64) -> Option<f64> {
        (self.finished() > 0).then(|| count as f64 / self.finished() as f64)
    }

    /// The share of the points, from 0 to 1, if any game has a result.
    pub fn score(&self) -> Option<f64> {
        self.rate(2 * self.wins + self.draws).map(|half_points| half_points / 2.0)
    }
}
