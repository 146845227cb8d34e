//! Words as data: a passage is a list of spans, and a span that quotes moves carries its line.

use kingmoot_rules::Move;
use serde::{Deserialize, Serialize};

/// A piece of a passage. The spans' texts, one after another, are the passage's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Span {
    /// Words, or else moves.
    pub text: String,
    /// For moves, play from the board shown that holds them, and goes on until their point shows.
    /// It is empty for words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<Step>,
}

impl Span {
    #[doc(hidden)]
    pub fn new(text: String, line: Vec<Step>) -> Self {
        Self { text, line }
    }
}

/// One turn of a line. It prints as the move, or as `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string"))]
pub enum Step {
    /// The side to move does nothing, so that a threat can show. The rules allow no such thing.
    #[serde(rename = "pass")]
    Pass,
    /// A legal move.
    #[serde(untagged)]
    Move(Move),
}

impl Step {
    /// The move, unless it is a pass.
    pub fn mv(self) -> Option<Move> {
        if let Self::Move(mv) = self { Some(mv) } else { None }
    }
}

impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Pass => f.pad("pass"),
            Self::Move(mv) => mv.fmt(f),
        }
    }
}
