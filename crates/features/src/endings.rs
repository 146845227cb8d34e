//! The endings that players know by name.
//!
//! Each is written with Red as the side that presses, and is also tried with the colours changed.

use kingmoot_rules::{Bitboard, Color, Position};
use serde::{Deserialize, Serialize};

pub const DOUBLE_CORNERS: [Bitboard; 2] = [Bitboard::of(&[1, 5]), Bitboard::of(&[28, 32])];
/// With more pieces than this, a bridge is only a back row.
const MOST_FOR_BRIDGE: u32 = 10;
/// With more pieces than this the opposition hardly matters.
pub const MOST_FOR_OPPOSITION: u32 = 8;

/// An ending that players know by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum KnownEnding {
    /// Two pieces against a king in the double corner and a man that is held on the side.
    FirstPosition,
    /// Three pieces each, with two men of the defender's held on opposite sides.
    SecondPosition,
    /// Two kings and a man on the side of their own double corner, against two kings.
    ThirdPosition,
    /// Three kings and a man, against two kings and the man that blocks it.
    FourthPosition,
    /// Two kings hold two kings and a man, by keeping that man on the side.
    PaynesDraw,
    /// Two kings against one.
    TwoAgainstOne,
    /// Three kings against two.
    ThreeAgainstTwo,
    /// Two men guard the king row, and an enemy man stands in front of them.
    Bridge,
    /// Few and equal pieces, where it matters who has the opposition.
    TheMove,
}

/// The pieces of one position, by side and role.
struct Forces {
    men: Bitboard,
    kings: Bitboard,
    defending_men: Bitboard,
    defending_kings: Bitboard,
}

impl Forces {
    fn of(position: &Position, attacker: Color) -> Self {
        let men = |side| position.men(side).relative_to(attacker);
        let kings = |side| (position.side(side) & position.kings()).relative_to(attacker);
        Self {
            men: men(attacker),
            kings: kings(attacker),
            defending_men: men(!attacker),
            defending_kings: kings(!attacker),
        }
    }

    /// The attacker's men and kings, then the defender's.
    fn counts(&self) -> [u32; 4] {
        [self.men, self.kings, self.defending_men, self.defending_kings].map(Bitboard::count)
    }

    fn name(&self) -> Option<KnownEnding> {
        let within = |pieces: Bitboard, squares: &[u8]| (pieces - Bitboard::of(squares)).is_empty();
        let on = |pieces: Bitboard, squares: &[u8]| (Bitboard::of(squares) - pieces).is_empty();
        let Self { men, kings, defending_men, defending_kings } = *self;
        Some(match self.counts() {
            [0, 2, 0, 1] => KnownEnding::TwoAgainstOne,
            [0, 3, 0, 2] => KnownEnding::ThreeAgainstTwo,
            [0, 2, 1, 1] | [1, 1, 1, 1]
                if within(defending_men, &[13, 17, 21, 25, 29, 30])
                    && within(defending_kings, &[1, 5, 6, 9]) =>
            {
                KnownEnding::FirstPosition
            }
            [_, 1..=2, 2, 1]
                if (men | kings).count() == 3 && on(defending_men, &[12, 13]) && on(men, &[3]) =>
            {
                KnownEnding::SecondPosition
            }
            [1, 2, 0, 2] if on(men, &[5]) => KnownEnding::ThirdPosition,
            [1, 2, 0, 2] if on(men, &[13]) && on(defending_kings, &[22]) => KnownEnding::PaynesDraw,
            [1, 3, 1, 2] if on(men, &[21]) && on(defending_men, &[30]) => {
                KnownEnding::FourthPosition
            }
            _ if on(defending_men, &[30, 32]) && on(men, &[23]) => KnownEnding::Bridge,
            _ => return None,
        })
    }
}

/// The ending on the board and the side that presses in it, by its pieces alone.
pub fn pattern(position: &Position) -> Option<(KnownEnding, Color)> {
    let pieces = position.occupied().count();
    if pieces > MOST_FOR_BRIDGE || position.must_capture() {
        return None;
    }
    let sides = [position.turn(), !position.turn()];
    let named = sides.into_iter().find_map(|side| Some((Forces::of(position, side).name()?, side)));
    let is_even = position.lead(Color::Red) == 0 && pieces <= MOST_FOR_OPPOSITION / 2;
    named.or(is_even.then(|| (KnownEnding::TheMove, holder_of_the_move(position))))
}

/// Who has the move, with equal pieces: the side to play, if the four files that start from its
/// back row hold an odd number of pieces.
pub fn holder_of_the_move(position: &Position) -> Color {
    let system = Bitboard::of(&[1, 2, 3, 4, 9, 10, 11, 12, 17, 18, 19, 20, 25, 26, 27, 28]);
    let is_odd = (system.relative_to(position.turn()) & position.occupied()).count() % 2 == 1;
    if is_odd { position.turn() } else { !position.turn() }
}

/// Whether it is the book position of Payne's Draw, with the stronger side to move.
pub fn is_paynes_draw(position: &Position) -> bool {
    let Forces { men, kings, defending_men, defending_kings } =
        Forces::of(position, position.turn());
    (men, kings, defending_men) == (Bitboard::of(&[13]), Bitboard::of(&[14, 15]), Bitboard::EMPTY)
        && [Bitboard::of(&[22, 23]), Bitboard::of(&[22, 30])].contains(&defending_kings)
}
