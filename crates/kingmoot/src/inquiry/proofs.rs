//! Which moves the prover works on, in what order, and with how much of the budget.

use kingmoot_search::{Budget, Score};

use super::Inquiry;

/// The least that each proof may spend, however small the search was, and the most.
const LEAST_NODES: u64 = 20_000;
pub(super) const MOST_NODES: u64 = 2_000_000;
const MOST_NODES_FOR_RIVAL: u64 = 200_000;
pub(super) const NODES_FOR_ASIDE: u64 = 500;

impl Inquiry<'_> {
    /// In play a proof matters only where it can change the move, or cheaply explain it.
    pub(super) fn prove_for_play(&mut self, budget: &mut Budget) {
        if self.findings.0.iter().any(|finding| finding.ending.is_some()) {
            // The tables know nothing of repetition.
            (0..self.findings.0.len()).for_each(|place| self.prove_draw(place, budget));
        }
        if self.lead() < -Score::MOST_ESTIMATED {
            self.prove_losses(budget);
        } else if self.findings.0[0].proof.is_none() {
            // Facts weigh in the graded layer, so every move in contention gets the same chance.
            let threshold = self.threshold();
            for place in 0..self.findings.0.len() {
                if self.findings.0[place].score() >= Some(threshold)
                    && self.suspects_gain(place, self.mover())
                {
                    budget.share(100, NODES_FOR_ASIDE, |budget| {
                        self.prove_gain(place, self.mover(), budget)
                    });
                }
            }
        }
    }

    pub(super) fn prove_for_explanation(&mut self, budget: &mut Budget) {
        let count = self.findings.0.len();
        budget.share(50, u64::MAX, |budget| {
            self.prove_losses(budget);
            (0..count).for_each(|place| self.in_turn(place, budget, Self::prove_win));
        });
        for place in 0..count {
            for work in [Self::prove_draw, Self::prove_material] {
                if self.findings.0[place].proof.is_none() {
                    self.in_turn(place, budget, work);
                }
            }
        }
    }

    /// The move under review comes first, since what is wrong with it is the lesson.
    pub(super) fn prove_for_review(&mut self, place: usize, budget: &mut Budget) {
        if self.lead() < -Score::MOST_ESTIMATED {
            return self.prove_losses(budget);
        }
        for place in [place, 0].into_iter().skip(usize::from(place == 0)) {
            for work in [Self::prove_win, Self::prove_loss, Self::prove_draw, Self::prove_material]
            {
                if self.findings.0[place].proof.is_none() {
                    let nodes = (2 * self.search_nodes).clamp(LEAST_NODES, MOST_NODES);
                    budget.share(75, nodes, |budget| work(self, place, budget));
                }
            }
        }
    }

    /// Gives the leader most of the budget, and each rival a good part of the rest.
    fn in_turn(
        &mut self,
        place: usize,
        budget: &mut Budget,
        work: fn(&mut Self, usize, &mut Budget),
    ) {
        let waiting = (self.findings.0.len() - place) as u32;
        let (percent, most) = match place {
            0 => (if waiting == 1 { 100 } else { 75 }, MOST_NODES),
            _ => (200 / (waiting + 1), MOST_NODES_FOR_RIVAL),
        };
        let nodes = (4 * self.search_nodes).clamp(LEAST_NODES, most);
        budget.share(percent.max(1), nodes, |budget| work(self, place, budget));
    }

    fn prove_losses(&mut self, budget: &mut Budget) {
        (1..self.findings.0.len())
            .chain([0])
            .for_each(|place| self.in_turn(place, budget, Self::prove_loss));
    }
}
