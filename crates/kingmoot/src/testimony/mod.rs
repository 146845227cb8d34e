//! The engine's witnesses: evidence, put into the scheme and into words.

mod facts;
mod positional;
mod verdict;

use kingmoot_rules::Game;

pub use facts::Tactic;
pub(crate) use facts::facts;
pub(crate) use positional::{narrow_path, positional};
pub(crate) use verdict::Verdicts;

use crate::inquiry::Findings;
use crate::{Probe, Trust, Weights, Witness};

/// Every legal move with its witnesses: the facts, the search's verdict, then the positional
/// reasons by weight.
pub(crate) fn probes(game: &Game, findings: Findings, trust: &Trust) -> Vec<Probe> {
    let position = game.position();
    let verdicts = findings.leader().map(|(leader, evaluation)| Verdicts {
        leader,
        lead: evaluation.score,
        margin: findings.margin(),
    });
    let some_move_wins = findings.some_move_wins(position.turn());
    let probes = findings.0.into_iter().map(|mut finding| {
        let mut witnesses =
            facts(game, finding.mv, (finding.proof, finding.ending), some_move_wins);
        if let Some((verdicts, evaluation)) = verdicts.as_ref().zip(finding.evaluation.as_ref()) {
            witnesses.extend(verdicts.witnesses(
                &position,
                finding.mv,
                evaluation,
                witnesses.last(),
            ));
        }
        let weight = |witness: &Witness| Weights::CURRENT.heard(witness.label, trust);
        finding.positional.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
        witnesses.append(&mut finding.positional);
        Probe::new(finding.mv, finding.evaluation, witnesses)
    });
    probes.collect()
}
