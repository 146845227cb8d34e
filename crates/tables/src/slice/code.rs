//! The Huffman codes that runs are written in.
//!
//! A run is a token, which gives its symbol and the size of its length, and then the length's low
//! bits. A round length has none. There is a code for each symbol that can come before the run.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::PAGE_CELLS;

/// Higher symbols share the last code.
pub const CONTEXTS: usize = 8;
/// The bits of a length, after its highest, that the token holds.
pub const PRECISION: u32 = 2;
const LONGEST_WORD: u8 = 32;

#[inline]
pub fn context_after(symbol: u8) -> usize {
    usize::from(symbol).min(CONTEXTS - 1)
}

/// Cells in a row that share a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub symbol: u8,
    pub length: u32,
}

impl Run {
    /// Its token, and how many low bits follow.
    #[inline]
    fn token(self) -> (usize, u32) {
        let shift = self.length.ilog2().saturating_sub(PRECISION);
        let size = (shift << PRECISION) + (self.length >> shift);
        let is_round = self.length.trailing_zeros() >= shift;
        let token = usize::from(self.symbol) << 8 | (size as usize) << 1 | usize::from(!is_round);
        (token, if is_round { 0 } else { shift })
    }
}

/// A token with the length of its word. A code is a list of these, the shortest first.
pub type Word = (u16, u8);

/// The best codes for some pages of runs.
pub fn learn<'a>(pages: impl Iterator<Item = &'a [Run]>) -> [Vec<Word>; CONTEXTS] {
    let mut counts = [const { Vec::new() }; CONTEXTS];
    for runs in pages {
        let mut context = 0;
        for run in runs {
            let (counts, (token, _)) = (&mut counts[context], run.token());
            if token >= counts.len() {
                counts.resize(token + 1, 0);
            }
            counts[token] += 1;
            context = context_after(run.symbol);
        }
    }
    std::array::from_fn(|context| huffman(&counts[context]))
}

fn huffman(counts: &[u32]) -> Vec<Word> {
    let tokens: Vec<u16> =
        (0..=u16::MAX).zip(counts).filter(|count| *count.1 > 0).map(|c| c.0).collect();
    // With no token rarer than one in a million, no word is longer than 30 bits.
    let floor = counts.iter().map(|&count| u64::from(count)).sum::<u64>() >> 20;
    let weights = tokens.iter().map(|&token| u64::from(counts[usize::from(token)]).max(floor + 1));
    let mut roots: BinaryHeap<_> = weights.zip(0..).map(Reverse).collect();
    let mut parents = vec![None; tokens.len()];
    while let (Some(Reverse(one)), Some(Reverse(other))) = (roots.pop(), roots.pop()) {
        let parent: usize = parents.len();
        (parents[one.1], parents[other.1]) = (Some(parent), Some(parent));
        parents.push(None);
        roots.push(Reverse((one.0 + other.0, parent)));
    }
    let depth = |leaf: usize| std::iter::successors(parents[leaf], |&node| parents[node]).count();
    let mut words: Vec<Word> =
        tokens.iter().enumerate().map(|(leaf, &token)| (token, depth(leaf).max(1) as u8)).collect();
    words.sort_unstable_by_key(|&(token, bits)| (bits, token));
    words
}

pub struct Encoder(Vec<Vec<(u32, u8)>>);

impl Encoder {
    pub fn new(codes: &[Vec<Word>; CONTEXTS]) -> Self {
        let by_token = |words: &Vec<Word>| {
            let tokens = words.iter().map(|word| usize::from(word.0) + 1).max().unwrap_or(0);
            let (mut table, mut next) = (vec![(0, 0); tokens], 0u64);
            for &(token, bits) in words {
                table[usize::from(token)] = ((next >> (LONGEST_WORD - bits)) as u32, bits);
                next += 1 << (LONGEST_WORD - bits);
            }
            table
        };
        Self(codes.iter().map(by_token).collect())
    }

    /// A run's bits, and how many they are.
    #[inline]
    pub fn write(&self, context: usize, run: Run) -> (u64, u32) {
        let (token, low_bits) = run.token();
        let (word, bits) = self.0[context][token];
        let low = run.length & ((1 << low_bits) - 1);
        (u64::from(word) << low_bits | u64::from(low), u32::from(bits) + low_bits)
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The highest 32 bits that start with its word.
    last: u32,
    round_length: u32,
    symbol: u8,
    low_bits: u8,
    /// The word's and the low bits together.
    bits: u8,
}

pub struct Decoder {
    entries: Vec<Entry>,
    /// For each context up to the last in use, and each first byte, the first entry that could match.
    firsts: Vec<[u16; 256]>,
}

impl Decoder {
    /// `None` if these are not codes.
    pub fn new(codes: &[Vec<Word>; CONTEXTS]) -> Option<Self> {
        let contexts = codes.iter().rposition(|words| !words.is_empty())? + 1;
        let mut entries = Vec::with_capacity(codes.iter().map(Vec::len).sum::<usize>() + contexts);
        let mut firsts = vec![[0; 256]; contexts];
        for (words, firsts) in codes.iter().zip(firsts.iter_mut()) {
            let (start, mut next) = (entries.len(), 0u64);
            for &(token, bits) in words {
                next += 1 << LONGEST_WORD.checked_sub(bits).filter(|_| bits > 0)?;
                let [size, symbol] = token.to_le_bytes();
                let shift = (size >> 1 >> PRECISION).saturating_sub(1);
                let round_length = u64::from((size >> 1) - (shift << PRECISION)) << shift;
                let low_bits = shift * (size & 1);
                let is_sound = (1..=PAGE_CELLS as u64).contains(&round_length);
                let last = u32::try_from(next - 1).ok().filter(|_| is_sound)?;
                let (round_length, bits) = (round_length as u32, bits + low_bits);
                entries.push(Entry { last, round_length, symbol, low_bits, bits });
            }
            // Bits that are no word read as a run of no cells.
            entries.push(Entry { last: u32::MAX, bits: 1, ..Entry::default() });
            for (byte, first) in (0..).zip(firsts) {
                let before = entries[start..].partition_point(|entry| entry.last < byte << 24);
                *first = u16::try_from(start + before).ok()?;
            }
        }
        Some(Self { entries, firsts })
    }

    /// The run in the highest bits, and how many it takes.
    #[inline(always)]
    pub fn read(&self, context: usize, bits: u64) -> Option<(Run, u32)> {
        let mut place = usize::from(self.firsts.get(context)?[(bits >> 56) as usize]);
        while self.entries[place].last < (bits >> 32) as u32 {
            place += 1;
        }
        let entry = self.entries[place];
        let low = (bits >> (64 - entry.bits)) as u32 & ((1 << entry.low_bits) - 1);
        Some((Run { symbol: entry.symbol, length: entry.round_length + low }, entry.bits.into()))
    }
}
