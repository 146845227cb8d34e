//! Finds proofs for the checker in the rules crate.

mod memo;
mod solver;

use std::time::Duration;

use kingmoot_rules::{Claim, Color, Game, Move, Proof};

use crate::{Budget, Searcher};
use memo::Memo;
use solver::Solver;

/// A proof is held in memory, saved and checked as a tree, so its size is capped.
const MOST_PROOF_MOVES: usize = 12_000;
const CHECKING_TIME_PER_MOVE: Duration = Duration::from_nanos(400);

/// Proves what a move leads to, by trying every defence. It finds the shortest proof.
///
/// The search only suggests which moves to try first, and every proof passes the checker before
/// it is returned. Its notes take 2 MB.
#[derive(Default)]
pub struct Prover {
    memo: Memo,
}

impl Prover {
    /// Forgets its notes, which hold for one game's position and history only.
    pub fn start_position(&mut self) {
        self.memo.forget();
    }

    /// A proof that after `mv`, `side` forces `claim` within `most_plies`, the move included.
    /// `None` says nothing: there may be no proof, or the budget may have run out.
    pub fn prove(
        &mut self,
        (game, mv): (&Game, Move),
        (side, claim): (Color, Claim),
        most_plies: u32,
        searcher: &mut Searcher,
        budget: &mut Budget,
    ) -> Option<Proof> {
        let mut solver = Solver::new(game, side, claim, &mut self.memo, searcher.hints(), budget);
        let tree = solver.prove(mv, most_plies.checked_sub(1)?, MOST_PROOF_MOVES)?;
        let proof = Proof::new(side, claim, mv, tree);
        let affordable = budget.has_time_for(CHECKING_TIME_PER_MOVE * proof.tree.size() as u32);
        (affordable && proof.check_with(game, searcher.tables()).is_ok()).then_some(proof)
    }

    /// Whether there is such a proof, of any size, or `None` if the budget ran out.
    pub fn decide(
        &mut self,
        (game, mv): (&Game, Move),
        (side, claim): (Color, Claim),
        most_plies: u32,
        searcher: &mut Searcher,
        budget: &mut Budget,
    ) -> Option<bool> {
        let mut solver = Solver::new(game, side, claim, &mut self.memo, searcher.hints(), budget);
        solver.decide(mv, most_plies.checked_sub(1)?)
    }
}
