//! Questions for the engine. Each is a job.

use std::time::Duration;

use kingmoot::{Analysis, Color, Limits};
use serde::Deserialize;

use crate::draw::{self, DrawAnswer};
use crate::engine::Role;
use crate::limits;
use crate::problem::Result;
use crate::route::{Answer, Call};
use crate::seat::{Reply, Seat};
use crate::standing::Line;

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
    /// A limit in place of the time, so that the answer repeats exactly.
    nodes: Option<u64>,
}

pub fn reply(call: &Call, Turn { line, seat }: Turn) -> Result<Reply> {
    seat.reply(&line.game()?, call)
}

pub fn draw(call: &Call, offer: Offer) -> Result<DrawAnswer> {
    draw::answer(&offer.line.game()?, offer.to, call)
}

pub fn analysis(call: &Call, question: Question) -> Result<Answer> {
    let (game, stop) = (question.line.game()?, call.stop.clone());
    let limits = match question.nodes {
        Some(nodes) => Limits::nodes(nodes.min(limits::ANALYSIS_NODES)),
        None => Limits::time(Duration::from_secs(limits::ANALYSIS_SECONDS)),
    };
    let mut engine =
        call.engine(if question.classic { Role::Classic } else { Role::Full }, limits)?;
    Ok(Answer::stream(move |send: &dyn Fn(&Analysis)| {
        let analysis = engine.analyze_with(&game, send);
        if !stop.is_raised() {
            send(&analysis);
        }
    }))
}
