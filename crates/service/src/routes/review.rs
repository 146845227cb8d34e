//! A game's review, its story, and the grade of one move.

use kingmoot::review::{self, Review, ReviewedMove};
use kingmoot::{Limits, Move};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::engine::engine;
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
    #[serde(default)]
    drafts: bool,
}

#[derive(Deserialize)]
pub struct Trial {
    line: Line,
    #[serde(rename = "move")]
    mv: Move,
    /// The review's entry for the mistake that this move retries.
    blamed: Option<ReviewedMove>,
}

/// A line of a review's stream: each move in turn, and then the whole. If `drafts` are asked for, a
/// quick review comes first, and the moves then come from the last to the first.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ReviewNews {
    Draft(#[ts(type = "Review")] Review),
    Move(#[ts(type = "ReviewedMove")] Box<ReviewedMove>),
    Review(#[ts(type = "Review")] Review),
}

pub fn review(call: &Call, request: Request) -> Result<Answer> {
    let (game, stop) = (request.line.game()?, call.stop.clone());
    let mut engine = engine(Limits::default(), &stop, |own| own.book = call.book())?;
    Ok(Answer::stream(move |send| {
        let until_stopped = |mut limits: Limits| {
            limits.stop = Some(stop.clone());
            limits
        };
        if request.drafts {
            engine.set_limits(until_stopped(Limits::nodes(DRAFT_NODES)));
            send(&ReviewNews::Draft(engine.review(&game, |_| {})));
        }
        engine.set_limits(until_stopped(review::default_limits()));
        let on_move = |reviewed: &ReviewedMove| send(&ReviewNews::Move(reviewed.clone().into()));
        let review = match request.drafts {
            true => engine.review_backwards(&game, on_move),
            false => engine.review(&game, on_move),
        };
        send(&ReviewNews::Review(review));
    }))
}

pub fn story(_: &Call, study: Study) -> Result<Option<String>> {
    let record = study.record()?;
    Ok(study.review.and_then(|review| review.story(&record)))
}

pub fn verdict(call: &Call, trial: Trial) -> Result<ReviewedMove> {
    let (game, mv) = (trial.line.game()?, trial.mv);
    game.clone().play(mv).map_err(Problem::invalid)?;
    let mut engine = engine(review::default_limits(), call.stop, |own| own.book = call.book())?;
    let reviewed = match &trial.blamed {
        Some(blamed) => engine.retry_move(&game, mv, blamed),
        None => engine.review_move(&game, mv),
    };
    reviewed.ok_or_else(|| Problem::internal("the review was stopped"))
}
