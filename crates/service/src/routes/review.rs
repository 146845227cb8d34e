//! A game's review, its story, and the grade of one move.

use kingmoot::review::{self, Review, ReviewedMove};
use kingmoot::{Limits, Move};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::engine::{Role, until};
use crate::problem::{Problem, Result};
use crate::route::{Answer, Call};
use crate::standing::Line;
use crate::study::Study;

/// At this limit a whole game takes about a tenth of a second.
const DRAFT_NODES: u64 = 10_000;

#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    line: Line,
    /// The last moves, as a review that was cut short graded them.
    #[serde(default)]
    checked: Vec<ReviewedMove>,
}

#[derive(Deserialize)]
pub struct Trial {
    line: Line,
    #[serde(rename = "move")]
    mv: Move,
    /// The review's entry for the mistake that this move retries.
    blamed: Option<ReviewedMove>,
}

/// A line of a review's stream: a quick draft, each move from the last to the first, and the whole.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ReviewNews {
    Draft(Review),
    Move(Box<ReviewedMove>),
    Review(Review),
}

pub fn review(call: &Call, Request { line, checked }: Request) -> Result<Answer> {
    let (game, limits) = (line.game()?, until(call.stop, review::default_limits()));
    let mut from_end = checked.iter().rev().zip((1..=game.moves().len()).rev());
    let fit = from_end.all(|(graded, ply)| {
        let is_legal = |&better: &Move| graded.position.is_legal(better);
        (graded.ply, graded.position, graded.mv)
            == (ply, game.positions()[ply - 1], game.moves()[ply - 1])
            && graded.better_line.first().is_none_or(is_legal)
    });
    if !fit || checked.len() > game.moves().len() {
        return Err(Problem::invalid("the checked moves are not the last of this game"));
    }
    let mut engine = call.engine(Role::Full, Limits::nodes(DRAFT_NODES))?;
    Ok(Answer::stream(move |send| {
        send(&ReviewNews::Draft(engine.review(&game, |_| {})));
        engine.set_limits(limits);
        let on_move = |reviewed: &ReviewedMove| send(&ReviewNews::Move(reviewed.clone().into()));
        send(&ReviewNews::Review(engine.resume_review(&game, &checked, on_move)));
    }))
}

pub fn story(_: &Call, study: Study) -> Result<Option<String>> {
    let record = study.record()?;
    Ok(study.review.and_then(|review| review.story(&record)))
}

pub fn verdict(call: &Call, trial: Trial) -> Result<ReviewedMove> {
    let (game, mv) = (trial.line.game()?, trial.mv);
    game.clone().play(mv).map_err(Problem::invalid)?;
    let mut engine = call.engine(Role::Full, review::default_limits())?;
    let reviewed = match &trial.blamed {
        Some(blamed) => engine.retry_move(&game, mv, blamed),
        None => engine.review_move(&game, mv),
    };
    reviewed.ok_or_else(|| Problem::internal("the review was stopped"))
}
