//! The search's verdict on a move, as witnesses. All of it is judgement.

use kingmoot_rules::{Move, Position};
use kingmoot_search::Score;
use kingmoot_search::network::material;

use crate::{Bound, Evaluation, Evidence, Kind, Witness, words};

/// The plies of the expected line that a sentence quotes.
const QUOTED_PLIES: usize = 6;
/// The gap that a label gives for the difference between a win and anything else.
const WIDEST_GAP: i32 = 1000;

/// What each move's evaluation is held against.
pub struct Verdicts {
    pub leader: Move,
    pub lead: Score,
    pub margin: Score,
}

impl Verdicts {
    /// The verdict, if the evaluation settles one, and any compensation for what `fact` gives up.
    pub fn witnesses(
        &self,
        position: &Position,
        mv: Move,
        evaluation: &Evaluation,
        fact: Option<&Witness>,
    ) -> Vec<Witness> {
        let Self { leader, lead, margin } = *self;
        let Evaluation { score, bound, depth, .. } = *evaluation;
        let (value, reach) = (value(evaluation), words::plies(depth));
        let verdict = |label, text: String| {
            Witness::new(label, text, Evidence::Judgement).on([mv.from(), mv.to()])
        };

        let mut found = Vec::new();
        if mv == leader {
            let text = format!(
                "Looking {reach} ahead, the search likes {mv} best: {value}{}.",
                expecting(evaluation)
            );
            found.push(verdict(Kind::SearchBest.into(), text));
        } else if score >= lead - margin.0 && bound != Bound::AtMost {
            let text = format!(
                "The search finds {mv} about as good as {leader}: {value} against {}.",
                worth(lead)
            );
            let behind = ((lead.0 - score.0).max(0) as u32 * 100).div_ceil(Score::MAN as u32);
            found.push(verdict(Kind::SearchClose.of(behind), text));
        } else if score < lead - margin.0 && bound != Bound::AtLeast {
            let gap = ((lead.0 - score.0) * 100 / Score::MAN).clamp(1, WIDEST_GAP);
            let text = format!(
                "The search rates {mv} below {leader}: {value} against {}{}.",
                worth(lead),
                expecting(evaluation)
            );
            return vec![verdict(Kind::Outclassed.of(gap as u32), text)];
        }

        if let Some(given) =
            fact.filter(|fact| fact.kind() == Kind::LosesPieces).map(|fact| fact.label.size())
            && !found.is_empty()
            && score > material(position) - Score::MAN / 3
        {
            let text =
                format!("{mv} is a sound sacrifice, the search judges{}.", expecting(evaluation));
            found.push(verdict(Kind::Compensation.of(given), text));
        }
        found
    }
}

fn worth(score: Score) -> String {
    match score.plies_to_end() {
        Some(plies) => format!(
            "a {} in {}",
            if score > Score::DRAW { "win" } else { "loss" },
            words::plies(plies)
        ),
        None => score.to_string(),
    }
}

fn value(evaluation: &Evaluation) -> String {
    worth(evaluation.score) + evaluation.bound.suffix()
}

fn expecting(evaluation: &Evaluation) -> String {
    let replies: Vec<Move> = evaluation.line.iter().copied().skip(1).take(QUOTED_PLIES).collect();
    if replies.is_empty() {
        String::new()
    } else {
        format!(", expecting {}", words::line(&replies))
    }
}
