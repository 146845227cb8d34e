//! A move as people write it, matched against the legal ones.

use crate::text::{list, quote};
use crate::{Move, Position, Square};

/// Why a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The text is not a list of squares.
    #[error("{} is not a move such as 11-15 or 11x18x27{}", quote(.text), offer(.legal))]
    #[non_exhaustive]
    Unreadable {
        /// What was written.
        text: String,
        /// The legal moves, if a position was given.
        legal: Vec<Move>,
    },
    /// No legal move fits.
    #[error("{} is not legal{}", quote(.text), offer(.legal))]
    #[non_exhaustive]
    Illegal {
        /// What was written.
        text: String,
        /// The legal moves.
        legal: Vec<Move>,
    },
    /// No legal move fits, and the legal moves are captures.
    #[error("{} is not legal: the capture {} is compulsory", quote(.text), list(.legal, "or"))]
    #[non_exhaustive]
    CaptureCompulsory {
        /// What was written.
        text: String,
        /// The legal moves.
        legal: Vec<Move>,
    },
    /// A chain of jumps stops early.
    #[error("{} is unfinished: the jump must go on{}", quote(.text), offer(.legal))]
    #[non_exhaustive]
    Unfinished {
        /// What was written.
        text: String,
        /// The legal moves.
        legal: Vec<Move>,
    },
    /// A short capture fits several routes that leave different positions.
    #[error("{} is ambiguous: it may mean {}", quote(.text), list(.routes, "or"))]
    #[non_exhaustive]
    Ambiguous {
        /// What was written.
        text: String,
        /// The routes that fit.
        routes: Vec<Move>,
    },
    /// The side to move has already lost.
    #[error("{} is not legal: the game is over, and there is no legal move", quote(.text))]
    #[non_exhaustive]
    GameOver {
        /// What was written.
        text: String,
    },
}

#[doc(hidden)]
impl MoveError {
    pub fn unreadable(text: &str, position: Position) -> Self {
        Self::Unreadable { text: text.into(), legal: position.legal_moves() }
    }

    pub fn illegal(text: &str, position: Position) -> Self {
        Self::Illegal { text: text.into(), legal: position.legal_moves() }
    }

    pub fn ambiguous(text: &str, routes: Vec<Move>) -> Self {
        Self::Ambiguous { text: text.into(), routes }
    }
}

fn offer(legal: &[Move]) -> String {
    match legal {
        [] => String::new(),
        [only] => format!("; the only legal move is {only}"),
        _ => format!("; the legal moves are {}", list(legal, "and")),
    }
}

/// The hyphen and what word processors make of it.
#[inline]
pub fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// The squares of a written move. The separator never says whether it is a capture.
pub(crate) fn read_squares(text: &str) -> Option<Vec<Square>> {
    text.split(|c| is_dash(c) || matches!(c, 'x' | 'X' | '×' | ':'))
        .map(|square| Square::parse(square.trim()))
        .collect::<Option<Vec<_>>>()
        .filter(|squares| squares.len() >= 2)
}

/// Whether a move starts on the first of some squares, and passes the others in order.
fn follows(mv: Move, squares: &[Square]) -> bool {
    let mut path = mv.path();
    squares.first() == Some(&mv.from()) && squares.iter().all(|&at| path.any(|step| step == at))
}

impl Position {
    /// Reads one legal move: `11-15`, `11x18x27`, or just a capture's first and last squares.
    ///
    /// Any dash, `x` or `:` separates squares. Where several routes fit and all leave the same
    /// position, the first is taken.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let Some(squares) = read_squares(text) else {
            return Err(MoveError::unreadable(text, *self));
        };
        let routes = self.moves_through(&squares);
        match routes.first() {
            None => Err(self.refusal(text, &squares)),
            Some(&first) if routes.iter().all(|&mv| self.after(mv) == self.after(first)) => {
                Ok(first)
            }
            Some(_) => Err(MoveError::ambiguous(text, routes)),
        }
    }

    /// The legal move that visits just these squares, or else those that start on the first, end
    /// on the last and pass the others in order.
    #[doc(hidden)]
    pub fn moves_through(&self, squares: &[Square]) -> Vec<Move> {
        if let Some(exact) = Move::from_path(squares).filter(|&mv| self.is_legal(mv)) {
            return vec![exact];
        }
        let mut routes = self.legal_moves();
        routes.retain(|&mv| follows(mv, squares) && squares.last() == Some(&mv.to()));
        routes
    }

    /// Why no legal move goes through these squares.
    #[doc(hidden)]
    pub fn refusal(&self, text: &str, squares: &[Square]) -> MoveError {
        let (text, legal) = (text.into(), self.legal_moves());
        if legal.is_empty() {
            MoveError::GameOver { text }
        } else if legal.iter().any(|&mv| follows(mv, squares)) {
            MoveError::Unfinished { text, legal }
        } else if self.must_capture() {
            MoveError::CaptureCompulsory { text, legal }
        } else {
            MoveError::Illegal { text, legal }
        }
    }
}
