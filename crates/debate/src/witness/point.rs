//! What a witness says of the board, as data that can be replayed.

use kingmoot_features::endings::KnownEnding;
use kingmoot_rules::{Move, Square};
use kingmoot_search::Score;
use serde::{Deserialize, Serialize};

use crate::span::Step;

/// A witness's claim. Its sentence is made from this, and verification replays it.
///
/// Unless a kind says otherwise, a `line` starts on the board shown with the move itself, and ends
/// where the side to move has no jump. It is the engine's best play, and so a judgement, unless a
/// proof backs it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "Claim"))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each kind's own text defines its fields")]
pub enum Point {
    /// The mover's lead in pieces is `change` greater at the end of `line` than on the board shown.
    #[non_exhaustive]
    Pieces { line: Vec<Move>, change: i32 },
    /// The same, for the lead in kings.
    #[non_exhaustive]
    Kings { line: Vec<Move>, change: i32 },
    /// At the end of `line`, every move of the side to move offers a jump, or it has none.
    #[non_exhaustive]
    NoSafeMove { line: Vec<Move> },
    /// At the end of `line`, the side to move would be much better off if it could pass.
    #[non_exhaustive]
    Zugzwang { line: Vec<Move> },
    /// `line` is the move, and then play as if the opponent had passed. It gains `change` pieces.
    #[non_exhaustive]
    Threat { line: Vec<Move>, change: i32 },
    /// `line` is the opponent's play if the mover passed, and costs `change` pieces. The move
    /// prevents it.
    #[non_exhaustive]
    Stops { line: Vec<Move>, change: i32 },
    /// The second move of `line` is a natural reply, and the mover then gains `change` pieces.
    #[non_exhaustive]
    Trap { line: Vec<Move>, change: i32 },
    /// The last four plies of `line` repeat a position.
    #[non_exhaustive]
    SeeSaw { line: Vec<Move> },
    /// The piece that the move places is captured in `line`.
    #[non_exhaustive]
    Removed { line: Vec<Move> },
    /// The man that the move leaves cramped on `square` moves in `line`.
    #[non_exhaustive]
    GetsFree { line: Vec<Move>, square: Square },
    /// The second move of `line` prevents the move's threat.
    #[non_exhaustive]
    Parry { line: Vec<Move> },
    /// `line` ends with the first progress that the tables make towards the win.
    #[non_exhaustive]
    Goal { line: Vec<Move> },
    /// `line` ends in a position that stands for the third time.
    #[non_exhaustive]
    Repetition { line: Vec<Move> },
    /// After the move, the game is drawn if `plies` more pass with no capture and no man's move.
    #[non_exhaustive]
    FortyMoves { plies: u32 },
    /// Every other move has a worse outlook.
    OnlyMove,
    /// A proof or a table gives the result.
    Outcome,
    /// The board shows the ending of this `name`.
    #[non_exhaustive]
    Ending { name: KnownEnding },
    /// The book values the move at `score`. It was played in `games` of the `total` that the book
    /// has from this position.
    #[non_exhaustive]
    Book { score: Score, games: u32, total: u32 },
    /// The search finds that the replies `wrong` go wrong, and a club player is judged to choose one
    /// of them `percent` times in 100.
    #[non_exhaustive]
    Pressure { wrong: Vec<Move>, percent: u32 },
    /// The rule of thumb of this `name` applies. For a narrow path, `wrong` are those of the
    /// `natural` replies that the search finds to go wrong.
    #[non_exhaustive]
    Principle {
        name: String,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        natural: Vec<Move>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        wrong: Vec<Move>,
    },
}

impl Point {
    /// Its `kind` in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Pieces { .. } => "pieces",
            Self::Kings { .. } => "kings",
            Self::NoSafeMove { .. } => "no_safe_move",
            Self::Zugzwang { .. } => "zugzwang",
            Self::Threat { .. } => "threat",
            Self::Stops { .. } => "stops",
            Self::Trap { .. } => "trap",
            Self::SeeSaw { .. } => "see_saw",
            Self::Removed { .. } => "removed",
            Self::GetsFree { .. } => "gets_free",
            Self::Parry { .. } => "parry",
            Self::Goal { .. } => "goal",
            Self::Repetition { .. } => "repetition",
            Self::FortyMoves { .. } => "forty_moves",
            Self::OnlyMove => "only_move",
            Self::Outcome => "outcome",
            Self::Ending { .. } => "ending",
            Self::Book { .. } => "book",
            Self::Pressure { .. } => "pressure",
            Self::Principle { .. } => "principle",
        }
    }

    /// Whether it gives a result or something that happens on the board, and not just advice.
    pub fn is_consequence(&self) -> bool {
        matches!(self, Self::Outcome | Self::FortyMoves { .. }) || !self.line().is_empty()
    }

    /// Its line, which is empty if its kind has none.
    pub fn line(&self) -> &[Move] {
        match self {
            Self::Pieces { line, .. }
            | Self::Kings { line, .. }
            | Self::NoSafeMove { line }
            | Self::Zugzwang { line }
            | Self::Threat { line, .. }
            | Self::Stops { line, .. }
            | Self::Trap { line, .. }
            | Self::SeeSaw { line }
            | Self::Removed { line }
            | Self::GetsFree { line, .. }
            | Self::Parry { line }
            | Self::Goal { line }
            | Self::Repetition { line } => line,
            Self::OnlyMove
            | Self::FortyMoves { .. }
            | Self::Outcome
            | Self::Ending { .. }
            | Self::Book { .. }
            | Self::Pressure { .. }
            | Self::Principle { .. } => &[],
        }
    }

    /// Its line as play from the board shown, with the pass that a threat supposes.
    pub fn steps(&self) -> Vec<Step> {
        let mut steps: Vec<Step> = self.line().iter().copied().map(Step::Move).collect();
        match self {
            Self::Threat { .. } => steps.insert(steps.len().min(1), Step::Pass),
            Self::Stops { .. } => steps.insert(0, Step::Pass),
            _ => {}
        }
        steps
    }
}
