//! The report of a match, and the bookkeeping that fills it in.

use serde::Serialize;

use super::SavedMatch;
use super::terms::Terms;
use crate::Shard;
use crate::arena::{GameSummary, PlayedGame, TimeUsed};
use crate::statistics::{Points, Samples, SprtStatus, Strength, Tally, Verdict};

const VERSION: u32 = 1;

/// What happened, from the side of the `red` player whichever colour it had.
///
/// With players that read no clock, only `time` differs between two runs.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MatchReport {
    /// The version of these fields.
    pub version: u32,
    /// The measured player.
    pub red: String,
    /// Its opponent.
    pub white: String,
    /// The match's seed.
    pub seed: u64,
    /// The set of openings, if there is one.
    pub openings: Option<String>,
    /// The results.
    #[serde(flatten)]
    pub tally: Tally,
    /// What they show.
    #[serde(flatten)]
    pub strength: Strength,
    /// The openings whose two games both have a result, by the points scored.
    pub pentanomial: Samples,
    /// The games that only repeat an earlier one, which the interval and the test leave out.
    pub repeats: u64,
    /// The test, if there is one.
    pub sprt: Option<SprtStatus>,
    /// Whether it was stopped from outside before its end.
    pub interrupted: bool,
    /// Each player's thinking.
    pub time: MatchTime,
    /// Each game, in order.
    pub games: Vec<GameSummary>,
    /// What `merge` needs, if it is a shard.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub saved: Option<SavedMatch>,
}

/// The thinking of the two players of a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct MatchTime {
    /// The measured player's.
    pub red: TimeUsed,
    /// Its opponent's.
    pub white: TimeUsed,
}

#[derive(Default)]
pub(super) struct Scorer {
    report: MatchReport,
    /// Games with a higher number repeat earlier ones.
    last_new_game: Option<u64>,
    /// The number and result of a pair's first game, until the second comes.
    waiting: Option<(u64, Points)>,
    /// The games that have no partner.
    singles: Samples,
}

impl Scorer {
    pub fn new(plan: &Terms, shard: Shard) -> Self {
        // The test reads the pairs in order, and a shard has only some of them.
        let test = plan.sprt.filter(|_| shard == Shard::WHOLE);
        let report = MatchReport {
            version: VERSION,
            red: plan.red.clone(),
            white: plan.white.clone(),
            seed: plan.seed,
            openings: plan.openings.clone(),
            sprt: test.map(|test| test.status(&Samples::default())),
            ..MatchReport::default()
        };
        Self { report, last_new_game: plan.last_new_game, ..Self::default() }
    }

    pub fn report(&self) -> &MatchReport {
        &self.report
    }

    pub fn is_decided(&self) -> bool {
        self.report.sprt.is_some_and(|status| status.verdict != Verdict::Undecided)
    }

    /// Games come in order, though some may be missing.
    pub fn add(&mut self, game: &PlayedGame) {
        let summary = game.summary();
        self.report.tally.add(summary.outcome, summary.plies);
        self.report.time.red += game.time[0];
        self.report.time.white += game.time[1];
        if self.last_new_game.is_some_and(|last| game.number > last) {
            self.report.repeats += 1;
        } else if let Some(points) = summary.outcome {
            self.sample(game.number, points);
        }
        self.report.games.push(summary);
    }

    fn sample(&mut self, number: u64, points: Points) {
        let closes_pair = self.report.openings.is_some() && number.is_multiple_of(2);
        match self.waiting.replace((number, points)) {
            Some((earlier, first)) if closes_pair && earlier + 1 == number => {
                self.waiting = None;
                let report = &mut self.report;
                report.pentanomial.add_pair(first, points);
                report.sprt = report.sprt.map(|status| status.test.status(&report.pentanomial));
            }
            Some((_, single)) => self.singles.add_game(single),
            None => {}
        }
    }

    pub fn finish(mut self, planned: u64) -> MatchReport {
        if let Some((_, single)) = self.waiting {
            self.singles.add_game(single);
        }
        let (pairs, singles) = (self.report.pentanomial.0, self.singles.0);
        let samples = Samples(std::array::from_fn(|score| pairs[score] + singles[score]));
        self.report.strength = Strength::new(&self.report.tally, &samples);
        self.report.interrupted = (self.report.games.len() as u64) < planned && !self.is_decided();
        self.report
    }
}
