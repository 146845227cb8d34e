//! Which claims to put to the prover, and with how much of the budget.

use kingmoot_rules::{Claim, Color, Proof};
use kingmoot_search::network::material;
use kingmoot_search::{Budget, Score};

use super::Inquiry;

/// Material is proven this deep where the search suspects it, and shallowly everywhere else.
const SUSPECTED_PLIES: u32 = 25;
const ROUTINE_PLIES: u32 = 4;
const SUSPICION: i32 = Score::MAN * 2 / 5;
/// A draw by rule is looked for on the move itself and on the reply.
const DRAW_PLIES: u32 = 2;

/// The least that each proof may spend, however small the search was, and the most.
const LEAST_NODES: u64 = 20_000;
const MOST_NODES: u64 = 2_000_000;
const MOST_NODES_FOR_RIVAL: u64 = 200_000;
const NODES_FOR_ASIDE: u64 = 500;
/// The moves in all of one debate's proofs, which bounds its memory and its JSON.
const MOST_PROOF_MOVES: usize = 60_000;

impl Inquiry<'_> {
    /// In play a proof matters only where it can change the move, or cheaply explain it.
    pub(super) fn prove_for_play(&mut self, budget: &mut Budget) {
        if self.lead() < -Score::MOST_ESTIMATED {
            self.prove_losses(budget);
        } else if self.findings.0[0].proof.is_none() {
            // Facts weigh in the graded layer, so every move in contention gets the same chance.
            let threshold = self.lead() - self.findings.margin().0;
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

    pub(super) fn prove_win(&mut self, place: usize, budget: &mut Budget) {
        let finding = &self.findings.0[place];
        if let Some(plies) =
            finding.score().filter(|&score| score > Score::DRAW).and_then(Score::plies_to_end)
            && finding.proof.is_none()
        {
            budget.share(100, MOST_NODES, |budget| {
                self.prove(place, self.mover(), Claim::Win, plies, budget)
            });
        }
    }

    /// The leader is refuted last, and only if every rival has been. Otherwise a rival that loses
    /// sooner would win the debate just because its proof was not found.
    fn prove_losses(&mut self, budget: &mut Budget) {
        (1..self.findings.0.len()).for_each(|place| self.in_turn(place, budget, Self::prove_loss));
        if self.findings.0[1..].iter().all(|rival| rival.proof.is_some()) {
            self.in_turn(0, budget, Self::prove_loss);
        }
    }

    fn prove_loss(&mut self, place: usize, budget: &mut Budget) {
        let score = self.findings.0[place].score().unwrap_or(self.lead());
        if let Some(plies) = score.plies_to_end().filter(|_| score < Score::DRAW) {
            self.prove(place, !self.mover(), Claim::Win, plies, budget);
        }
    }

    fn prove_draw(&mut self, place: usize, budget: &mut Budget) {
        if self.game.no_progress_plies() > 0 {
            self.prove(place, !self.mover(), Claim::Draw, DRAW_PLIES, budget);
        }
    }

    fn prove_material(&mut self, place: usize, budget: &mut Budget) {
        let mut sides = [self.mover(), !self.mover()];
        sides.sort_by_key(|&side| !self.suspects_gain(place, side));
        for side in sides {
            if self.findings.0[place].proof.is_none() {
                budget.share(95, u64::MAX, |budget| self.prove_gain(place, side, budget));
            }
        }
    }

    fn suspects_gain(&self, place: usize, side: Color) -> bool {
        let surplus = self.findings.0[place]
            .score()
            .map_or(0, |score| score.0 - material(&self.game.position()).0);
        if side == self.mover() { surplus > SUSPICION } else { surplus < -SUSPICION }
    }

    /// Proves that a side gains a piece, then as many more as it gains in about the same line.
    fn prove_gain(&mut self, place: usize, side: Color, budget: &mut Budget) {
        let sight = 2 * self.depth() + 1;
        let mut plies = if self.suspects_gain(place, side) {
            SUSPECTED_PLIES.min(sight)
        } else {
            ROUTINE_PLIES
        };
        for pieces in self.game.position().lead(side) + 1..=12 {
            let Some(proof) = self.attempt(place, side, Claim::Lead { pieces }, plies, budget)
            else {
                break;
            };
            plies = proof.plies + 2;
            let end = proof
                .main_line()
                .iter()
                .fold(self.game.position(), |position, &mv| position.after(mv));
            if end.lead(side) >= pieces {
                self.findings.0[place].proof = Some(proof);
            }
            // A line that ends the game meets any claim of material, so try for the game itself.
            // Only `prove_losses` may refute the leader.
            if !end.can_move() {
                if place > 0 || side == self.mover() {
                    let win = self.attempt(place, side, Claim::Win, plies, budget);
                    self.findings.0[place].proof = win.or(self.findings.0[place].proof.take());
                }
                break;
            }
        }
    }

    fn prove(&mut self, place: usize, side: Color, claim: Claim, plies: u32, budget: &mut Budget) {
        self.findings.0[place].proof = self.attempt(place, side, claim, plies, budget);
    }

    fn attempt(
        &mut self,
        place: usize,
        side: Color,
        claim: Claim,
        plies: u32,
        budget: &mut Budget,
    ) -> Option<Proof> {
        if budget.is_exhausted() || self.proof_moves >= MOST_PROOF_MOVES {
            return None;
        }
        let (prover, searcher) = (&mut self.instruments.prover, &mut self.instruments.searcher);
        let proof = prover.prove(
            (self.game, self.findings.0[place].mv),
            (side, claim),
            plies,
            searcher,
            budget,
        )?;
        self.proof_moves += proof.tree.size();
        Some(proof)
    }

    fn mover(&self) -> Color {
        self.game.position().turn()
    }
}
