//! Testing the other moves against the leader.

use kingmoot_rules::Move;
use kingmoot_search::{Budget, Score, Window};

use super::{Inquiry, Purpose};
use crate::{Bound, Kind, Label, Weights};

/// In play, a rival is tested a ply less deeply than the leader, so that the test can be paid for.
/// Past this depth it falls behind by half a ply more for each.
const FULL_TEST_DEPTH: u32 = 14;
/// Up to this depth a test costs next to nothing, and a ply less would miss simple shots.
const SHALLOW_DEPTH: u32 = 6;

impl Inquiry<'_> {
    /// Tests just the rivals whose reasons would beat the leader, the strongest first, until one
    /// holds. Testing any other could not change the move.
    pub(super) fn challenge_leader(&mut self, budget: &mut Budget) {
        if self.findings.margin() == Score::DRAW || self.findings.0.len() < 2 {
            return;
        }
        let percent = if self.purpose == Purpose::Play { 20 } else { 40 };
        budget.share(percent, u64::MAX, |budget| self.find_narrow_paths(budget));
        let mut challengers: Vec<(usize, Score)> = (1..self.findings.0.len())
            .filter_map(|place| Some((place, self.score_needed(place)?)))
            .collect();
        challengers.sort_by_key(|&(_, needed)| needed);
        for (place, needed) in challengers {
            if self.test(place, needed, budget) != Some(Bound::AtMost) {
                break;
            }
        }
    }

    /// The lowest score at which a rival's reasons would still beat the leader's.
    fn score_needed(&self, place: usize) -> Option<Score> {
        let strength = |place: usize, verdict: Label| {
            let reasons = self.findings.0[place].positional.iter().map(|witness| witness.label);
            Weights::CURRENT.strength(reasons.chain([verdict]), self.trust)
        };
        let to_beat = strength(0, Kind::SearchBest.into());
        let behind = (0..=self.findings.margin().0 * 100 / Score::MAN)
            .take_while(|&hundredths| {
                strength(place, Kind::SearchClose.of(hundredths as u32)) > to_beat
            })
            .last()?;
        Some(self.lead() - behind * Score::MAN / 100)
    }

    /// Tests every rival, then finds exact values with what is left.
    pub(super) fn value_rivals(&mut self, budget: &mut Budget) {
        let count = self.findings.0.len();
        budget.share(60, u64::MAX, |budget| {
            for place in 1..count {
                if self.is_placed(place) {
                    continue;
                }
                // A rival may take more than an equal share, since most need far less.
                let percent = (300 / (count - place)).clamp(5, 100).min(if place + 1 < count {
                    70
                } else {
                    100
                });
                budget.share(percent as u32, u64::MAX, |budget| {
                    self.test(place, self.threshold(), budget)
                });
            }
        });
        // The contenders' values can change the move, so they come first.
        let (contenders, others): (Vec<usize>, Vec<usize>) =
            (1..count).partition(|&place| self.findings.0[place].score() >= Some(self.threshold()));
        let (within, below) = (
            Window { alpha: self.threshold() - 1, ..Window::FULL },
            Window { beta: self.threshold(), ..Window::FULL },
        );
        for place in contenders {
            budget.share(60, u64::MAX, |budget| self.refine(place, within, self.depth(), budget));
        }
        for depth in 1..=self.depth() {
            others.iter().for_each(|&place| self.refine(place, below, depth, budget));
        }
        self.promote_better_rival();
    }

    /// Values one rival as deeply as the leader, and returns its place.
    pub(super) fn value_fully(&mut self, mv: Move, budget: &mut Budget) -> Option<usize> {
        let place_of =
            |inquiry: &Self| inquiry.findings.0.iter().position(|finding| finding.mv == mv);
        let place = place_of(self).filter(|&place| place > 0)?;
        let line =
            self.instruments.searcher.search_among(self.game, &[mv], self.depth(), budget)?;
        if line.depth > 0 {
            self.record(place, line.score, Bound::Exact, line.depth);
        }
        if line.depth >= self.depth() {
            self.promote_better_rival();
        }
        place_of(self)
    }

    /// Whether it is known on which side of the margin a rival is.
    fn is_placed(&self, place: usize) -> bool {
        let value = self.findings.0[place].evaluation.as_ref();
        value.is_some_and(|value| value.bound != Bound::AtMost || value.score < self.threshold())
    }

    pub(super) fn threshold(&self) -> Score {
        self.lead() - self.findings.margin().0
    }

    /// Asks, with a null window, whether a rival is worth at least a threshold.
    fn test(&mut self, place: usize, threshold: Score, budget: &mut Budget) -> Option<Bound> {
        let (full, mv) = (self.depth(), self.findings.0[place].mv);
        let depth = if self.purpose == Purpose::Play {
            let shallower = u32::from(full > SHALLOW_DEPTH);
            full.min((full + FULL_TEST_DEPTH) / 2) - shallower
        } else {
            full
        };
        let score = self.instruments.searcher.value(
            self.game,
            mv,
            Window::at_least(threshold),
            depth,
            budget,
        )?;
        let bound = if score >= threshold { Bound::AtLeast } else { Bound::AtMost };
        self.record(place, score, bound, depth);
        Some(bound)
    }

    /// Replaces a bound with a value on the same side of the threshold. A shallow search may call
    /// a rival outclassed, but only one at the test's depth may let it contend.
    fn refine(&mut self, place: usize, window: Window, depth: u32, budget: &mut Budget) {
        let score = self.instruments.searcher.value(
            self.game,
            self.findings.0[place].mv,
            window,
            depth,
            budget,
        );
        if let Some(score) = score.filter(|&score| window.alpha < score && score < window.beta) {
            self.record(place, score, Bound::Exact, depth);
        }
    }

    /// A rival that proves better than the leader takes its place.
    fn promote_better_rival(&mut self) {
        let surely_worth = |place: &usize| {
            let value = self.findings.0[*place].evaluation.as_ref();
            value.filter(|value| value.bound != Bound::AtMost).map(|value| value.score)
        };
        let best = (0..self.findings.0.len()).rev().max_by_key(surely_worth);
        self.findings.0[..=best.unwrap_or(0)].rotate_right(1);
    }
}
