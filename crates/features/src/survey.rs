//! What is true of a proof's whole tree, which limits what its sentence may say.

use kingmoot_rules::{Claim, Move, Position, Proof, ProofTree};

#[derive(Default)]
pub struct Survey {
    /// Whether the defender ever has a choice.
    pub branches: bool,
    /// Whether the prover takes a king in some line.
    pub takes_a_king: bool,
    /// Whether the prover gives one up in some line before its first capture.
    pub gives_a_king: bool,
    /// The pieces that the prover gives up in every line before its first capture.
    pub always_gives: u32,
    /// Whether some line ends the game without the lead that is claimed.
    pub wins_short_of_the_lead: bool,
}

impl Survey {
    pub fn of(position: &Position, proof: &Proof) -> Self {
        let mut survey = Self::default();
        survey.always_gives = survey.walk(proof, position, proof.mv, &proof.tree, true);
        survey
    }

    /// Returns the fewest pieces given up from this move on, before the prover captures.
    fn walk(
        &mut self,
        proof: &Proof,
        before: &Position,
        mv: Move,
        tree: &ProofTree,
        giving: bool,
    ) -> u32 {
        let (is_prover, after) = (before.turn() == proof.side, before.after(mv));
        let giving = giving && !(is_prover && mv.is_capture());
        let takes_a_king = (mv.captured_set() & before.kings()).any();
        self.takes_a_king |= is_prover && takes_a_king;
        self.gives_a_king |= giving && takes_a_king;
        self.branches |= tree.branches().len() > 1;
        self.wins_short_of_the_lead |= tree.is_leaf()
            && matches!(proof.claim, Claim::Lead { pieces } if after.lead(proof.side) < pieces);

        let later =
            tree.branches().map(|(next, rest)| self.walk(proof, &after, next, rest, giving)).min();
        if giving { mv.captures() + later.unwrap_or(0) } else { 0 }
    }
}
