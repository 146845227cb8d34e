//! Which claims about one move to put to the prover.

use kingmoot_rules::{Claim, Color, Proof};
use kingmoot_search::network::material;
use kingmoot_search::{Budget, Score};

use super::proofs::{MOST_NODES, NODES_FOR_ASIDE};
use super::{Inquiry, Purpose};

/// Material is proven this deep where the search suspects it, and shallowly everywhere else.
const SUSPECTED_PLIES: u32 = 25;
const ROUTINE_PLIES: u32 = 4;
const SUSPICION: i32 = Score::MAN * 2 / 5;
/// A win longer than this and than twice the search's depth was read from the tables, and its tree
/// would be too large.
const SHORT_WIN: u32 = 21;
/// A won ending is looked for from up to this many captures away.
const CAPTURES_TO_TABLES: u32 = 5;
/// A draw by rule is looked for on the move itself and on the reply.
const DRAW_PLIES: u32 = 2;
/// The moves in all of one debate's proofs, which bounds its memory and its JSON.
const MOST_MOVES_IN_ALL_PROOFS: usize = 60_000;

impl Inquiry<'_> {
    pub(super) fn prove_win(&mut self, place: usize, budget: &mut Budget) {
        if let Some(score) =
            self.findings.0[place].score().filter(|_| self.findings.0[place].proof.is_none())
        {
            budget.share(100, MOST_NODES, |budget| {
                self.prove_outcome(place, self.mover(), score, budget)
            });
        }
    }

    /// Proves that a side wins, or else that it reaches a won ending, if its score says that it may.
    fn prove_outcome(&mut self, place: usize, side: Color, score: Score, budget: &mut Budget) {
        let is_in_tables = self.findings.0[place].ending.is_some();
        if score < Score::WON_ENDING {
            return;
        }
        let most_pieces = self.instruments.searcher.tables().most_pieces();
        let may_reach_tables = !is_in_tables
            && most_pieces > 0
            && self.game.position().occupied().count() <= most_pieces + CAPTURES_TO_TABLES;
        if let Some(plies) =
            score.plies_to_end().filter(|&plies| plies <= SHORT_WIN.max(2 * self.depth()))
        {
            let percent = if may_reach_tables { 75 } else { 100 };
            let nodes = if is_in_tables && self.purpose == Purpose::Play {
                NODES_FOR_ASIDE
            } else {
                u64::MAX
            };
            budget
                .share(percent, nodes, |budget| self.prove(place, side, Claim::Win, plies, budget));
        }
        if may_reach_tables && self.findings.0[place].proof.is_none() {
            // What is left may still prove a gain of material.
            let plies = SUSPECTED_PLIES.min(2 * self.depth() + 1);
            budget.share(50, u64::MAX, |budget| {
                self.prove(place, side, Claim::WonEnding, plies, budget)
            });
        }
    }

    /// The leader is refuted only if every rival has been. Otherwise a rival that loses sooner would
    /// win the debate just because its proof was not found.
    pub(super) fn prove_loss(&mut self, place: usize, budget: &mut Budget) {
        let score = self.findings.0[place].score().unwrap_or(self.lead());
        let rivals = &self.findings.0[1..];
        if place > 0 || rivals.iter().all(|rival| rival.is_lost(self.mover())) {
            self.prove_outcome(place, !self.mover(), -score, budget);
        }
    }

    pub(super) fn prove_draw(&mut self, place: usize, budget: &mut Budget) {
        if self.game.no_progress_plies() > 0 && self.findings.0[place].proof.is_none() {
            self.prove(place, !self.mover(), Claim::Draw, DRAW_PLIES, budget);
        }
    }

    pub(super) fn prove_material(&mut self, place: usize, budget: &mut Budget) {
        let mut sides = [self.mover(), !self.mover()];
        sides.sort_by_key(|&side| !self.suspects_gain(place, side));
        for side in sides {
            if self.findings.0[place].proof.is_none() {
                budget.share(95, u64::MAX, |budget| self.prove_gain(place, side, budget));
            }
        }
    }

    pub(super) fn suspects_gain(&self, place: usize, side: Color) -> bool {
        let surplus = self.findings.0[place]
            .score()
            .map_or(0, |score| score.0 - material(&self.game.position()).0);
        if side == self.mover() { surplus > SUSPICION } else { surplus < -SUSPICION }
    }

    /// Proves that a side gains a piece, then as many more as it gains in about the same line.
    pub(super) fn prove_gain(&mut self, place: usize, side: Color, budget: &mut Budget) {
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
        if budget.is_exhausted() || self.proof_moves >= MOST_MOVES_IN_ALL_PROOFS {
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
}
