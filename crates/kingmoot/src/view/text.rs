//! The debate as text.

use super::{WIDTH, diagram, wrap};
use crate::{Analysis, Method, Probe, Status, Tier, Witness};

/// The board and the short answer, then why not each other move, and every witness.
pub fn text(analysis: &Analysis) -> String {
    let position = &analysis.position;
    let mut blocks =
        vec![format!("{}\n  {position}, {} to move", diagram(position), position.turn())];
    // The engine's own summary says so.
    let has_claims = matches!(analysis.method, Method::Claims { .. });
    if let Some(outcome) = analysis.outcome.filter(|_| analysis.best.is_some() && !has_claims) {
        blocks.push(format!(
            "{outcome}. Either side may claim that draw; this is the debate if play goes on."
        ));
    }
    let heading = analysis.best.map_or(String::new(), |best| format!("Best move: {best}\n"));
    blocks.push(heading + &wrap(&analysis.summary, WIDTH, ""));
    if has_claims && analysis.moves.len() > 1 {
        let rivals = analysis.moves.iter().filter_map(|probe| probe.why_not.as_deref());
        let lines: Vec<String> = rivals.map(|why_not| wrap(why_not, WIDTH, "- ")).collect();
        blocks.push(format!("The other moves:\n{}", lines.join("\n")));
        blocks.push("The debate in full:".into());
    }
    blocks.extend(analysis.moves.iter().map(probe));
    if analysis.best.is_some() {
        blocks.push(footer(analysis));
    }
    blocks.join("\n\n")
}

fn probe(probe: &Probe) -> String {
    let mut heading = match (probe.status, probe.outlook) {
        (Status::Contender, Some(outlook)) => format!("{:<7} playable, {outlook}", probe.mv),
        (status, Some(outlook)) => format!("{:<7} {status}, {outlook}", probe.mv),
        (status, None) => format!("{:<7} {status}", probe.mv),
    };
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
        heading += "\n  Nothing was found for it or against it.";
    }
    [heading].into_iter().chain(probe.witnesses.iter().map(witness)).collect::<Vec<_>>().join("\n")
}

fn witness(witness: &Witness) -> String {
    let side = if witness.is_for() { "for" } else { "against" };
    let tier = if witness.tier == Tier::Fact { "FACT" } else { "judgement" };
    let mark = match (witness.stands, witness.decisive) {
        (false, _) => " [answered]",
        (_, true) => " [decisive]",
        _ => "",
    };
    wrap(&format!("{}{mark}", witness.text), WIDTH, &format!("  {side:<7} {tier:<9}  "))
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
