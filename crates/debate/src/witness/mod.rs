//! A witness: one reason for a move, or one objection to it.

mod kind;
mod label;
mod point;
mod scheme;

use kingmoot_features::tactics::Tactic;
use kingmoot_rules::{Bitboard, Move, Proof, Square};
use kingmoot_search::Resolution;
use kingmoot_tables::Ending;
use serde::{Deserialize, Serialize};

pub use kind::Kind;
pub use label::Label;
pub use point::Point;
pub use scheme::{Group, Question, Stance, Value};

use crate::span::Span;

/// Whether a witness is proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    /// It follows from the rules or the endgame tables, and its evidence can be checked.
    Fact,
    /// It is a judgement, and may be wrong.
    Heuristic,
}

impl std::fmt::Display for Tier {
    /// `fact` or `judgement`.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Fact => "fact",
            Self::Heuristic => "judgement",
        })
    }
}

/// What a witness rests on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case", tag = "kind", content = "detail")]
#[non_exhaustive]
pub enum Evidence {
    /// A tree that answers every defence.
    Proof(Proof),
    /// The endgame tables' result for the side that plays the move.
    Table(#[cfg_attr(feature = "ts", ts(type = "unknown"))] Ending),
    /// The compulsory captures after the move, played out exactly.
    Captures(#[cfg_attr(feature = "ts", ts(type = "unknown"))] Resolution),
    /// The search's verdict or its line of play, or a rule of thumb.
    Judgement,
}

impl Evidence {
    /// A witness's tier follows from this alone.
    pub fn tier(&self) -> Tier {
        match self {
            Self::Proof(_) | Self::Table(_) | Self::Captures(_) => Tier::Fact,
            Self::Judgement => Tier::Heuristic,
        }
    }
}

/// A reason for a move or an objection to it, under the scheme of practical reasoning: in this
/// position, play this move, to bring about that one, which promotes this value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Witness {
    /// What it says, for programs.
    pub label: Label,
    /// Fact or judgement.
    pub tier: Tier,
    /// What the move promotes or demotes.
    pub value: Value,
    /// The critical question that it raises or answers.
    pub question: Question,
    /// What it says of the board, as data. The search's bare verdicts have none, and nor have the
    /// classic player's witnesses.
    #[serde(default)]
    pub claim: Option<Point>,
    /// False if an answer defeats it. It is then neither weighed nor quoted.
    #[serde(default = "undefeated")]
    pub stands: bool,
    /// What it says, for people.
    pub text: String,
    /// The same words, with their lines.
    #[serde(default)]
    pub spans: Vec<Span>,
    /// What it says, in two or three words.
    #[serde(default)]
    pub title: String,
    /// The squares that it is about.
    pub squares: Vec<Square>,
    /// The tactics in its line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tactics: Vec<Tactic>,
    /// Set only if the debate would choose another move without it.
    pub decisive: bool,
    /// What it rests on.
    pub evidence: Evidence,
}

fn undefeated() -> bool {
    true
}

impl Witness {
    /// A judgement about the board.
    pub(crate) fn claiming(label: impl Into<Label>, point: Point) -> Self {
        Self { claim: Some(point), ..Self::new(label, Evidence::Judgement) }
    }

    pub(crate) fn new(label: impl Into<Label>, evidence: Evidence) -> Self {
        let label = label.into();
        Self {
            label,
            tier: evidence.tier(),
            value: label.kind.value(),
            question: label.kind.question(),
            claim: None,
            stands: true,
            text: String::new(),
            spans: Vec::new(),
            title: String::new(),
            squares: Vec::new(),
            tactics: Vec::new(),
            decisive: false,
            evidence,
        }
    }

    /// Sets its squares, each once and in order.
    #[doc(hidden)]
    pub fn set_squares(&mut self, squares: impl IntoIterator<Item = Square>) {
        self.squares = squares.into_iter().collect::<Bitboard>().into_iter().collect();
    }

    /// Its kind, which is its label less any magnitude.
    pub fn kind(&self) -> Kind {
        self.label.kind
    }

    /// The play that it rests on, which is empty if it has none.
    #[doc(hidden)]
    pub fn line(&self) -> &[Move] {
        self.claim.as_ref().map_or(&[], Point::line)
    }

    /// Whether it speaks for its move.
    pub fn is_for(&self) -> bool {
        matches!(self.kind().stance(), Stance::Reason | Stance::Defense)
    }

    /// Its proof, if that is what it rests on.
    pub fn proof(&self) -> Option<&Proof> {
        match &self.evidence {
            Evidence::Proof(proof) => Some(proof),
            _ => None,
        }
    }
}
