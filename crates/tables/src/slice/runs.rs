//! A page as runs of cells, in blocks that can each be read alone.
//!
//! A block starts with its first cell and its context. Most cells are never read, as they hold no
//! position or one with a capture, so a run may end anywhere among them.

use super::PAGE_CELLS;
use super::code::{CONTEXTS, Decoder, Encoder, PRECISION, Run, context_after};

/// A probe scans half a block, so this trades its speed against the file's size.
const BLOCK_BYTES: usize = 64;
/// A cell takes 18 bits, and a context 3.
const HEAD_BITS: u32 = 21;
const BLOCK_BITS: u32 = 8 * BLOCK_BYTES as u32;

/// Sixty-four cells: those that are read, and each bit of their symbols.
pub type Cells<const BITS: usize> = (u64, [u64; BITS]);

/// The fewest runs that give the right symbol for each cell that is read.
#[inline(always)]
pub fn find<const BITS: usize>(page: impl Iterator<Item = Cells<BITS>>) -> Vec<Run> {
    let (mut runs, mut start, mut needed) = (Vec::new(), 0, 0);
    let (mut symbol, mut symbol_bits) = (0, [0; BITS]);
    for (first, (mut read, bits)) in (0..).step_by(64).zip(page) {
        loop {
            let others = read & (0..BITS).fold(0, |any, bit| any | bits[bit] ^ symbol_bits[bit]);
            let before = read & !others & others.wrapping_sub(1);
            if before != 0 {
                needed = first + 64 - before.leading_zeros();
            }
            if others == 0 {
                break;
            }
            let place = others.trailing_zeros();
            if needed > start {
                let length = best_length(needed - start, first + place - start);
                runs.push(Run { symbol, length });
                start += length;
            }
            (0..BITS).for_each(|bit| symbol_bits[bit] = (bits[bit] >> place & 1).wrapping_neg());
            symbol = (0..BITS).fold(0, |symbol, bit| symbol | symbol_bits[bit] as u8 & 1 << bit);
            read ^= before;
        }
    }
    runs.push(Run { symbol, length: (PAGE_CELLS as u32 - start).next_power_of_two() });
    runs
}

/// The roundest length, so that a few tokens serve most runs.
#[inline(always)]
fn best_length(least: u32, most: u32) -> u32 {
    let shift = ((least - 1) ^ most).ilog2();
    let roundest = most >> shift << shift;
    if most.ilog2() - shift <= PRECISION { roundest } else { most }
}

pub fn pack(runs: &[Run], encoder: &Encoder) -> Vec<u8> {
    let mut page = Vec::new();
    let (mut cell, mut context, mut at) = (0, 0, BLOCK_BITS);
    let mut block = [0; BLOCK_BYTES + 8];
    for &run in runs {
        let (bits, count) = encoder.write(context, run);
        if at + count > BLOCK_BITS {
            if cell > 0 {
                page.extend(&std::mem::replace(&mut block, [0; _])[..BLOCK_BYTES]);
            }
            put(&mut block, 0, u64::from(cell) * CONTEXTS as u64 + context as u64, HEAD_BITS);
            at = HEAD_BITS;
        }
        put(&mut block, at, bits, count);
        (cell, context, at) = (cell + run.length, context_after(run.symbol), at + count);
    }
    page.extend(&block[..at.div_ceil(8) as usize]);
    page
}

/// Nothing is yet written after the bit `at`.
#[inline(always)]
fn put(block: &mut [u8], at: u32, bits: u64, count: u32) {
    let bytes = &mut block[at as usize / 8..][..8];
    let word = u64::from(bytes[0]) << 56 | bits << (64 - count - at % 8);
    bytes.copy_from_slice(&word.to_be_bytes());
}

/// A block's first cell and its context.
#[inline(always)]
fn head(page: &[u8], block: usize) -> Option<(u32, usize)> {
    let &[a, b, c] = page.get(block * BLOCK_BYTES..)?.first_chunk()?;
    let head = u32::from_be_bytes([a, b, c, 0]) >> (32 - HEAD_BITS);
    Some((head / CONTEXTS as u32, head as usize % CONTEXTS))
}

/// Visits a block's runs, each with its first cell, until one covers the cell `last`. Returns that
/// one's symbol, or `None` if the block is unsound.
#[inline(always)]
fn scan(
    (page, block): (&[u8], usize),
    decoder: &Decoder,
    last: u32,
    mut visit: impl FnMut(u32, u8),
) -> Option<u8> {
    let (mut cell, mut context) = head(page, block)?;
    let (bytes, mut padded) = (&page[block * BLOCK_BYTES..], [0; BLOCK_BYTES + 8]);
    let length = bytes.len().min(BLOCK_BYTES);
    padded[..length].copy_from_slice(&bytes[..length]);
    let mut at = HEAD_BITS;
    while at < BLOCK_BITS && cell <= last {
        let bits = u64::from_be_bytes(*padded[at as usize / 8..].first_chunk()?) << (at % 8);
        let (run, count) = decoder.read(context, bits)?;
        visit(cell, run.symbol);
        (cell, context, at) = (cell + run.length, context_after(run.symbol), at + count);
        if cell > last {
            return Some(run.symbol);
        }
    }
    None
}

/// The symbol of one cell, or `None` if the page is unsound.
#[inline]
pub fn symbol(page: &[u8], decoder: &Decoder, cell: u32) -> Option<u8> {
    let (mut block, mut count) = (0, page.len().div_ceil(BLOCK_BYTES));
    while count > 1 {
        let middle = block + count / 2;
        block = if head(page, middle)?.0 <= cell { middle } else { block };
        count -= count / 2;
    }
    scan((page, block), decoder, cell, |_, _| ())
}

/// Each bit of the symbols of a page's first cells, 64 cells to a word.
#[inline(always)]
pub fn unpack<const BITS: usize>(
    page: &[u8],
    decoder: &Decoder,
    words: &mut [[u64; BITS]],
) -> Option<()> {
    // Mark where each bit changes, then carry the changes along.
    words.fill([0; BITS]);
    let (blocks, mut before) = (page.len().div_ceil(BLOCK_BYTES), 0);
    for block in 0..blocks.max(1) {
        let end = if block + 1 < blocks { head(page, block + 1)?.0 } else { PAGE_CELLS as u32 };
        scan((page, block), decoder, end.checked_sub(1)?, |cell, symbol| {
            if let Some(word) = words.get_mut(cell as usize / 64) {
                let changes = u64::from(symbol ^ std::mem::replace(&mut before, symbol));
                (0..BITS).for_each(|bit| word[bit] ^= (changes >> bit & 1) << (cell % 64));
            }
        })?;
    }
    let mut carries = [0; BITS];
    for word in words {
        for (bits, carry) in word.iter_mut().zip(&mut carries) {
            *bits = [1, 2, 4, 8, 16, 32].iter().fold(*bits, |bits, by| bits ^ bits << by) ^ *carry;
            *carry = (*bits >> 63).wrapping_neg();
        }
    }
    Some(())
}
