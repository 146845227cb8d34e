//! Proofs of what a move leads to, and their checker.

mod check;
mod endings;
mod tree;

use serde::{Deserialize, Serialize};

pub use check::ProofError;
pub use endings::{Endings, TableValue};
pub use tree::ProofTree;

use crate::{Color, Move, Position};

/// What one side can force.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "ProofClaim"))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Claim {
    /// It wins.
    Win,
    /// It draws by rule, or wins.
    Draw,
    /// It wins, or is at least this many pieces ahead with no capture pending.
    Lead {
        /// Its pieces less the other side's. Zero or below is a deficit made good or limited.
        pieces: i32,
    },
    /// It wins, or reaches an ending that the tables give as won, however long that then takes.
    WonEnding,
}

impl Claim {
    /// Whether a game that is still going on meets the claim for `side`.
    ///
    /// A capture is pending if the side to move has one, or if the other side threatens one
    /// against `side`: a lead that is about to be taken back is no lead.
    #[doc(hidden)]
    #[inline]
    pub fn holds_in_play(self, side: Color, position: &Position) -> bool {
        matches!(self, Self::Lead { pieces } if position.lead(side) >= pieces)
            && !position.must_capture()
            && (position.turn() != side || !position.passed().must_capture())
    }
}

/// A proof that, once a move is played, one side can force a claim within a number of plies.
///
/// [`Proof::check`] replays it from the rules alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Proof {
    /// The side that forces the claim: the mover, or the opponent in a refutation.
    pub side: Color,
    /// What it forces.
    pub claim: Claim,
    /// The longest line, counting the move itself.
    pub plies: u32,
    /// The move that the proof is about.
    #[serde(rename = "move")]
    pub mv: Move,
    /// The play after it: one move at each turn of `side`, every legal move at the other's.
    pub tree: ProofTree,
}

impl Proof {
    /// A proof, not yet checked, that claims no more plies than its tree needs.
    #[doc(hidden)]
    pub fn new(side: Color, claim: Claim, mv: Move, tree: ProofTree) -> Self {
        Self { side, claim, plies: tree.depth() + 1, mv, tree }
    }

    /// The move, then the longest resistance.
    pub fn main_line(&self) -> Vec<Move> {
        let mut line = vec![self.mv];
        let mut tree = &self.tree;
        while let Some((mv, rest)) = tree.longest_branch() {
            line.push(mv);
            tree = rest;
        }
        line
    }
}
