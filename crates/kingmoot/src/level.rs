//! Weaker opponents.

use std::fmt;

/// A strength from 1, which a child can beat, to 10.
///
/// A low level sees less far and knows less. It never plays a move at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

/// How much of the game a player takes in.
#[derive(Clone, Copy)]
pub(crate) struct Handicap {
    /// The deepest search. At 0 it does not look at the opponent's reply.
    pub depth: u32,
    pub nodes: u64,
    /// Whether it has the network's feel for a position, or only counts pieces.
    pub has_network: bool,
    /// Whether it has the endgame tables and the book.
    pub has_tables: bool,
}

impl Handicap {
    pub const NONE: Self =
        Self { depth: u32::MAX, nodes: u64::MAX, has_network: true, has_tables: true };
}

impl Level {
    /// The number of the highest.
    pub const MOST: u8 = 10;

    /// Whether it plays from the settings' book.
    #[doc(hidden)]
    pub fn has_book(self) -> bool {
        self.handicap().has_tables
    }

    /// The level with this number, from 1 to 10.
    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::MOST).contains(&number).then_some(Self(number))
    }

    /// Its number.
    pub fn number(self) -> u8 {
        self.0
    }

    pub(crate) fn handicap(self) -> Handicap {
        let fallible = Handicap { has_tables: false, ..Handicap::NONE };
        let counting = |depth| Handicap { depth, has_network: false, ..fallible };
        let to_depth = |depth| Handicap { depth, ..fallible };
        let to_nodes = |nodes| Handicap { nodes, ..fallible };
        match self.0 {
            1 => counting(0),
            2 => counting(1),
            3 => counting(2),
            4 => counting(4),
            5 => to_depth(2),
            6 => to_depth(4),
            7 => to_nodes(2_000),
            8 => to_nodes(10_000),
            9 => to_nodes(60_000),
            _ => Handicap { nodes: 600_000, ..Handicap::NONE },
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
