//! The hidden layer, brought up to date from an earlier position's.

#![allow(clippy::needless_range_loop, reason = "`zip` is not inlined across instruction sets")]

use fearless_simd::{Simd, i16x32, i32x16, prelude::*};
use kingmoot_rules::{Bitboard, Color, Position, Square};

use super::{HIDDEN, HIDDEN_ONE, Network, OUTPUT_ONE, Row, material, phase};
use crate::Score;

const LANES: usize = 32;
const VECTORS: usize = HIDDEN / LANES;
const SUM_PER_POINT: i32 = (HIDDEN_ONE as i32).pow(2) * OUTPUT_ONE as i32 / Score::MAN;

/// The hidden sums of both views, with the pieces that they stand for.
///
/// An update takes the difference between two boards, not a move. So the search may skip any
/// number of positions, as it does through every capture, and pays only for those it evaluates.
#[derive(Clone)]
pub(crate) struct Accumulator {
    views: [Row; 2],
    board: Board,
}

#[derive(Clone, Copy, Default)]
struct Board {
    white: Bitboard,
    occupied: Bitboard,
    kings: Bitboard,
}

impl Board {
    /// The input row of the piece on a square, as one side sees it.
    #[inline(always)]
    fn row<'a>(&self, network: &'a Network, square: Square, view: Color) -> &'a Row {
        let enemy = self.white.contains(square) != (view == Color::White);
        let kind = 2 * usize::from(enemy) + usize::from(self.kings.contains(square));
        &network.0.input[kind][square.relative_to(view).bit()]
    }
}

impl Accumulator {
    pub fn empty(network: &Network) -> Self {
        Self { views: [network.0.input_bias; 2], board: Board::default() }
    }

    /// Becomes the accumulator of `position`, starting from `earlier`, and returns its value.
    #[inline(always)]
    pub fn evaluate<S: Simd>(
        &mut self,
        simd: S,
        network: &Network,
        earlier: &Self,
        position: &Position,
    ) -> Score {
        let old = earlier.board;
        let new = Board {
            white: position.side(Color::White),
            occupied: position.occupied(),
            kings: position.kings(),
        };
        let changed =
            (old.white ^ new.white) | (old.occupied ^ new.occupied) | (old.kings ^ new.kings);
        self.board = new;

        let [mut red, mut white] = [load(simd, &earlier.views[0]), load(simd, &earlier.views[1])];
        for square in changed & old.occupied {
            subtract(simd, &mut red, old.row(network, square, Color::Red));
            subtract(simd, &mut white, old.row(network, square, Color::White));
        }
        for square in changed & new.occupied {
            add(simd, &mut red, new.row(network, square, Color::Red));
            add(simd, &mut white, new.row(network, square, Color::White));
        }
        store(&red, &mut self.views[0]);
        store(&white, &mut self.views[1]);

        let phase = phase(new.occupied.count());
        let (output, mover) = (&network.0.output[phase], position.turn() as usize);
        let sum = weigh(simd, &red, &output[mover]) + weigh(simd, &white, &output[1 - mover]);
        let correction = sum.reduce_sum() / SUM_PER_POINT + i32::from(network.0.output_bias[phase]);
        (material(position) + correction).clamp(-Score::MOST_ESTIMATED, Score::MOST_ESTIMATED)
    }
}

type View<S> = [i16x32<S>; VECTORS];

#[inline(always)]
fn lanes<S: Simd>(simd: S, row: &Row, vector: usize) -> i16x32<S> {
    i16x32::load_array_ref(simd, &row.0.as_chunks().0[vector])
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &Row) -> View<S> {
    let mut view = [i16x32::splat(simd, 0); VECTORS];
    add(simd, &mut view, row);
    view
}

#[inline(always)]
fn store<S: Simd>(view: &View<S>, row: &mut Row) {
    for vector in 0..VECTORS {
        view[vector].store_array(&mut row.0.as_chunks_mut().0[vector]);
    }
}

#[inline(always)]
fn add<S: Simd>(simd: S, view: &mut View<S>, row: &Row) {
    for vector in 0..VECTORS {
        view[vector] += lanes(simd, row, vector);
    }
}

#[inline(always)]
fn subtract<S: Simd>(simd: S, view: &mut View<S>, row: &Row) {
    for vector in 0..VECTORS {
        view[vector] -= lanes(simd, row, vector);
    }
}

/// Each unit clipped, squared and weighted. Weighting before the second factor keeps it in 16 bits.
#[inline(always)]
fn weigh<S: Simd>(simd: S, view: &View<S>, row: &Row) -> i32x16<S> {
    let mut sum = i32x16::splat(simd, 0);
    for vector in 0..VECTORS {
        let unit = view[vector].max(0).min(HIDDEN_ONE);
        sum += simd.pairwise_dot_product_i16x32(unit * lanes(simd, row, vector), unit);
    }
    sum
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    /// The definition, one number at a time.
    fn by_definition(network: &Network, position: &Position) -> Score {
        let phase = phase(position.occupied().count());
        let mut sum = 0;
        for (view, output) in
            [position.turn(), !position.turn()].iter().zip(&network.0.output[phase])
        {
            for unit in 0..HIDDEN {
                let mut value = i32::from(network.0.input_bias.0[unit]);
                for square in position.occupied() {
                    let piece = position.piece_at(square).unwrap();
                    let kind = 2 * usize::from(piece.color != *view) + piece.role as usize;
                    value +=
                        i32::from(network.0.input[kind][square.relative_to(*view).bit()].0[unit]);
                }
                sum += value.clamp(0, HIDDEN_ONE.into()).pow(2) * i32::from(output.0[unit]);
            }
        }
        material(position) + sum / SUM_PER_POINT + i32::from(network.0.output_bias[phase])
    }

    fn levels() -> Vec<Level> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let lesser = [
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_sse2().map(Level::Sse2),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let lesser: [Option<Level>; 0] = [];
        lesser.into_iter().flatten().chain([best]).collect()
    }

    #[test]
    fn updates_match_the_definition_on_every_instruction_set() {
        let network = Network::embedded();
        for level in levels() {
            let (mut earlier, mut later) =
                (Accumulator::empty(&network), Accumulator::empty(&network));
            let mut position = Position::START;
            for ply in 0..3000 {
                let moves = position.legal_moves();
                position = match moves.len() {
                    0 => Position::START,
                    count => position.after(moves[(position.key() as usize ^ ply) % count]),
                };
                let value =
                    dispatch!(level, simd => later.evaluate(simd, &network, &earlier, &position));
                assert_eq!(value, by_definition(&network, &position), "{position} on {level:?}");
                assert_eq!(value, network.evaluate(&position.flipped()), "{position}");
                if ply % 3 != 0 {
                    std::mem::swap(&mut earlier, &mut later);
                }
            }
        }
    }
}
