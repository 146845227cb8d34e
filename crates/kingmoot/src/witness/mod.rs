//! A witness: one reason for a move, or one objection to it.

mod kind;
mod label;
mod tactic;

use kingmoot_rules::{Move, Proof, Square};
use kingmoot_search::Resolution;
use kingmoot_tables::Ending;
use serde::{Deserialize, Serialize};

pub use kind::{Kind, Question, Stance, Value};
pub use label::Label;
pub use tactic::Tactic;

/// Whether a witness is proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
#[serde(rename_all = "snake_case", tag = "kind", content = "detail")]
#[non_exhaustive]
pub enum Evidence {
    /// A tree that answers every defence.
    Proof(Proof),
    /// The endgame tables' result for the side that plays the move.
    Table(Ending),
    /// The compulsory captures after the move, played out exactly.
    Captures(Resolution),
    /// The search's verdict, or a positional rule of thumb.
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
    /// What it says, for people.
    pub text: String,
    /// The squares that it is about.
    pub squares: Vec<Square>,
    /// The tactics in a proof's main line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tactics: Vec<Tactic>,
    /// Set only if the debate would choose another move without it.
    pub decisive: bool,
    /// What it rests on.
    pub evidence: Evidence,
}

impl Witness {
    pub(crate) fn new(label: impl Into<Label>, text: String, evidence: Evidence) -> Self {
        let label = label.into();
        Self {
            label,
            tier: evidence.tier(),
            value: label.kind.value(),
            question: label.kind.question(),
            text,
            squares: Vec::new(),
            tactics: Vec::new(),
            decisive: false,
            evidence,
        }
    }

    /// A judgement about a move, whose sentence goes on from the move's name.
    pub(crate) fn judgement(label: impl Into<Label>, mv: Move, predicate: &str) -> Self {
        Self::new(label, format!("{mv} {predicate}."), Evidence::Judgement).on([mv.from(), mv.to()])
    }

    pub(crate) fn on(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.squares = squares.into_iter().collect();
        self.squares.sort_unstable();
        self.squares.dedup();
        self
    }

    /// Its kind, which is its label less any magnitude.
    pub fn kind(&self) -> Kind {
        self.label.kind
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
