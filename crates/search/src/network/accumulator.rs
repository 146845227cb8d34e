//! The hidden layer, brought up to date from an earlier position's.

use arrayvec::ArrayVec;
use fearless_simd::{Simd, i32x16, prelude::*};
use kingmoot_rules::{Bitboard, Color, Position, Square};

use super::{
    HIDDEN_ONE, INPUT_BIAS, Network, OUTPUT, OUTPUT_ONE, ROWS, Row, head, kernel, material, stage,
};
use crate::Score;

/// Each lane of the output's sum gives up these bits, so that their total fits in 32.
const SPARED_BITS: u32 = 4;
const SUM_PER_POINT: i32 =
    ((HIDDEN_ONE as i32).pow(2) * OUTPUT_ONE as i32 / Score::MAN) >> SPARED_BITS;

/// The sums of Red's view and White's, with the pieces that they stand for.
///
/// An update takes the difference between two boards, not a move, so any accumulator of the same
/// stage will do to start from.
#[derive(Clone)]
pub struct Accumulator {
    views: [Row; 2],
    board: Board,
}

#[derive(Clone, Copy, Default)]
pub struct Board {
    red: Bitboard,
    white: Bitboard,
    kings: Bitboard,
}

impl Accumulator {
    pub fn empty(network: &Network, stage: usize) -> Self {
        Self { views: [network.stages[stage][INPUT_BIAS]; 2], board: Board::default() }
    }

    /// Becomes the accumulator of a position, starting from another, and returns its value.
    #[inline(always)]
    pub fn evaluate<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        start: &Self,
        position: &Position,
    ) -> Score {
        let (old, new) = (start.board, Board::of(position));
        let changed = (old.red ^ new.red) | (old.white ^ new.white) | (old.kings ^ new.kings);
        self.board = new;

        let (stage, head) = (stage(position.occupied().count()), head(position));
        let rows = &network.stages[stage];
        let [mut less, mut plus] = [const { [const { ArrayVec::new_const() }; 2] }; 2];
        old.list_rows(rows, changed, &mut less);
        new.list_rows(rows, changed, &mut plus);
        let mut sum = i32x16::splat(simd, 0);
        for view in 0..2 {
            let weights = &rows[OUTPUT + 2 * head + (view ^ position.turn() as usize)];
            let sums = (&mut self.views[view], &start.views[view]);
            sum += kernel::update(simd, sums, [&less[view], &plus[view]], weights);
        }
        let correction = (sum >> SPARED_BITS).reduce_sum() / SUM_PER_POINT
            + i32::from(network.output_bias[stage][head]);
        (material(position) + correction).clamp(-Score::MOST_ESTIMATED, Score::MOST_ESTIMATED)
    }
}

impl Board {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        Self {
            red: position.side(Color::Red),
            white: position.side(Color::White),
            kings: position.kings(),
        }
    }

    /// About how many rows an update from one to the other takes.
    #[inline(always)]
    pub fn distance(&self, other: &Self) -> u32 {
        (self.red ^ other.red).count() + (self.white ^ other.white).count()
    }

    /// Lists the input rows of the pieces on some squares, in Red's view and in White's.
    #[inline(always)]
    fn list_rows<'a>(
        &self,
        rows: &'a [Row; ROWS],
        squares: Bitboard,
        lists: &mut [ArrayVec<&'a Row, 32>; 2],
    ) {
        for square in squares & (self.red | self.white) {
            for view in [Color::Red, Color::White] {
                let enemy = self.white.contains(square) != (view == Color::White);
                let kind = 2 * usize::from(enemy) + usize::from(self.kings.contains(square));
                let row = kind * Square::BITS + square.relative_to(view).bit();
                lists[view as usize].push(&rows[row]);
            }
        }
    }
}
