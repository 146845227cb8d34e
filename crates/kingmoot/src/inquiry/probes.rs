//! The findings, handed over as witnesses.

use kingmoot_rules::Game;

use super::Findings;
use crate::testimony::{Hearing, Verdicts};
use crate::{Probe, Trust, Weights, Witness};

impl Findings {
    /// Every legal move with its witnesses, the weightiest positional reasons first.
    pub fn into_probes(self, game: &Game, trust: &Trust) -> Vec<Probe> {
        let verdicts = self.leader().map(|(leader, evaluation)| Verdicts {
            leader,
            lead: evaluation.score,
            margin: self.margin(),
        });
        let some_move_wins = self.some_move_wins(game.position().turn());
        let hearing = Hearing { game, verdicts: verdicts.as_ref(), some_move_wins };
        let weight = |witness: &Witness| Weights::CURRENT.heard(witness.label, trust);
        let probes = self.0.into_iter().map(|mut finding| {
            finding.positional.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
            let evidence = (finding.proof, finding.ending);
            hearing.probe(finding.mv, evidence, finding.evaluation, finding.positional)
        });
        probes.collect()
    }
}
