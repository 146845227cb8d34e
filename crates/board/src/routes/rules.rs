//! Questions about the rules, answered at once.

use axum::Json;
use kingmoot::Position;
use serde::Deserialize;

use crate::problem::{Body, Checked, Result};
use crate::refusal::read_move;
use crate::standing::{Diagram, Line, Ply, Standing};

#[derive(Deserialize)]
pub struct Text {
    pub text: String,
}

#[derive(Deserialize)]
pub struct Attempt {
    fen: Position,
    text: String,
}

pub async fn position(Body(line): Body<Line>) -> Result<Json<Standing>> {
    Ok(Json(Standing::from(&line.game()?)))
}

pub async fn typed_move(Body(Attempt { fen, text }): Body<Attempt>) -> Json<Checked<Ply>> {
    Json(read_move(fen, &text).map(|mv| Ply::new(fen, mv)).into())
}

pub async fn fen(Body(Text { text }): Body<Text>) -> Json<Checked<Diagram>> {
    Json(text.parse::<Position>().map(Diagram::from).into())
}
