//! Which witness of a move undoes which.

use crate::witness::Group;
use crate::{Kind, Witness};

/// Whether one witness attacks another of the same move.
pub fn attacks(one: &Witness, other: &Witness) -> bool {
    use Kind::*;
    // An answer undoes what happens before it, and not a loss that comes later in the line.
    let is_later = one.line().len() > other.line().len();
    match (one.kind(), other.kind()) {
        (WinsBack, LosesPieces | DropsPieces) | (GivesBack, WinsPieces | GainsPieces) => is_later,
        (MatchesKing, AllowsKing) | (KingMatched, GainsKing | Kings) => is_later,
        (Compensation, LosesPieces | DropsPieces) => true,
        (Removed, TakesCentre | Kings | Runaway) => true,
        (GetsFree, Cramped) | (LetsFree, Cramps) | (Parried, Threatens) => true,
        // A move that loses the game or a piece is not praised for where it stands.
        (kind, praise) if praise.group() == Group::Principle && other.is_for() => {
            kind.is_loss() || matches!(kind, LosesPieces | DropsPieces)
        }
        _ => false,
    }
}
