//! A matrix of bits, in strips of 512 columns.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

use rayon::prelude::*;

use super::vectorized;
use crate::slice::PAGE_SIDE;

pub const LINE_WORDS: usize = PAGE_SIDE / 64;

/// One row of a strip. It is not aligned to a cache line, since glibc reuses aligned blocks badly.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Line(pub [u64; LINE_WORDS]);

impl Line {
    pub const EMPTY: Self = Self([0; _]);
    pub const FULL: Self = Self([u64::MAX; _]);

    /// One bit of the symbols of 512 cells.
    #[inline(always)]
    pub fn of_bit<const BITS: usize>(words: &[[u64; BITS]; LINE_WORDS], bit: usize) -> Self {
        let mut line = Self::EMPTY;
        (0..LINE_WORDS).for_each(|at| line.0[at] = words[at][bit]);
        line
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) != 0
    }

    #[inline(always)]
    pub fn count(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    #[inline(always)]
    pub fn has(&self, column: usize) -> bool {
        self.0[column / 64] >> (column % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, column: usize) {
        self.0[column / 64] |= 1 << (column % 64);
    }
}

macro_rules! line_operator {
    ($operator:ident, $method:ident) => {
        impl $operator for Line {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for word in 0..LINE_WORDS {
                    self.0[word] = self.0[word].$method(other.0[word]);
                }
                self
            }
        }
    };
}

line_operator!(BitAnd, bitand);
line_operator!(BitOr, bitor);
line_operator!(BitXor, bitxor);

impl BitOrAssign for Line {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Not for Line {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::FULL
    }
}

/// The places of the bits that are set.
#[inline(always)]
pub fn for_each_one(words: &[u64], mut visit: impl FnMut(usize)) {
    for (number, &word) in words.iter().enumerate() {
        let mut rest = word;
        while rest != 0 {
            visit(64 * number + rest.trailing_zeros() as usize);
            rest &= rest - 1;
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Plane {
    /// A step changes only the row, so each strip can be worked on alone.
    pub strips: Vec<Vec<Line>>,
}

impl Plane {
    pub fn empty(rows: usize, columns: usize) -> Self {
        let strips = (0..columns.div_ceil(PAGE_SIDE)).into_par_iter();
        Self { strips: strips.map(|_| vec![Line::EMPTY; rows]).collect() }
    }

    pub fn bytes(&self) -> u64 {
        self.strips.iter().map(|strip| size_of_val(&strip[..]) as u64).sum()
    }

    /// Each band of 512 rows, as its part of each strip.
    pub fn bands_mut(&mut self) -> Vec<Vec<&mut [Line]>> {
        let bands = self.strips[0].len().div_ceil(PAGE_SIDE);
        let mut parts: Vec<_> = self.strips.iter_mut().map(|s| s.chunks_mut(PAGE_SIDE)).collect();
        (0..bands).map(|_| parts.iter_mut().filter_map(Iterator::next).collect()).collect()
    }

    /// One strip of the transpose of a plane with this many columns.
    #[inline(always)]
    pub fn transposed_strip(&self, band: usize, columns: usize) -> Vec<Line> {
        let mut result = vec![Line::EMPTY; columns];
        for (strip, target) in self.strips.iter().zip(result.chunks_mut(PAGE_SIDE)) {
            for (word, rows) in strip[band * PAGE_SIDE..].chunks(64).take(LINE_WORDS).enumerate() {
                add_transposed(&mut block_of(rows), target, word);
            }
        }
        result
    }

    pub fn transposed(&self, columns: usize) -> Self {
        let bands = (0..self.strips[0].len().div_ceil(PAGE_SIDE)).into_par_iter();
        let strip = |band| vectorized!(self.transposed_strip(band, columns));
        Self { strips: bands.map(strip).collect() }
    }
}

#[inline(always)]
pub fn block_of(lines: &[Line]) -> [[u64; LINE_WORDS]; 64] {
    let mut block = [[0; _]; _];
    block.iter_mut().zip(lines).for_each(|(to, from)| *to = from.0);
    block
}

/// Turns 64 lines into one word of each of up to 512, and adds it to them.
#[inline(always)]
pub fn add_transposed(block: &mut [[u64; LINE_WORDS]; 64], target: &mut [Line], word: usize) {
    transpose(block);
    for (lane, lines) in target.chunks_mut(64).take(LINE_WORDS).enumerate() {
        lines.iter_mut().zip(&*block).for_each(|(line, bits)| line.0[word] |= bits[lane]);
    }
}

/// Transposes each lane's square of 64 by 64 bits, by swapping ever smaller blocks.
#[inline(always)]
pub fn transpose(squares: &mut [[u64; LINE_WORDS]; 64]) {
    swap_blocks::<32>(squares);
    swap_blocks::<16>(squares);
    swap_blocks::<8>(squares);
    swap_blocks::<4>(squares);
    swap_blocks::<2>(squares);
    swap_blocks::<1>(squares);
}

#[inline(always)]
fn swap_blocks<const SIZE: usize>(squares: &mut [[u64; LINE_WORDS]; 64]) {
    let mask = u64::MAX / ((1 << SIZE) + 1);
    for block in squares.chunks_exact_mut(2 * SIZE) {
        let (upper, lower) = block.split_at_mut(SIZE);
        for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut()) {
            let swapped = (*upper >> SIZE ^ *lower) & mask;
            *upper ^= swapped << SIZE;
            *lower ^= swapped;
        }
    }
}
