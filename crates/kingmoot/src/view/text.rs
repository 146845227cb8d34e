//! The debate as text.

use kingmoot_debate::{Probe, Status, Tier, Witness};
use kingmoot_words::english;

use super::{WIDTH, afresh, diagram, wrap};
use crate::analysis::{Advice, Analysis};

/// The board, the short answer and the main line, then why not each other move, and every witness.
pub fn text(analysis: &Analysis) -> String {
    let (analysis, notice) = afresh(analysis);
    let position = &analysis.position;
    let mut blocks =
        vec![format!("{}\n  {position}, {} to move", diagram(position), position.turn())];
    blocks.extend(notice.map(|notice| wrap(&notice, WIDTH, "")));
    let heading = analysis.best.map_or(String::new(), |best| format!("Best move: {best}\n"));
    let advice = analysis.advice.map_or(String::new(), |Advice::BuildTables { pieces }| {
        format!(
            " The endgame tables of {} pieces would settle this position.",
            english::number(pieces)
        )
    });
    blocks.push(heading + &wrap(&(analysis.summary.clone() + &advice), WIDTH, ""));
    if let Some(line @ [_, _, ..]) = analysis.moves.first().map(Probe::line) {
        blocks.push(wrap(&english::line(line), WIDTH, "Main line: "));
    }
    if analysis.method.has_claims() && analysis.moves.len() > 1 {
        let rivals = analysis.moves.iter().filter_map(|probe| probe.why_not.as_deref());
        let lines: Vec<String> = rivals.map(|why_not| wrap(why_not, WIDTH, "- ")).collect();
        blocks.push(format!("The other moves:\n{}", lines.join("\n")));
        blocks.push("The debate in full:".into());
    }
    blocks.extend(analysis.moves.iter().map(probe));
    blocks.extend(analysis.best.map(|_| footer(&analysis)));
    blocks.join("\n\n")
}

fn probe(probe: &Probe) -> String {
    let mut heading = match (probe.status, probe.outlook) {
        (Status::Contender, Some(outlook)) => format!("{:<7} playable, {outlook}", probe.mv),
        (status, Some(outlook)) => format!("{:<7} {status}, {outlook}", probe.mv),
        (status, None) => format!("{:<7} {status}", probe.mv),
    };
    if let Some(evaluation) = &probe.evaluation {
        heading += &format!(", search {}{}", evaluation.score, english::bound(evaluation.bound));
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
