//! A rule of thumb that applies to a move, and what the rules look at.

use kingmoot_rules::{Bitboard, Color, Move, Position, Square};

use crate::witness::{Kind, Label, Point, Witness};

/// A rule of thumb that applies to a move.
pub struct Principle {
    pub kind: Kind,
    /// The squares that it is about, besides the one that the move reaches.
    pub squares: Bitboard,
    pub detail: Detail,
}

/// What there is to say of a principle beyond its squares.
pub enum Detail {
    None,
    Cramp(Cramp),
    SafeMoves { had: u32, has: u32 },
    Exchange(Exchange),
}

/// One man on a post, and the enemy men that it holds in a corner.
#[derive(Clone, Copy)]
pub struct Cramp {
    pub post: Square,
    pub held: Bitboard,
    pub corner: &'static str,
}

/// The captures that a quiet move offers, which come out even.
pub struct Exchange {
    pub captures: Vec<Move>,
    pub end: Position,
    /// How many more rows they leave the mover ahead in development.
    pub tempi: i32,
}

impl Principle {
    pub(super) fn when(applies: bool, kind: Kind, squares: Bitboard) -> Option<Self> {
        applies.then_some(Self { kind, squares, detail: Detail::None })
    }

    pub fn witness(&self) -> Witness {
        named(self.kind.into(), Vec::new(), Vec::new())
    }
}

pub(super) fn named(label: Label, natural: Vec<Move>, wrong: Vec<Move>) -> Witness {
    let name = label.kind.name().split_once(':').map_or("", |(_, name)| name).into();
    Witness::claiming(label, Point::Principle { name, natural, wrong })
}

/// A move, with the board before and after it.
pub(super) struct Scene {
    pub mv: Move,
    pub mover: Color,
    pub before: Position,
    pub after: Position,
}

impl Scene {
    /// Squares given from Red's side, as they are for the mover.
    pub fn squares(&self, numbers: &[u8]) -> Bitboard {
        Bitboard::of(numbers).relative_to(self.mover)
    }

    pub fn leaves(&self, numbers: &[u8]) -> bool {
        self.squares(numbers).contains(self.mv.from())
    }

    pub fn reaches(&self, numbers: &[u8]) -> bool {
        self.squares(numbers).contains(self.mv.to())
    }

    pub fn moves_a_man(&self) -> bool {
        !self.before.kings().contains(self.mv.from())
    }
}

pub(super) type Rule = fn(&Scene) -> Option<Principle>;
