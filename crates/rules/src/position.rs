//! An immutable position: the pieces and the side to move.

use crate::{Bitboard, Color, Move, Piece, Role, Square};

/// The pieces and the side to move, with no history. It is `Copy`, and playing makes a new one.
///
/// It prints as a FEN (`B:W18,K30:B1,12`) and parses from one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string", rename = "Fen"))]
pub struct Position {
    ours: Bitboard,
    theirs: Bitboard,
    kings: Bitboard,
    turn: Color,
}

impl Position {
    /// The usual start, with Red to move.
    pub const START: Self = Self {
        ours: Bitboard::from_packed(0xfff),
        theirs: Bitboard::from_packed(0xfff << 20),
        kings: Bitboard::EMPTY,
        turn: Color::Red,
    };

    /// The side to move.
    #[inline]
    pub const fn turn(&self) -> Color {
        self.turn
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = [Color::Red, Color::White]
            .into_iter()
            .find(|&color| self.side(color).contains(square))?;
        let role = if self.kings.contains(square) { Role::King } else { Role::Man };
        Some(Piece { color, role })
    }

    /// How many pieces a side has, men and kings together.
    #[inline]
    pub fn piece_count(&self, color: Color) -> u32 {
        self.side(color).count()
    }

    /// The position after a move, which must be one of [`Position::legal_moves`].
    ///
    /// Legality is not checked, and any other move gives a meaningless position.
    /// [`Game::play`](crate::Game::play) checks.
    #[inline]
    #[must_use]
    pub fn after(&self, mv: Move) -> Self {
        const CROWNING: Bitboard = Bitboard::of(&[1, 2, 3, 4, 29, 30, 31, 32]);
        let (from, to) = (Bitboard::from(mv.from()), Bitboard::from(mv.to()));
        // A man never moves back, so either end row crowns it.
        let king = if (self.kings & from).any() { to } else { to & CROWNING };
        Self {
            ours: self.theirs - mv.captured_set(),
            theirs: (self.ours - from) | to,
            kings: (self.kings - from - mv.captured_set()) | king,
            turn: !self.turn,
        }
    }

    /// Whether a move turns a man into a king.
    #[inline]
    pub fn crowns(&self, mv: Move) -> bool {
        !self.kings.contains(mv.from()) && Bitboard::home_row(!self.turn).contains(mv.to())
    }

    /// The same position with the board turned round and the colours swapped.
    #[must_use]
    pub const fn flipped(&self) -> Self {
        Self {
            ours: self.ours.flipped(),
            theirs: self.theirs.flipped(),
            kings: self.kings.flipped(),
            turn: match self.turn {
                Color::Red => Color::White,
                Color::White => Color::Red,
            },
        }
    }
}

#[doc(hidden)]
impl Position {
    /// A position from sets that the caller knows to be valid. [`Setup`](crate::Setup) checks.
    #[inline]
    pub fn from_sets(turn: Color, red: Bitboard, white: Bitboard, kings: Bitboard) -> Self {
        debug_assert!((red & white).is_empty() && (kings - red - white).is_empty());
        let (ours, theirs) = if turn == Color::Red { (red, white) } else { (white, red) };
        Self { ours, theirs, kings, turn }
    }

    /// The pieces of the side to move.
    #[inline]
    pub const fn ours(&self) -> Bitboard {
        self.ours
    }

    /// The pieces of the side that waits.
    #[inline]
    pub const fn theirs(&self) -> Bitboard {
        self.theirs
    }

    /// The kings of both sides.
    #[inline]
    pub const fn kings(&self) -> Bitboard {
        self.kings
    }

    /// One side's pieces.
    #[inline]
    pub fn side(&self, color: Color) -> Bitboard {
        if color == self.turn { self.ours } else { self.theirs }
    }

    /// One side's men.
    #[inline]
    pub fn men(&self, color: Color) -> Bitboard {
        self.side(color) - self.kings
    }

    /// The squares with a piece.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.ours | self.theirs
    }

    /// The squares with no piece.
    #[inline]
    pub fn empty(&self) -> Bitboard {
        Bitboard::ALL ^ self.occupied()
    }

    /// How many more pieces a side has than the other.
    #[inline]
    pub fn lead(&self, color: Color) -> i32 {
        self.piece_count(color) as i32 - self.piece_count(!color) as i32
    }

    /// The same pieces with the other side to move, to ask what it threatens.
    #[inline]
    #[must_use]
    pub fn passed(&self) -> Self {
        Self { ours: self.theirs, theirs: self.ours, kings: self.kings, turn: !self.turn }
    }

    /// Whether a move is a king's step, the only kind after which a position can come back.
    #[inline]
    pub const fn is_reversible(&self, mv: Move) -> bool {
        !mv.is_capture() & self.kings.contains(mv.from())
    }

    /// A well-mixed hash, the same on every platform.
    ///
    /// Two wide multiplications cost less than keeping a Zobrist key up to date.
    #[inline]
    pub const fn key(&self) -> u64 {
        const fn fold(value: u64, multiplier: u64) -> u64 {
            value.wrapping_mul(multiplier) ^ crate::high_product(value, multiplier)
        }
        let kings = self.kings.bits();
        let first = self.ours.bits() | kings << Square::BITS;
        let second = self.theirs.bits() | (kings >> 29) << 40 | (self.turn as u64) << 50;
        let mixed = fold(first ^ 0x243f_6a88_85a3_08d3, 0x9e37_79b9_7f4a_7c15);
        fold(mixed ^ second, 0xb7e1_5162_8aed_2a6b)
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::START
    }
}
