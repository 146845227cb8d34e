//! What a debate records of each move.

use kingmoot_argue::Opinion;
use kingmoot_rules::Move;
use kingmoot_search::Score;
use serde::{Deserialize, Serialize};

use crate::outlook::Outlook;
use crate::span::Span;
use crate::witness::{Group, Kind, Witness};

/// A witness that some words rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reason {
    /// The move that it is about.
    #[serde(rename = "move")]
    pub mv: Move,
    /// Its place among that move's witnesses.
    pub witness: usize,
}

impl Reason {
    #[doc(hidden)]
    pub fn new(mv: Move, witness: usize) -> Self {
        Self { mv, witness }
    }
}

/// The case for and against one legal move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Probe {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// How it fared.
    pub status: Status,
    /// How the mover stands after it, or `None` if it was not tested.
    #[serde(default)]
    pub outlook: Option<Outlook>,
    /// Whether it looks good to a player who sees only the captures. Only `analyze` asks.
    #[serde(default)]
    pub natural: bool,
    /// The graded layer's opinion of it, if it survived and that layer deals in opinions.
    pub opinion: Option<Opinion>,
    /// Its strength in the graded layer, from 0 to 1, if it survived.
    pub strength: Option<f64>,
    /// The search's value of it, or `None` if it was not tested.
    pub evaluation: Option<Evaluation>,
    /// What is said for and against it, the weightiest first.
    pub witnesses: Vec<Witness>,
    /// Why it lost to the chosen move.
    pub why_not: Option<String>,
    /// The same words, with their lines.
    #[serde(default)]
    pub spans: Vec<Span>,
    /// The witnesses that `why_not` rests on.
    #[serde(default)]
    pub reasons: Vec<Reason>,
}

impl Probe {
    pub(crate) fn new(mv: Move, evaluation: Option<Evaluation>, witnesses: Vec<Witness>) -> Self {
        Self {
            mv,
            status: Status::Contender,
            outlook: None,
            natural: false,
            opinion: None,
            strength: None,
            evaluation,
            witnesses,
            why_not: None,
            spans: Vec::new(),
            reasons: Vec::new(),
        }
    }

    /// Its witness of a kind.
    pub fn witness(&self, kind: Kind) -> Option<&Witness> {
        self.witnesses.iter().find(|witness| witness.kind() == kind)
    }
}

#[doc(hidden)]
impl Probe {
    /// Its witnesses that no answer defeats.
    pub fn standing(&self) -> impl Iterator<Item = &Witness> {
        self.witnesses.iter().filter(|witness| witness.stands)
    }

    pub fn standing_witness(&self, kind: Kind) -> Option<&Witness> {
        self.standing().find(|witness| witness.kind() == kind)
    }

    pub fn score(&self) -> Option<Score> {
        self.evaluation.as_ref().map(|evaluation| evaluation.score)
    }

    /// The move and the best play after it, or nothing if it is untested.
    pub fn line(&self) -> &[Move] {
        self.evaluation.as_ref().map_or(&[], |evaluation| &evaluation.line)
    }

    /// Its fact that it wins, loses or holds the draw.
    pub fn outcome(&self) -> Option<&Witness> {
        self.win().or(self.loss()).or(self.witness(Kind::HoldsDraw))
    }

    /// The book's judgement of it.
    pub fn book(&self) -> Option<&Witness> {
        self.witnesses.iter().find(|witness| witness.kind().group() == Group::Book)
    }

    /// Its fact that the move itself draws by rule.
    pub fn draw_at_once(&self) -> Option<&Witness> {
        self.witness(Kind::AllowsDraw).filter(|draw| draw.label.size() == 1)
    }

    pub fn win(&self) -> Option<&Witness> {
        self.witnesses.iter().find(|witness| witness.kind().is_win())
    }

    pub fn loss(&self) -> Option<&Witness> {
        self.witnesses.iter().find(|witness| witness.kind().is_loss())
    }
}

/// How a move fared in the debate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It won.
    Chosen,
    /// Nothing rules it out: it is playable, or was not tested.
    Contender,
    /// The search judges it clearly worse. That is no proof.
    Outclassed,
    /// A fact defeats it. If facts defeat every move, all return and none has this status.
    Refuted,
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Chosen => "chosen",
            Self::Contender => "contender",
            Self::Outclassed => "outclassed",
            Self::Refuted => "refuted",
        })
    }
}

/// The search's value of one move, for the side that plays it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Evaluation {
    /// The value, or a bound on it.
    pub score: Score,
    /// That score as people write it: `+0.25`, or `win in 7`.
    #[serde(default)]
    pub score_text: String,
    /// Which of those it is.
    pub bound: Bound,
    /// How many plies deep the search went.
    pub depth: u32,
    /// The move and the best play after it, up to a point with no jump pending, or to a draw by rule.
    pub line: Vec<Move>,
}

/// How a score relates to the value that the search would give with more work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    /// It is the value.
    Exact,
    /// The value is this or higher.
    AtLeast,
    /// The value is this or lower.
    AtMost,
}

/// The search's own choice, and the cost of the whole debate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SearchReport {
    /// Its first choice, which the debate may overrule.
    pub best: Option<Move>,
    /// That move's value.
    pub score: Option<Score>,
    /// The depth that it reached, in plies.
    pub depth: u32,
    /// The moves made on the board by the search, the tests and the prover.
    pub nodes: u64,
    /// The time taken.
    pub seconds: f64,
}
