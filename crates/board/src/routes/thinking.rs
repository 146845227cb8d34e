//! Questions for the engine. Each is a job.

use std::time::Duration;

use axum::Json;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use kingmoot::review::{self, Review, ReviewedMove};
use kingmoot::{Analysis, Color, Limits, Move};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::App;
use crate::draw::{self, DrawAnswer};
use crate::engine::{engine, make_classic};
use crate::problem::{Body, Problem, Result};
use crate::seat::{Reply, Seat};
use crate::standing::Line;
use crate::{limits, openings};

#[derive(Deserialize)]
pub struct Turn {
    line: Line,
    seat: Seat,
}

#[derive(Deserialize)]
pub struct Offer {
    line: Line,
    to: Color,
}

#[derive(Deserialize)]
pub struct Question {
    line: Line,
    #[serde(default)]
    classic: bool,
}

#[derive(Deserialize)]
pub struct Trial {
    line: Line,
    #[serde(rename = "move")]
    mv: Move,
}

/// A line of a review's stream: each move as it is graded, and then the whole.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum ReviewNews {
    Move(#[ts(type = "ReviewedMove")] ReviewedMove),
    Review(#[ts(type = "Review")] Review),
}

pub async fn reply(State(app): App, Body(Turn { line, seat }): Body<Turn>) -> Result<Json<Reply>> {
    let (game, store) = (line.game()?, app.store.clone());
    app.jobs.run(move |stop| seat.reply(&game, &store, stop)).await.map(Json)
}

pub async fn draw(State(app): App, Body(offer): Body<Offer>) -> Result<Json<DrawAnswer>> {
    let game = offer.line.game()?;
    app.jobs.run(move |stop| draw::answer(&game, offer.to, &stop)).await.map(Json)
}

pub async fn analysis(State(app): App, Body(question): Body<Question>) -> Result<Response> {
    let game = question.line.game()?;
    let debater = if question.classic { make_classic } else { |_: &mut _| () };
    let mut engine = engine(Limits::default(), &kingmoot::Stop::new(), debater)?;
    app.jobs.stream(move |stop, send: &dyn Fn(&Analysis)| {
        let mut limits = Limits::time(Duration::from_secs(limits::ANALYSIS_SECONDS));
        limits.stop = Some(stop.clone());
        engine.set_limits(limits);
        let analysis = engine.analyze_with(&game, send);
        if !stop.is_raised() {
            send(&analysis);
        }
    })
}

pub async fn verdict(State(app): App, Body(trial): Body<Trial>) -> Result<Json<ReviewedMove>> {
    let (game, mv) = (trial.line.game()?, trial.mv);
    game.clone().play(mv).map_err(Problem::invalid)?;
    let grade = move |stop| {
        let reviewed = engine(review::default_limits(), &stop, |_| ())?.review_move(&game, mv);
        reviewed.ok_or_else(|| Problem::internal("the review was stopped"))
    };
    app.jobs.run(grade).await.map(Json)
}

pub async fn review(State(app): App, Body(line): Body<Line>) -> Result<Response> {
    let game = line.game()?;
    let mut engine = engine(Limits::default(), &kingmoot::Stop::new(), |_| ())?;
    app.jobs.stream(move |stop, send| {
        let mut limits = review::default_limits();
        limits.stop = Some(stop);
        engine.set_limits(limits);
        let review = engine.review(&game, |reviewed| send(&ReviewNews::Move(reviewed.clone())));
        send(&ReviewNews::Review(review));
    })
}

pub async fn openings(State(app): App) -> Result<Response> {
    if app.openings.get().is_none() {
        let playable = app.jobs.run(|_| openings::playable()).await?;
        app.openings.get_or_init(|| playable);
    }
    Ok(Json(app.openings.get()).into_response())
}
