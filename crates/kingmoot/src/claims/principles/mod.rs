//! The rules of thumb, and where each applies.
//!
//! Squares are written from Red's side, and turned round for White.

mod exchanges;
mod freedom;
mod ground;

use kingmoot_rules::{Bitboard, Color, Move, Position};

pub use exchanges::{Exchange, MOST_FOR_OPPOSITION, holder_of_the_move};
pub use freedom::Cramp;

use crate::{Kind, Label, Point, Witness};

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

impl Principle {
    fn when(applies: bool, kind: Kind, squares: Bitboard) -> Option<Self> {
        applies.then_some(Self { kind, squares, detail: Detail::None })
    }

    /// The principle of a kind, if it applies to a legal move.
    pub fn find(kind: Kind, position: &Position, mv: Move) -> Option<Self> {
        applying(position, mv).into_iter().find(|principle| principle.kind == kind)
    }

    pub fn witness(&self) -> Witness {
        named(self.kind.into(), Vec::new(), Vec::new())
    }
}

fn named(label: Label, natural: Vec<Move>, wrong: Vec<Move>) -> Witness {
    let name = label.kind.name().split_once(':').map_or("", |(_, name)| name).into();
    Witness::claiming(label, Point::Principle { name, natural, wrong })
}

/// A move, with the board before and after it.
struct Scene {
    mv: Move,
    mover: Color,
    before: Position,
    after: Position,
}

impl Scene {
    /// Squares given from Red's side, as they are for the mover.
    fn squares(&self, numbers: &[u8]) -> Bitboard {
        Bitboard::of(numbers).relative_to(self.mover)
    }

    fn leaves(&self, numbers: &[u8]) -> bool {
        self.squares(numbers).contains(self.mv.from())
    }

    fn reaches(&self, numbers: &[u8]) -> bool {
        self.squares(numbers).contains(self.mv.to())
    }

    fn moves_a_man(&self) -> bool {
        !self.before.kings().contains(self.mv.from())
    }
}

type Rule = fn(&Scene) -> Option<Principle>;

/// Every principle that applies to a legal move, trusted or not.
pub fn applying(position: &Position, mv: Move) -> Vec<Principle> {
    let scene = Scene { mv, mover: position.turn(), before: *position, after: position.after(mv) };
    // Where pieces stand means little while some are about to be jumped.
    let rules = if scene.after.must_capture() {
        &[exchanges::RULES][..]
    } else {
        &[ground::RULES, freedom::RULES]
    };
    rules.iter().copied().flatten().filter_map(|rule| rule(&scene)).collect()
}

/// The reason that a move has if some of the opponent's natural replies go wrong.
pub fn narrow_path(natural: Vec<Move>, wrong: Vec<Move>) -> Option<Witness> {
    let percent = (100 * wrong.len()).checked_div(natural.len()).filter(|&percent| percent > 0)?;
    Some(named(Kind::NarrowPath.of(percent as u32), natural, wrong))
}
