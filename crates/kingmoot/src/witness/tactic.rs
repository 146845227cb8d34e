//! The players' names for what happens in a line.

use serde::{Deserialize, Serialize};

/// A tactic in the main line of a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tactic {
    /// Pieces are given, and the forced jumps let more be taken: a two-for-one, or larger.
    Shot,
    /// A man is made to jump into the king row and, once crowned, out again to be taken.
    InAndOut,
    /// A king steps between two pieces on a diagonal, and one of them must fall.
    Breeches,
    /// One piece attacks two, and one of them must fall.
    Fork,
    /// A piece is attacked, and is taken whether it stays or runs.
    Squeeze,
    /// A piece that is not attacked has to move, and every move of it is taken.
    Trap,
    /// The last pieces cannot move.
    Block,
    /// A man runs through to the king row.
    Runaway,
}
