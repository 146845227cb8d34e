//! The sentences of the search's verdicts. They are the detail, and the only ones that give scores.

use kingmoot_debate::{Kind, Probe, Score, Thresholds};
use kingmoot_rules::{Move, Position};

use crate::english;
use crate::phrase;
use crate::phrase::Phrase;
use crate::variation::Variation;

/// The search's first choice, and its score.
pub type Leader = (Move, Score);

pub fn say(
    position: &Position,
    leader: Option<Leader>,
    probe: &Probe,
    kind: Kind,
) -> Option<Phrase> {
    let ((leader, lead), evaluation) = (leader?, probe.evaluation.as_ref()?);
    let value = worth(evaluation.score) + english::bound(evaluation.bound);
    let against = format!("{value} against {}", worth(lead));
    let line = Variation::new(position, &evaluation.line)?;
    let expecting = || match line.cite(line.first_replies()) {
        replies if replies.is_empty() => replies,
        replies => phrase![", expecting ", replies],
    };
    Some(match kind {
        Kind::SearchBest => phrase!["is the search's first choice: ", value, expecting()],
        Kind::Compensation => {
            "is a sound sacrifice: the search finds full value for what it gives up".into()
        }
        Kind::Outclassed => {
            phrase!["is rated below ", leader, " by the search: ", against, expecting()]
        }
        _ if kind == Kind::SearchClose
            || evaluation.score >= lead - Thresholds::default().noise.0 =>
        {
            phrase!["is about as good as ", leader, ", the search finds: ", value]
        }
        _ => phrase!["is playable, though the search prefers ", leader, ": ", against],
    })
}

fn worth(score: Score) -> String {
    let result = if score > Score::DRAW { "win" } else { "loss" };
    score
        .plies_to_end()
        .map_or(score.to_string(), |plies| format!("a {result} in {}", english::moves(plies)))
}
