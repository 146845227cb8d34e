//! The sentences of the search's verdicts. They are the detail, and the only ones that give scores.

use kingmoot_rules::{Move, Position};
use kingmoot_search::Score;

use super::quote::LEAST_QUOTED;
use crate::claims::NEGLIGIBLE_GAP;
use crate::replay::Replay;
use crate::{Kind, Probe, Witness, words};

pub fn say(
    position: &Position,
    leader: Option<(Move, Score)>,
    probe: &Probe,
    witness: &Witness,
) -> Option<String> {
    let ((leader, lead), evaluation) = (leader?, probe.evaluation.as_ref()?);
    let value = worth(evaluation.score) + evaluation.bound.suffix();
    let against = format!("{value} against {}", worth(lead));
    Some(match witness.kind() {
        Kind::SearchBest => {
            format!("is the search's first choice: {value}{}", expecting(position, probe))
        }
        Kind::Compensation => {
            "is a sound sacrifice: the search finds full value for what it gives up".into()
        }
        Kind::Outclassed => format!(
            "is rated below {leader} by the search: {against}{}",
            expecting(position, probe)
        ),
        kind if kind == Kind::SearchClose || evaluation.score >= lead - NEGLIGIBLE_GAP => {
            format!("is about as good as {leader}, the search finds: {value}")
        }
        _ => format!("is playable, though the search prefers {leader}: {against}"),
    })
}

fn worth(score: Score) -> String {
    match score.plies_to_end() {
        Some(plies) => format!(
            "a {} in {}",
            if score > Score::DRAW { "win" } else { "loss" },
            words::moves(plies)
        ),
        None => score.to_string(),
    }
}

/// ", expecting 22-18 15x22 25x18".
fn expecting(position: &Position, probe: &Probe) -> String {
    expected(position, probe).map_or(String::new(), |moves| format!(", expecting {moves}"))
}

/// The first replies of a move's line, if it has any.
pub fn expected(position: &Position, probe: &Probe) -> Option<String> {
    let line = Replay::new(*position, &probe.evaluation.as_ref()?.line)?;
    let end = line.calm_from(1 + LEAST_QUOTED).next().unwrap_or(line.plies());
    Some(words::line(line.moves.get(1..end)?)).filter(|moves| !moves.is_empty())
}
