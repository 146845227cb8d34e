//! A set-up of pieces, which becomes a position once it is checked.

use crate::{Bitboard, Color, FenError, Piece, Position, Role, Square};

const MOST_PIECES: u32 = 12;

/// Pieces on a board and a side to move, not yet checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    turn: Color,
    red: Bitboard,
    white: Bitboard,
    kings: Bitboard,
}

impl Setup {
    /// An empty board.
    pub const fn new(turn: Color) -> Self {
        Self { turn, red: Bitboard::EMPTY, white: Bitboard::EMPTY, kings: Bitboard::EMPTY }
    }

    /// A set-up from sets, unless a square has both colours or a king has neither.
    #[doc(hidden)]
    pub fn from_sets(turn: Color, red: Bitboard, white: Bitboard, kings: Bitboard) -> Option<Self> {
        let sound = (red & white).is_empty() && (kings - red - white).is_empty();
        sound.then_some(Self { turn, red, white, kings })
    }

    /// Puts a piece on an empty square.
    pub fn place(&mut self, square: Square, piece: Piece) -> Result<(), FenError> {
        if (self.red | self.white).contains(square) {
            return Err(FenError::SquareTwice(square));
        }
        match piece.color {
            Color::Red => self.red |= square.into(),
            Color::White => self.white |= square.into(),
        }
        if piece.role == Role::King {
            self.kings |= square.into();
        }
        Ok(())
    }

    /// Crowns each man that stands on its crowning row, and returns their squares.
    #[doc(hidden)]
    pub fn crown_arrivals(&mut self) -> Vec<Square> {
        let arrivals = self.arrivals();
        self.kings |= arrivals;
        arrivals.into_iter().collect()
    }

    /// The position, unless the board is empty, a side has more than twelve pieces or a man
    /// stands on its crowning row.
    pub fn position(&self) -> Result<Position, FenError> {
        if (self.red | self.white).is_empty() {
            return Err(FenError::EmptyBoard);
        }
        for (color, pieces) in [(Color::Red, self.red), (Color::White, self.white)] {
            if pieces.count() > MOST_PIECES {
                return Err(FenError::TooManyPieces { color, count: pieces.count() });
            }
        }
        match self.arrivals().first() {
            Some(square) => Err(FenError::Uncrowned(square)),
            None => Ok(self.unchecked()),
        }
    }

    /// The position, even if no game could reach it.
    #[doc(hidden)]
    pub fn unchecked(&self) -> Position {
        Position::from_sets(self.turn, self.red, self.white, self.kings)
    }

    fn arrivals(&self) -> Bitboard {
        let red = self.red & Bitboard::home_row(Color::White);
        let white = self.white & Bitboard::home_row(Color::Red);
        (red | white) - self.kings
    }
}
