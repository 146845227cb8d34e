//! Turns a solved table into a file.

use rayon::prelude::*;

use super::solution::Solution;
use crate::file::dictionary::{Dictionary, FIRST_SYMBOL, SAME, TOKENS};
use crate::file::{self, BLOCK_CELLS, Content, Name, PAGE_BLOCKS};

/// The dictionary is learned from about this many blocks, spread evenly.
const SAMPLE_BLOCKS: usize = 1_000;

/// A cell that is never read, and so may take whatever symbol packs best.
pub const ANY: u8 = 0;

pub fn compress(solution: &Solution, content: Content) -> Vec<u8> {
    let blocks = solution.plies.len().div_ceil(BLOCK_CELLS);
    let block = |number: usize| solution.symbols(content, number * BLOCK_CELLS, BLOCK_CELLS);
    let sample = (0..blocks).step_by((blocks / SAMPLE_BLOCKS) | 1).map(block);
    let dictionary = learn(solution.highest_symbol(content), sample);
    let trie = Trie::of(&dictionary);
    let pages = (0..blocks).into_par_iter().chunks(PAGE_BLOCKS);
    let pages: Vec<Vec<u8>> = pages
        .map(|numbers| file::page(numbers.into_iter().map(|number| trie.parse(&block(number)))))
        .collect();
    file::assemble(Name { material: solution.material, content }, &dictionary, &pages)
}

/// Gives each spare token to the commonest pair of neighbours (byte-pair encoding).
fn learn(symbols: u8, sample: impl Iterator<Item = Vec<u8>>) -> Dictionary {
    let mut texts: Vec<Vec<u8>> = sample.map(|block| changes(&block)).collect();
    let mut pairs = [[SAME; 2]; TOKENS];
    for token in symbols + 1..=u8::MAX {
        let mut counts = vec![0u32; TOKENS * TOKENS];
        for pair in texts.iter().flat_map(|text| text.array_windows()) {
            counts[usize::from(u16::from_be_bytes(*pair))] += 1;
        }
        let commonest = (0..=u16::MAX).rev().max_by_key(|&pair| counts[usize::from(pair)]);
        let pair = commonest.unwrap_or(0).to_be_bytes();
        pairs[usize::from(token)] = pair;
        texts.iter_mut().for_each(|text| replace(text, pair, token));
    }
    Dictionary::new(symbols, pairs).expect("each pair stood within one block")
}

/// A block as one-cell tokens.
fn changes(block: &[u8]) -> Vec<u8> {
    let mut current = FIRST_SYMBOL;
    let token = |&symbol: &u8| {
        if symbol == ANY || symbol == current {
            return SAME;
        }
        current = symbol;
        symbol
    };
    block.iter().map(token).collect()
}

fn replace(text: &mut Vec<u8>, pair: [u8; 2], token: u8) {
    let (mut read, mut written) = (0, 0);
    while read < text.len() {
        let is_pair = text[read..].starts_with(&pair);
        text[written] = if is_pair { token } else { text[read] };
        (read, written) = (read + 1 + usize::from(is_pair), written + 1);
    }
    text.truncate(written);
}

/// The tokens by their spellings. A node is the cell that names a symbol, or the start.
#[derive(Default)]
struct Trie {
    /// The tokens that end this many unchanged cells on, the shortest first.
    ends: Vec<(usize, u8)>,
    /// The symbols that are named after this many unchanged cells, likewise.
    branches: Vec<(usize, u8, Trie)>,
}

/// A token that fits: the cell after it, and the symbol that it leaves current.
#[derive(Clone, Copy)]
struct Fit {
    end: usize,
    token: u8,
    current: u8,
}

impl Trie {
    fn of(dictionary: &Dictionary) -> Self {
        let mut trie = Self::default();
        (0..=u8::MAX).for_each(|token| trie.insert(&dictionary.spell(token), token));
        trie
    }

    fn insert(&mut self, spelling: &[u8], token: u8) {
        let run = spelling.iter().take_while(|&&cell| cell == SAME).count();
        let Some((&symbol, rest)) = spelling[run..].split_first() else {
            self.ends.push((run, token));
            return self.ends.sort_unstable();
        };
        let place =
            self.branches.binary_search_by_key(&(run, symbol), |branch| (branch.0, branch.1));
        let place = place.unwrap_or_else(|place| {
            self.branches.insert(place, (run, symbol, Self::default()));
            place
        });
        self.branches[place].2.insert(rest, token);
    }

    /// At each step it takes the token that carries furthest.
    fn parse(&self, block: &[u8]) -> Vec<u8> {
        let runs = Runs::of(block);
        let (mut tokens, mut at) = (Vec::new(), Fit { end: 0, token: SAME, current: FIRST_SYMBOL });
        while at.end < block.len() {
            let mut best = (at, (0, 0));
            self.try_tokens(&runs, at, at.end, &mut best);
            at = best.0;
            tokens.push(at.token);
        }
        tokens
    }

    fn try_tokens(&self, runs: &Runs, at: Fit, start: usize, best: &mut (Fit, (usize, usize))) {
        let reach = runs.reach(at.end, at.current);
        if let Some(&(run, token)) = self.ends.iter().rfind(|&&(run, _)| at.end + run <= reach) {
            // Of two tokens as long, the better leaves the symbol that goes on further.
            let merit = (at.end + run, reach);
            if merit.0 > start && merit > best.1 {
                *best = (Fit { end: merit.0, token, ..at }, merit);
            }
        }
        for (run, symbol, rest) in
            self.branches.iter().take_while(|branch| at.end + branch.0 <= reach)
        {
            let cell = at.end + run;
            if runs.block.get(cell).is_some_and(|wanted| [ANY, *symbol].contains(wanted)) {
                rest.try_tokens(runs, Fit { end: cell + 1, current: *symbol, ..at }, start, best);
            }
        }
    }
}

/// How far a symbol can be kept, from each cell of a block.
struct Runs<'a> {
    block: &'a [u8],
    /// The next cell that is read, its symbol, and the first cell after it that wants another.
    ahead: Vec<(u16, u8, u16)>,
}

impl<'a> Runs<'a> {
    fn of(block: &'a [u8]) -> Self {
        // A token may run on past the end of a block.
        let mut ahead = vec![(u16::MAX, ANY, u16::MAX); block.len() + 1];
        for (cell, &symbol) in block.iter().enumerate().rev() {
            let next @ (next_cell, next_symbol, change) = ahead[cell + 1];
            let change = if symbol == next_symbol { change } else { next_cell };
            ahead[cell] = if symbol == ANY { next } else { (cell as u16, symbol, change) };
        }
        Self { block, ahead }
    }

    /// The first cell from `start` on that wants another symbol than this one.
    fn reach(&self, start: usize, symbol: u8) -> usize {
        let (next_cell, next_symbol, change) = self.ahead[start];
        if symbol == next_symbol { change } else { next_cell }.into()
    }
}
