//! Fits the trust in each kind of positional reason on self-play games.
//!
//! A reason is trusted as far as it predicts which of the sound moves was played. The narrow path
//! claims something else, that the opponent will go wrong, and is trusted as far as that came true.

mod choices;
mod observe;
mod traps;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use kingmoot::{Kind, Stop, Trust, Weights};
use kingmoot_files::Target;

use crate::TrainError;
use crate::parallel::in_order;
use crate::selfplay::games_in;
use observe::Observation;

/// One game in this many is held out.
const HELD_OUT_EVERY: usize = 3;
/// A reason is kept only if the games held out bear it out by this many standard errors.
const SURE: f64 = 1.96;

/// The search's verdict already reflects much of what a reason says, so only this part of a
/// reason's effect is counted again beside it.
const COUNTED_AGAIN: f64 = 0.25;

fn trust_for(kind: Kind, log_odds: f64) -> f64 {
    Weights::trust_for(kind, COUNTED_AGAIN * log_odds)
}

/// What to fit on.
#[derive(Clone, Debug)]
pub struct TrainTrust {
    /// Files of self-play games.
    pub data: Vec<PathBuf>,
    /// The most games to use.
    pub games: usize,
    /// Games examined at once. It does not change the result.
    pub jobs: usize,
}

/// How one kind of reason fared.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Fit {
    /// The kind.
    pub kind: Kind,
    /// Its trust, which is 0 if it is dropped.
    pub trust: f64,
    /// The cases in the games held out where it made a prediction.
    pub cases: usize,
    /// The share of them in which it was right.
    pub right: f64,
    /// The share that chance would give.
    pub chance: f64,
    /// The standard errors by which it beats chance.
    pub standard_errors: f64,
}

impl Fit {
    /// From each held-out case: whether the reason was right, and the odds of that by chance.
    fn new(kind: Kind, trust: f64, trials: impl Iterator<Item = (bool, f64)>) -> Self {
        let (mut cases, mut right, mut chance, mut variance) = (0, 0.0, 0.0, 0.0);
        for (was_right, odds) in trials {
            cases += 1;
            right += f64::from(was_right);
            chance += odds;
            variance += odds * (1.0 - odds);
        }
        let standard_errors =
            if variance > 0.0 { (right - chance) / f64::sqrt(variance) } else { 0.0 };
        let trust = if standard_errors > SURE {
            (trust.clamp(0.0, 1.0) * 1000.0).round() / 1000.0
        } else {
            0.0
        };
        let share = |sum: f64| sum / cases.max(1) as f64;
        Self { kind, trust, cases, right: share(right), chance: share(chance), standard_errors }
    }
}

impl TrainTrust {
    /// Fits, saves and returns the trusts, reporting the games done and wanted as it goes.
    /// If `stop` is raised, it fits on the games examined so far.
    pub fn run(
        &self,
        out: &mut Target,
        stop: &Stop,
        mut report: impl FnMut(usize, usize),
    ) -> Result<Vec<Fit>> {
        let games = games_in(&self.data)?.take(self.games).collect::<Result<Vec<_>>>()?;

        let engines = (0..self.jobs.max(1)).map(|_| observe::engine()).collect();
        let (mut sets, mut done): ([Vec<Observation>; 2], usize) = Default::default();
        let _: ControlFlow<()> =
            in_order(games.iter(), engines, stop, observe::game, |observations| {
                sets[usize::from(done % HELD_OUT_EVERY == 0)].extend(observations);
                done += 1;
                report(done, games.len());
                ControlFlow::Continue(())
            });

        let [training, held_out] = &sets;
        let mut fits = choices::fit(training, held_out);
        fits.push(traps::fit(training, held_out));
        let kept: BTreeMap<Kind, f64> =
            fits.iter().filter(|fit| fit.trust > 0.0).map(|fit| (fit.kind, fit.trust)).collect();
        let trust =
            Some(kept).filter(|kept| !kept.is_empty()).and_then(|kept| Trust::try_from(kept).ok());
        let lack = if stop.is_raised() { TrainError::Interrupted } else { TrainError::TooFewGames };
        out.save(trust.ok_or(lack)?.to_json().as_bytes(), done == games.len())?;
        Ok(fits)
    }
}
