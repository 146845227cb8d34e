//! The engine's positional reasons, in the players' words.
//!
//! Squares are written from Red's side, and turned round for White.

mod exchanges;
mod freedom;
mod ground;

use kingmoot_rules::{Bitboard, Color, Move, Position, list};

use crate::{Kind, Witness, words};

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

    fn say(&self, kind: Kind, squares: Bitboard, predicate: &str) -> Option<Witness> {
        Some(Witness::judgement(kind, self.mv, predicate).on(squares | self.mv.to().into()))
    }
}

/// Every positional reason that applies to a legal move, trusted or not.
pub(crate) fn positional(position: &Position, mv: Move) -> Vec<Witness> {
    let scene = Scene { mv, mover: position.turn(), before: *position, after: position.after(mv) };
    // Where pieces stand means little while some are about to be jumped.
    let rules = if scene.after.must_capture() {
        &[exchanges::RULES][..]
    } else {
        &[ground::RULES, freedom::RULES]
    };
    rules.iter().copied().flatten().filter_map(|rule| rule(&scene)).collect()
}

type Rule = fn(&Scene) -> Option<Witness>;

/// The reason that a move has if some of the opponent's plausible replies lose.
pub(crate) fn narrow_path(
    mv: Move,
    opponent: Color,
    plausible: &[Move],
    losing: &[Move],
) -> Option<Witness> {
    let percent =
        (100 * losing.len()).checked_div(plausible.len()).filter(|&percent| percent > 0)?;
    let traps = list(losing, "and");
    let predicate = match (plausible.len() as u32, losing.len()) {
        (1, _) => format!(
            "sets a trap: the search judges that {opponent}'s natural reply, {traps}, loses"
        ),
        (count, lost) => format!(
            "leaves {opponent} a narrow path: of {} natural replies, the search judges that {traps} {}",
            words::number(count),
            if lost == 1 { "loses" } else { "lose" },
        ),
    };
    let squares = losing.iter().flat_map(|reply| reply.path()).chain([mv.to()]);
    Some(Witness::judgement(Kind::NarrowPath.of(percent as u32), mv, &predicate).on(squares))
}
