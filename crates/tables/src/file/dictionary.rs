//! A table's dictionary: what each byte of its blocks stands for.
//!
//! Token 0 is one cell that is the same as the one before. The next few are one cell with a given
//! symbol. Each of the rest is two earlier tokens, one after the other. A cell can thus be found
//! by adding up lengths, with nothing unpacked.

use super::BLOCK_CELLS;

pub const TOKENS: usize = 256;
/// The token for "the same again". Symbols count from 1.
pub const SAME: u8 = 0;
/// The symbol that a block's first cell is the same as.
pub const FIRST_SYMBOL: u8 = 1;

pub struct Dictionary {
    /// The highest symbol. Tokens above it are pairs.
    pub symbols: u8,
    pub pairs: [[u8; 2]; TOKENS],
    lengths: [u16; TOKENS],
    /// The last symbol that each token names, or [`SAME`].
    last_symbols: [u8; TOKENS],
}

impl Dictionary {
    /// `None` if a pair refers to itself or a later token, or is longer than a block.
    pub fn new(symbols: u8, pairs: [[u8; 2]; TOKENS]) -> Option<Self> {
        let (mut lengths, mut last_symbols) =
            ([1; TOKENS], std::array::from_fn(|token| token as u8));
        for token in usize::from(symbols) + 1..TOKENS {
            let [left, right] = pairs[token].map(usize::from);
            lengths[token] = lengths[left] + lengths[right];
            if left.max(right) >= token || usize::from(lengths[token]) > BLOCK_CELLS {
                return None;
            }
            last_symbols[token] =
                last_symbols[if last_symbols[right] == SAME { left } else { right }];
        }
        Some(Self { symbols, pairs, lengths, last_symbols })
    }

    /// The symbol of one cell of a block, or `None` if the block ends before it.
    #[inline]
    pub fn symbol(&self, block: &[u8], mut cell: usize) -> Option<u8> {
        let length = |token: u8| usize::from(self.lengths[usize::from(token)]);
        let mut place = 0;
        // Eight at a time, since those additions need not wait for each other.
        for tokens in block.as_chunks::<8>().0 {
            let Some(rest) = cell.checked_sub(tokens.iter().map(|&token| length(token)).sum())
            else {
                break;
            };
            (cell, place) = (rest, place + 8);
        }
        while let Some(rest) = cell.checked_sub(length(*block.get(place)?)) {
            (cell, place) = (rest, place + 1);
        }

        let named = |token: u8| Some(self.last_symbols[usize::from(token)]).filter(|&s| s != SAME);
        let (mut token, mut before) = (block[place], None);
        while token > self.symbols && named(token).is_some() {
            let [left, right] = self.pairs[usize::from(token)];
            match cell.checked_sub(length(left)) {
                None => token = left,
                Some(rest) => (token, cell, before) = (right, rest, named(left).or(before)),
            }
        }
        let earlier = || block[..place].iter().rev().find_map(|&token| named(token));
        Some(named(token).or(before).or_else(earlier).unwrap_or(FIRST_SYMBOL))
    }

    /// The one-cell tokens that a token stands for.
    pub fn spell(&self, token: u8) -> Vec<u8> {
        if token <= self.symbols {
            return vec![token];
        }
        self.pairs[usize::from(token)].map(|half| self.spell(half)).concat()
    }
}
