//! A move, with its whole route.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::notation::read_squares;
use crate::text::serde_as_text;
use crate::{Bitboard, Direction, MoveError, Square};

/// A piece can reach only nine of the squares on which another can be jumped.
const MOST_JUMPS: u32 = 9;

/// A step or a whole chain of jumps. Two routes between the same squares are two moves.
///
/// It prints every square visited (`9-13`, `11x18x27`), and sorts by those squares' numbers.
/// Parsing with [`FromStr`] needs that full form and does not check legality:
/// [`Position::parse_move`](crate::Position::parse_move) reads moves as people write them.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string"))]
#[debug("{}", self)]
#[repr(align(8))]
pub struct Move {
    /// Only inner squares can be jumped, and their bits all fit here.
    captured: u32,
    /// Two bits for the direction of each jump. A ninth is implied by `to`.
    route: u16,
    from: Square,
    to: Square,
}

impl Move {
    /// A move to a neighbouring square, which the caller knows to be one.
    #[doc(hidden)]
    #[inline]
    pub const fn step(from: Square, to: Square) -> Self {
        Self { captured: 0, route: 0, from, to }
    }

    /// This chain, one jump longer.
    #[inline]
    pub(crate) fn then_jump(self, direction: Direction, jumps_so_far: u32) -> Self {
        let over = self.to.offset(direction);
        Self {
            captured: self.captured | 1 << over.bit(),
            route: self.route | ((direction as u32) << (2 * jumps_so_far)) as u16,
            from: self.from,
            to: over.offset(direction),
        }
    }

    /// The move that visits exactly these squares, if a king could make it on some board.
    #[doc(hidden)]
    pub fn from_path(path: &[Square]) -> Option<Self> {
        let (&from, rest @ [second, ..]) = path.split_first()? else { return None };
        if rest.len() == 1 && Direction::ALL.iter().any(|&way| from.step(way) == Some(*second)) {
            return Some(Self::step(from, *second));
        }
        rest.iter().try_fold(Self::step(from, from), |chain, &landing| {
            let direction = Direction::ALL.into_iter().find(|&way| {
                chain.to.step(way).is_some_and(|over| {
                    over.step(way) == Some(landing) && !chain.captured_set().contains(over)
                })
            })?;
            Some(chain.then_jump(direction, chain.captures()))
        })
    }

    /// The square that the piece leaves.
    #[inline]
    pub const fn from(self) -> Square {
        self.from
    }

    /// The square on which it ends.
    #[inline]
    pub const fn to(self) -> Square {
        self.to
    }

    /// Whether it jumps.
    #[inline]
    pub const fn is_capture(self) -> bool {
        self.captured != 0
    }

    /// How many pieces it takes.
    #[inline]
    pub const fn captures(self) -> u32 {
        self.captured.count_ones()
    }

    /// The squares of the pieces taken, lowest first.
    pub fn captured(self) -> impl Iterator<Item = Square> {
        self.captured_set().into_iter()
    }

    #[doc(hidden)]
    #[inline]
    pub const fn captured_set(self) -> Bitboard {
        Bitboard::from_bits(self.captured as u64)
    }

    /// Every square visited, from the first to the last.
    pub fn path(self) -> impl Iterator<Item = Square> {
        debug_assert!(self.captures() <= MOST_JUMPS);
        let between = (0..self.captures().saturating_sub(1)).scan(self.from, move |at, jump| {
            let direction = Direction::ALL[usize::from(self.route >> (2 * jump) & 3)];
            *at = at.offset(direction).offset(direction);
            Some(*at)
        });
        [self.from].into_iter().chain(between).chain([self.to])
    }
}

impl Ord for Move {
    fn cmp(&self, other: &Self) -> Ordering {
        self.from.cmp(&other.from).then_with(|| self.path().cmp(other.path()))
    }
}

impl PartialOrd for Move {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let squares: Vec<String> = self.path().map(|square| square.to_string()).collect();
        f.pad(&squares.join(if self.is_capture() { "x" } else { "-" }))
    }
}

impl FromStr for Move {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        read_squares(text)
            .and_then(|path| Self::from_path(&path))
            .ok_or_else(|| MoveError::Unreadable { text: text.into(), legal: Vec::new() })
    }
}

serde_as_text!(Move);
