//! A matrix of bits.

use rayon::prelude::*;

/// Words that are transposed side by side: one cache line of each row.
const LANES: usize = 8;

#[derive(Clone)]
pub struct Matrix {
    words: Vec<u64>,
    /// The words in a row.
    width: usize,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let width = columns.div_ceil(64);
        Self { words: vec![0; rows * width], width }
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[row * self.width..][..self.width]
    }

    pub fn rows_mut(&mut self) -> impl IndexedParallelIterator<Item = &mut [u64]> {
        self.words.par_chunks_mut(self.width)
    }

    /// Sets each bit whose mirror image is set in `source`.
    pub fn add_transposed(&mut self, source: &Self) {
        let width = self.width;
        self.words.par_chunks_mut(64 * LANES * width).enumerate().for_each(|(band, rows)| {
            for (word, tile_rows) in source.words.chunks(64 * source.width).enumerate() {
                let mut tiles = [[0; LANES]; 64];
                for (tile_row, row) in tiles.iter_mut().zip(tile_rows.chunks(source.width)) {
                    tile_row
                        .iter_mut()
                        .zip(&row[band * LANES..])
                        .for_each(|(to, from)| *to = *from);
                }
                if tiles.as_flattened().iter().fold(0, |any, word| any | word) == 0 {
                    continue;
                }
                transpose(&mut tiles);
                for (number, row) in rows.chunks_mut(width).enumerate() {
                    let bits = tiles[number % 64][number / 64];
                    // Late rounds set few bits, and this spares them the cache misses.
                    if bits != 0 {
                        row[word] |= bits;
                    }
                }
            }
        });
    }
}

/// Transposes each lane's square of 64 by 64 bits, by swapping ever smaller blocks.
fn transpose(tiles: &mut [[u64; LANES]; 64]) {
    let mut mask = u64::MAX;
    for size in [32, 16, 8, 4, 2, 1] {
        mask ^= mask << size;
        for block in tiles.chunks_exact_mut(2 * size) {
            let (upper, lower) = block.split_at_mut(size);
            for (upper, lower) in upper.as_flattened_mut().iter_mut().zip(lower.as_flattened_mut())
            {
                let swapped = (*upper >> size ^ *lower) & mask;
                *upper ^= swapped << size;
                *lower ^= swapped;
            }
        }
    }
}

/// The columns whose bits are set in a row.
#[inline]
pub fn for_each_one(row: &[u64], mut visit: impl FnMut(usize)) {
    for (number, &word) in row.iter().enumerate() {
        let mut rest = word;
        while rest != 0 {
            visit(64 * number + rest.trailing_zeros() as usize);
            rest &= rest - 1;
        }
    }
}
