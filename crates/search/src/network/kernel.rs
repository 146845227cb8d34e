//! The network's arithmetic, on vectors.

#![allow(clippy::needless_range_loop, reason = "`zip` is not inlined across instruction sets")]

use fearless_simd::{Simd, i16x32, i32x16, prelude::*};

use super::{HIDDEN, HIDDEN_ONE, Row};

const LANES: usize = 32;
/// This many vectors are worked on at a time, so that they stay in registers.
const TILE: usize = if cfg!(target_family = "wasm") { 2 } else { 4 };

/// Makes `sums` the row `start`, less some rows and plus others, and weighs the result.
///
/// Each unit is clipped, squared and weighted. Weighting before the second factor keeps it in 16 bits.
#[inline(always)]
pub fn update<S: Simd>(
    simd: S,
    (sums, start): (&mut Row, &Row),
    [less, plus]: [&[&Row]; 2],
    weights: &Row,
) -> i32x16<S> {
    let mut total = i32x16::splat(simd, 0);
    for first in (0..HIDDEN / LANES).step_by(TILE) {
        let mut tile = [i16x32::splat(simd, 0); TILE];
        for vector in 0..TILE {
            tile[vector] = lanes(simd, start, first + vector);
        }
        for row in less {
            for vector in 0..TILE {
                tile[vector] -= lanes(simd, row, first + vector);
            }
        }
        for row in plus {
            for vector in 0..TILE {
                tile[vector] += lanes(simd, row, first + vector);
            }
        }
        for vector in 0..TILE {
            tile[vector].store_array(&mut sums.0.as_chunks_mut().0[first + vector]);
            let unit = tile[vector].max(0).min(HIDDEN_ONE);
            total +=
                simd.pairwise_dot_product_i16x32(unit * lanes(simd, weights, first + vector), unit);
        }
    }
    total
}

#[inline(always)]
fn lanes<S: Simd>(simd: S, row: &Row, vector: usize) -> i16x32<S> {
    i16x32::load_array_ref(simd, &row.0.as_chunks().0[vector])
}
