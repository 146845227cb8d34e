//! Questions about the rules, answered at once.

use kingmoot::Position;
use kingmoot_rules::{NAMED_SQUARES, has_named_squares};
use serde::Deserialize;

use crate::problem::{Checked, Result};
use crate::refusal::{Audience, read_move};
use crate::route::Call;
use crate::standing::{Diagram, Line, Ply, Standing};

#[derive(Deserialize)]
pub struct Text {
    pub text: String,
}

#[derive(Deserialize)]
pub struct Attempt {
    fen: Position,
    text: String,
    #[serde(default)]
    audience: Audience,
}

pub fn position(call: &Call, line: Line) -> Result<Standing> {
    Ok(Standing::new(&line.game()?, &call.tables()))
}

pub fn typed_move(_: &Call, Attempt { fen, text, audience }: Attempt) -> Result<Checked<Ply>> {
    Ok(read_move(fen, &text, audience).map(|mv| Ply::new(fen, mv)).into())
}

pub fn fen(_: &Call, Text { text }: Text) -> Result<Checked<Diagram>> {
    Ok(match text.parse::<Position>() {
        Ok(_) if has_named_squares(&text) => Checked::Refused(NAMED_SQUARES.into()),
        read => read.map(Diagram::from).into(),
    })
}
