//! A matrix of bits.

use rayon::prelude::*;

use crate::bulk::plane::{LINE_WORDS, transpose};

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
        self.words.par_chunks_mut(64 * LINE_WORDS * width).enumerate().for_each(|(band, rows)| {
            for (word, tile_rows) in source.words.chunks(64 * source.width).enumerate() {
                let mut tiles = [[0; LINE_WORDS]; 64];
                for (tile_row, row) in tiles.iter_mut().zip(tile_rows.chunks(source.width)) {
                    tile_row
                        .iter_mut()
                        .zip(&row[band * LINE_WORDS..])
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
