//! What a witness says of its move.

use kingmoot_features::tactics::Tactic;
use kingmoot_rules::Square;

use crate::phrase::Phrase;

/// Every witness's sentence begins with its move, and this is the rest.
#[derive(Default)]
pub struct Said {
    pub predicate: Phrase,
    /// The squares of the board shown that it is about.
    pub squares: Vec<Square>,
    pub tactics: Vec<Tactic>,
}

impl Said {
    pub fn on(squares: impl IntoIterator<Item = Square>, predicate: impl Into<Phrase>) -> Self {
        Self {
            predicate: predicate.into(),
            squares: squares.into_iter().collect(),
            tactics: Vec::new(),
        }
    }
}

impl<T: Into<Phrase>> From<T> for Said {
    fn from(predicate: T) -> Self {
        Self::on([], predicate)
    }
}
