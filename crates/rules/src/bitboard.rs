//! Sets of squares.

use std::fmt;
use std::ops::Sub;

use derive_more::{BitAnd, BitOr, BitOrAssign, BitXor};

use crate::{Color, Direction, Square};

/// A set of squares.
///
/// A spare bit follows every eight squares. That makes each diagonal one shift, by four or five,
/// on every row, and a step over the edge lands on a spare bit.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, BitAnd, BitOr, BitOrAssign, BitXor)]
pub struct Bitboard(u64);

impl Bitboard {
    /// No square.
    pub const EMPTY: Self = Self(0);
    /// Every square.
    pub const ALL: Self = Self::from_packed(u32::MAX);

    /// The squares with these numbers.
    ///
    /// # Panics
    /// If a number is not from 1 to 32. It is meant for constants.
    pub const fn of(mut numbers: &[u8]) -> Self {
        let mut packed = 0;
        while let [number, rest @ ..] = numbers {
            packed |= 1 << (*number - 1);
            numbers = rest;
        }
        Self::from_packed(packed)
    }

    /// Reads the stored form, in which bit `n - 1` is square `n`.
    #[inline]
    pub const fn from_packed(packed: u32) -> Self {
        let bits = packed as u64;
        Self(bits & 0xff | (bits & 0xff00) << 1 | (bits & 0xff_0000) << 2 | (bits >> 24) << 27)
    }

    /// The stored form, in which bit `n - 1` is square `n`.
    #[inline]
    pub const fn packed(self) -> u32 {
        let bits = self.0;
        (bits & 0xff | bits >> 1 & 0xff00 | bits >> 2 & 0xff_0000 | (bits >> 27) << 24) as u32
    }

    #[inline]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// Each square at its [`Square::bit`].
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The row on which a side starts furthest back, and where the other side crowns.
    #[inline]
    pub const fn home_row(color: Color) -> Self {
        match color {
            Color::Red => Self::from_packed(0xf),
            Color::White => Self::from_packed(0xf << 28),
        }
    }

    /// Whether the set has no square.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set has a square.
    #[inline]
    pub const fn any(self) -> bool {
        self.0 != 0
    }

    /// How many squares the set has.
    #[inline]
    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether the set has this square.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.bit() & 1 != 0
    }

    /// The lowest square.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        if self.any() { Some(Square::from_bit(self.0.trailing_zeros() as u8)) } else { None }
    }

    /// Every square moved one step; those that would leave the board are dropped.
    #[inline]
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        Self(self.shift(direction).0 & Self::ALL.0)
    }

    /// A step that may leave spare bits set, for callers that mask the result anyway.
    #[inline]
    pub(crate) const fn shift(self, direction: Direction) -> Self {
        let offset = direction.offset();
        Self(if offset > 0 { self.0 << offset } else { self.0 >> -offset })
    }

    /// The set as the other side sees it: each square `n` becomes `33 - n`.
    #[inline]
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self(self.0.reverse_bits() >> (64 - Square::BITS))
    }

    /// This set for Red, its flip for White.
    #[inline]
    #[must_use]
    pub const fn relative_to(self, color: Color) -> Self {
        match color {
            Color::Red => self,
            Color::White => self.flipped(),
        }
    }
}

impl From<Square> for Bitboard {
    #[inline]
    fn from(square: Square) -> Self {
        Self(1 << square.bit())
    }
}

impl Sub for Bitboard {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The squares of a [`Bitboard`], lowest first.
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.into())
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}
