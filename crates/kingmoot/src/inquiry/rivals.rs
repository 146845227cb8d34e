//! Testing the other moves against the leader.

use kingmoot_rules::Move;
use kingmoot_search::{Budget, Score, Window};

use super::Inquiry;
use crate::{Bound, Kind, Weights};

/// A rival is tested this many plies less deeply than the leader's last, unfinished, iteration.
const TEST_SHALLOWER: u32 = 1;

impl Inquiry<'_> {
    /// Tests just the rivals whose reasons would beat the leader, the strongest first, until one
    /// holds. Testing any other could not change the move.
    pub(super) fn challenge_leader(&mut self, budget: &mut Budget) {
        if self.findings.margin() == Score::DRAW || self.findings.0.len() < 2 {
            return;
        }
        budget.share(50, u64::MAX, |budget| self.find_narrow_paths(budget));
        let strength = |place: usize| {
            let verdict = if place == 0 { Kind::SearchBest } else { Kind::SearchClose };
            let reasons = self.findings.0[place].positional.iter().map(|witness| witness.label);
            Weights::CURRENT.strength(reasons.chain([verdict.into()]), self.trust)
        };
        let to_beat = strength(0);
        let mut challengers: Vec<(usize, f64)> =
            (1..self.findings.0.len()).map(|place| (place, strength(place))).collect();
        challengers.retain(|&(_, strength)| strength > to_beat);
        challengers.sort_by(|one, other| other.1.total_cmp(&one.1));
        for (place, _) in challengers {
            if self.test(place, budget) != Some(Bound::AtMost) {
                break;
            }
        }
    }

    /// Tests every rival, then finds exact values with what is left.
    pub(super) fn value_rivals(&mut self, budget: &mut Budget) {
        let count = self.findings.0.len();
        budget.share(60, u64::MAX, |budget| {
            for place in 1..count {
                // A rival may take more than an equal share, since most need far less.
                let percent = (300 / (count - place)).clamp(5, 100).min(if place + 1 < count {
                    70
                } else {
                    100
                });
                budget.share(percent as u32, u64::MAX, |budget| self.test(place, budget));
            }
        });
        for depth in 1..=self.test_depth() {
            for place in 1..count {
                self.refine(place, depth, budget);
            }
        }
        self.promote_better_rival();
    }

    /// Values one rival as deeply as the leader, and returns its place.
    pub(super) fn value_fully(&mut self, mv: Move, budget: &mut Budget) -> Option<usize> {
        let place_of =
            |inquiry: &Self| inquiry.findings.0.iter().position(|finding| finding.mv == mv);
        let place = place_of(self).filter(|&place| place > 0)?;
        let line =
            self.instruments.searcher.search_among(self.game, &[mv], self.lead().1, budget)?;
        if line.depth > 0 {
            self.record(place, line.score, Bound::Exact, line.depth);
        }
        if line.depth >= self.test_depth() {
            self.promote_better_rival();
        }
        place_of(self)
    }

    fn test_depth(&self) -> u32 {
        let (score, depth) = self.lead();
        if score.is_decided() || depth <= 6 { depth } else { depth - TEST_SHALLOWER }
    }

    fn threshold(&self) -> Score {
        self.lead().0 - self.findings.margin().0
    }

    /// Asks, with a null window, whether a rival is within the margin.
    fn test(&mut self, place: usize, budget: &mut Budget) -> Option<Bound> {
        let (threshold, depth, mv) =
            (self.threshold(), self.test_depth(), self.findings.0[place].mv);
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
    fn refine(&mut self, place: usize, depth: u32, budget: &mut Budget) {
        let (threshold, finding) = (self.threshold(), &self.findings.0[place]);
        let contends = finding.score().is_some_and(|score| score >= threshold);
        let window = match contends {
            true if depth < self.test_depth() => return,
            true => Window { alpha: threshold - 1, ..Window::FULL },
            false => Window { beta: threshold, ..Window::FULL },
        };
        let score = self.instruments.searcher.value(self.game, finding.mv, window, depth, budget);
        if let Some(score) = score.filter(|&score| window.alpha < score && score < window.beta) {
            self.record(place, score, Bound::Exact, depth);
        }
    }

    /// A rival that proves better than the leader takes its place.
    fn promote_better_rival(&mut self) {
        let best =
            (0..self.findings.0.len()).rev().max_by_key(|&place| self.findings.0[place].score());
        self.findings.0[..=best.unwrap_or(0)].rotate_right(1);
    }
}
