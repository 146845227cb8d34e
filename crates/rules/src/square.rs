//! The 32 dark squares and the diagonals between them.

use crate::{Bitboard, Color};

/// One of the 32 dark squares, numbered 1 to 32 from Red's side.
// Holds the square's bit in a `Bitboard`, which sorts as the numbers do.
#[derive(
    Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, derive_more::Debug, derive_more::Display,
)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "number"))]
#[debug("{}", self.number())]
#[display("{}", self.number())]
pub struct Square(u8);

impl Square {
    /// The square with this number, from 1 to 32.
    #[inline]
    pub const fn new(number: u8) -> Option<Self> {
        if number >= 1 && number <= 32 { Some(Self(number - 1 + (number - 1) / 8)) } else { None }
    }

    /// The square at a row and column from 0 to 7, if it is a dark one.
    pub const fn at(row: u8, column: u8) -> Option<Self> {
        if row < 8 && column < 8 && (row + column) % 2 == 1 {
            Self::new(row * 4 + column / 2 + 1)
        } else {
            None
        }
    }

    /// Reads a number such as `7` or `07`, or a name such as `f6` (square 29 is `a1`).
    pub fn parse(text: &str) -> Option<Self> {
        match *text.as_bytes() {
            [file @ (b'a'..=b'h' | b'A'..=b'H'), rank @ b'1'..=b'8'] => {
                Self::at(b'8' - rank, file.to_ascii_lowercase() - b'a')
            }
            [b'0'..=b'9', ..] => Self::new(text.parse().ok()?),
            _ => None,
        }
    }

    /// Every square, from 1 to 32.
    pub fn all() -> impl Iterator<Item = Self> {
        Bitboard::ALL.into_iter()
    }

    /// The number from 1 to 32.
    #[inline]
    pub const fn number(self) -> u8 {
        self.0 - self.0 / 9 + 1
    }

    /// The row from 0 (squares 1-4) to 7 (squares 29-32).
    #[inline]
    pub const fn row(self) -> u8 {
        (self.number() - 1) / 4
    }

    /// The column from 0 (squares 5, 13, 21, 29) to 7 (squares 4, 12, 20, 28).
    #[inline]
    pub const fn column(self) -> u8 {
        (self.number() - 1) % 4 * 2 + (self.row() + 1) % 2
    }

    /// The square in the same place for the other side: 33 minus the number.
    #[inline]
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self(Self::BITS as u8 - 1 - self.0)
    }
}

#[doc(hidden)]
impl Square {
    /// One more than the highest [`Square::bit`].
    pub const BITS: usize = 35;

    #[inline]
    pub(crate) const fn from_bit(bit: u8) -> Self {
        Self(bit)
    }

    /// The square's bit in a [`Bitboard`], for indexing arrays of [`Square::BITS`] entries.
    #[inline]
    pub const fn bit(self) -> usize {
        self.0 as usize
    }

    /// This square for Red, its flip for White: geometry is written once, from Red's side.
    #[inline]
    #[must_use]
    pub const fn relative_to(self, color: Color) -> Self {
        match color {
            Color::Red => self,
            Color::White => self.flipped(),
        }
    }

    /// The neighbour in a direction, unless that is off the board.
    #[inline]
    pub fn step(self, direction: Direction) -> Option<Self> {
        Bitboard::from(self).step(direction).first()
    }

    /// The neighbour in a direction, which the caller knows to be on the board.
    #[inline]
    pub(crate) const fn offset(self, direction: Direction) -> Self {
        Self(self.0.wrapping_add_signed(direction.offset()))
    }
}

impl serde::Serialize for Square {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.number())
    }
}

impl<'de> serde::Deserialize<'de> for Square {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u8::deserialize(deserializer)?;
        Self::new(number)
            .ok_or_else(|| serde::de::Error::custom(format!("there is no square {number}")))
    }
}

/// A diagonal, in a diagram with square 1 at the top. Red's men move down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// From 15 to 10.
    UpLeft,
    /// From 15 to 11.
    UpRight,
    /// From 15 to 18.
    DownLeft,
    /// From 15 to 19.
    DownRight,
}

impl Direction {
    /// All four, in the order of the squares they lead to.
    pub const ALL: [Self; 4] = [Self::UpLeft, Self::UpRight, Self::DownLeft, Self::DownRight];

    /// The two directions in which a side's men move.
    #[inline]
    pub const fn forward(color: Color) -> [Self; 2] {
        match color {
            Color::Red => [Self::DownLeft, Self::DownRight],
            Color::White => [Self::UpLeft, Self::UpRight],
        }
    }

    /// The way back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    #[inline]
    pub(crate) const fn offset(self) -> i8 {
        [-5, -4, 4, 5][self as usize]
    }
}
