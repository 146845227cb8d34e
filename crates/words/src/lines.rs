//! What the explainer sees and says in a line that is given to it, such as a puzzle's solution.

pub use kingmoot_features::freedom::safe_moves;
use kingmoot_features::replay::{Measure, Replay};
pub use kingmoot_features::tactics::Sighting;
use kingmoot_rules::{Move, Position};

pub use crate::english::line as text;
use crate::phrase::Phrase;
use crate::sentences::combinations;
use crate::variation::Variation;

/// The tactics that the side to move brings off. A line that is not legal has none.
pub fn tactics(position: &Position, moves: &[Move]) -> Vec<Sighting> {
    let find = |line| kingmoot_features::tactics::find(&line, position.turn());
    Replay::new(*position, moves).map_or(Vec::new(), find)
}

/// Whether a sentence about a line's first move gives all the rest.
pub fn is_quoted_whole(position: &Position, moves: &[Move]) -> bool {
    Variation::new(position, moves).is_some_and(|line| line.quote(1).is_whole())
}

/// What the first move of a proof of material does: "wins a man with a fork: 9-13 14x5".
pub fn gain(position: &Position, moves: &[Move]) -> Option<Phrase> {
    let surety = if is_quoted_whole(position, moves) { "" } else { " by force" };
    Some(combinations::pieces(&Variation::new(position, moves)?, surety).predicate)
}

/// What the first move of a line does, if the line leaves its side with fewer pieces.
pub fn loss(position: &Position, moves: &[Move]) -> Option<Phrase> {
    let line =
        Variation::new(position, moves).filter(|line| line.final_gain(Measure::Pieces) < 0)?;
    Some(combinations::pieces(&line, "").predicate)
}

/// What a move does that prevents `threat`, the opponent's play if the side to move passed.
pub fn stops(position: &Position, threat: &[Move]) -> Option<Phrase> {
    Some(combinations::stops(&Variation::after_pass(position, threat)?).predicate)
}
