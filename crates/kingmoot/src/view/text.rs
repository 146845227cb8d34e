//! The debate as text.

use super::{WIDTH, diagram, wrap};
use crate::{Analysis, Probe, Tier, Witness};

/// The board, the choice, and the reasons for and against every legal move.
pub fn text(analysis: &Analysis) -> String {
    let position = &analysis.position;
    let mut blocks =
        vec![format!("{}\n  {position}, {} to move", diagram(position), position.turn())];
    if let Some(outcome) = analysis.outcome.filter(|_| analysis.best.is_some()) {
        blocks.push(format!(
            "{outcome}. Either side may claim that draw; this is the debate if play goes on."
        ));
    }
    let heading = analysis.best.map_or(String::new(), |best| format!("Best move: {best}\n"));
    blocks.push(heading + &wrap(&analysis.summary, WIDTH, ""));
    blocks.extend(analysis.moves.iter().map(probe));
    if analysis.best.is_some() {
        blocks.push(footer(analysis));
    }
    blocks.join("\n\n")
}

fn probe(probe: &Probe) -> String {
    let mut heading = format!("{:<7} {}", probe.mv, probe.status);
    if let Some(evaluation) = &probe.evaluation {
        heading += &format!(", search {}{}", evaluation.score, evaluation.bound.suffix());
    }
    if let Some(opinion) = probe.opinion {
        let (belief, disbelief, uncertainty) =
            (opinion.belief(), opinion.disbelief(), opinion.uncertainty());
        heading += &format!(
            "  (belief {belief:.2}, disbelief {disbelief:.2}, uncertainty {uncertainty:.2})"
        );
    } else if let Some(strength) = probe.strength {
        heading += &format!("  (strength {strength:.2})");
    }
    if probe.witnesses.is_empty() {
        heading += "\n  No witness speaks for it or against it.";
    }
    [heading].into_iter().chain(probe.witnesses.iter().map(witness)).collect::<Vec<_>>().join("\n")
}

fn witness(witness: &Witness) -> String {
    let side = if witness.is_for() { "for" } else { "against" };
    let tier = if witness.tier == Tier::Fact { "FACT" } else { "judgement" };
    let decisive = if witness.decisive { " [decisive]" } else { "" };
    wrap(&format!("{}{decisive}", witness.text), WIDTH, &format!("  {side:<7} {tier:<9}  "))
}

fn footer(analysis: &Analysis) -> String {
    let key = "A FACT is proven. A judgement may be wrong.";
    let search = &analysis.search;
    if search.nodes == 0 {
        return key.into();
    }
    format!(
        "{key} Scores are in men, for {}.\nDepth {}, {} nodes, {:.3} s.",
        analysis.position.turn(),
        search.depth,
        search.nodes,
        search.seconds,
    )
}
