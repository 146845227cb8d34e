//! Sorts a whole row of cells at once, into those with no position, a capture, or neither.

use kingmoot_rules::{Color, Direction, Square};

use super::matrix::Matrix;
use crate::placement::Placement;

/// For each square, the columns in which the other side has a piece on it.
pub struct Occupancy {
    by_square: Matrix,
    columns: usize,
}

impl Occupancy {
    pub fn of(theirs: &[Placement]) -> Self {
        let mut by_square = Matrix::zeros(32, theirs.len());
        for (column, placement) in theirs.iter().enumerate() {
            for square in placement.squares(Color::White) {
                by_square.row_mut(usize::from(square.number() - 1))[column / 64] |=
                    1 << (column % 64);
            }
        }
        Self { by_square, columns: theirs.len() }
    }

    /// Marks the columns that hold no position, and those in which we must capture.
    pub fn sort(&self, ours: Placement, void: &mut [u64], captures: &mut [u64]) {
        let (pieces, kings) = (ours.squares(Color::Red), ours.king_squares(Color::Red));
        let on = |square: Square| self.by_square.row(usize::from(square.number() - 1));
        for from in pieces {
            void.iter_mut().zip(on(from)).for_each(|(void, taken)| *void |= taken);
            for way in Direction::ALL {
                if let Some(over) =
                    from.step(way).filter(|&over| over > from || kings.contains(from))
                    && let Some(to) = over.step(way).filter(|&to| !pieces.contains(to))
                {
                    let jumps = on(over).iter().zip(on(to)).map(|(prey, taken)| prey & !taken);
                    captures.iter_mut().zip(jumps).for_each(|(captures, jump)| *captures |= jump);
                }
            }
        }
        captures.iter_mut().zip(void).for_each(|(captures, void)| *captures &= !*void);
    }

    /// Turns the captures into the other columns that hold a position.
    pub fn invert(&self, captures: &mut [u64], void: &[u64]) {
        captures.iter_mut().zip(void).for_each(|(captures, void)| *captures = !(*captures | void));
        if let Some(last) = captures.last_mut() {
            *last &= u64::MAX >> (self.columns.wrapping_neg() % 64);
        }
    }
}
