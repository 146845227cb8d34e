//! A position as the numbers that the network reads.

use kingmoot_rules::{Color, Position, Square};

/// The light squares have inputs too, though they are always 0.
const SQUARES: usize = 64;

/// What the network is told about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inputs {
    /// One input for each square, row by row from Red's side: +1 for a White piece, −1 for a Red
    /// one and 0 if it is empty. A king looks like a man.
    Board,
    /// Those 64, then 64 more for the kings alone, then +1 or −1 for White or Red to move.
    WithKings,
}

impl Inputs {
    /// How many inputs there are.
    pub const fn count(self) -> usize {
        match self {
            Self::Board => SQUARES,
            Self::WithKings => 2 * SQUARES + 1,
        }
    }

    /// Every input, in order.
    pub fn of(self, position: &Position) -> Vec<f32> {
        let mut inputs = vec![0.0; self.count()];
        self.for_each_active(position, |index, input| inputs[index] = input);
        inputs
    }

    /// Visits each input that is not 0. The others add nothing to a sum or to a gradient.
    #[inline(always)]
    pub(super) fn for_each_active(self, position: &Position, mut visit: impl FnMut(usize, f32)) {
        let index = |square: Square| usize::from(8 * square.row() + square.column());
        for color in [Color::Red, Color::White] {
            for square in position.side(color) {
                visit(index(square), sign(color));
            }
            if self == Self::WithKings {
                for square in position.side(color) & position.kings() {
                    visit(SQUARES + index(square), sign(color));
                }
            }
        }
        if self == Self::WithKings {
            visit(2 * SQUARES, sign(position.turn()));
        }
    }
}

/// Inputs and values alike count up for White.
pub(crate) fn sign(color: Color) -> f32 {
    match color {
        Color::Red => -1.0,
        Color::White => 1.0,
    }
}
