//! A whole table's file: a header, a directory of pages, then the pages.
//!
//! A page holds where each of its blocks starts, then the blocks. Each has a checksum of its own,
//! which is tested when it is first used, so opening a table costs nothing however large it is.

pub mod dictionary;
pub mod header;
mod table;

use kingmoot_rules::TableValue;

pub use table::Table;

use crate::material::Material;
use dictionary::{Dictionary, FIRST_SYMBOL};
use header::HEADER_BYTES;

/// A probe scans one block, so this trades its speed against the file's size.
pub const BLOCK_CELLS: usize = 2048;
/// As many as 16-bit starts are sure to reach.
pub const PAGE_BLOCKS: usize = 32;
pub const PAGE_CELLS: usize = BLOCK_CELLS * PAGE_BLOCKS;
/// A page's start, length and checksum.
const ENTRY_BYTES: usize = 8 + 4 + 4;

/// What a table holds. Neither kind holds a position in which the side to move must capture, since
/// the smaller tables settle it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display(rename_all = "lowercase")]
pub enum Content {
    /// Win, draw or loss.
    Values = 0,
    /// The plies to the end of each lost position. A won one is a ply from a lost one.
    Distances = 1,
}

/// The values, from [`FIRST_SYMBOL`] on.
const VALUES: [TableValue; 3] = [TableValue::Draw, TableValue::Win, TableValue::Loss];

pub fn symbol_of_value(value: TableValue) -> u8 {
    FIRST_SYMBOL + VALUES.iter().take_while(|&&other| other != value).count() as u8
}

#[inline]
pub fn value_of_symbol(symbol: u8) -> Option<TableValue> {
    VALUES.get(usize::from(symbol - FIRST_SYMBOL)).copied()
}

/// A loss takes an even number of plies.
pub fn symbol_of_plies(plies: u8) -> u8 {
    FIRST_SYMBOL + plies / 2
}

pub fn plies_of_symbol(symbol: u8) -> u32 {
    2 * u32::from(symbol - FIRST_SYMBOL)
}

/// Which table it is. It prints as the name of its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{material}-{content}.kmt")]
pub struct Name {
    pub material: Material,
    pub content: Content,
}

impl Name {
    /// Every table of up to this many pieces, the smallest first.
    pub fn up_to(pieces: u32) -> impl Iterator<Item = Self> {
        let both = |material| {
            [Content::Values, Content::Distances].map(|content| Self { material, content })
        };
        Material::up_to(pieces).flat_map(both)
    }

    /// Its place in [`Name::up_to`].
    #[inline]
    pub fn number(self) -> usize {
        2 * self.material.number() + self.content as usize
    }
}

/// A page, from its blocks' tokens.
pub fn page(blocks: impl Iterator<Item = Vec<u8>>) -> Vec<u8> {
    let mut page = vec![0; 2 * PAGE_BLOCKS];
    for (number, block) in blocks.enumerate() {
        let start = page.len() as u16;
        page[2 * number..][..2].copy_from_slice(&start.to_le_bytes());
        page.extend(block);
    }
    page
}

/// A whole file, from its pages.
pub fn assemble(name: Name, dictionary: &Dictionary, pages: &[Vec<u8>]) -> Vec<u8> {
    let mut start = HEADER_BYTES + ENTRY_BYTES * pages.len();
    let mut file =
        header::write(name, dictionary, start + pages.iter().map(Vec::len).sum::<usize>());
    for (number, page) in pages.iter().enumerate() {
        let checksum = page_checksum(&file, number, page);
        file.extend((start as u64).to_le_bytes());
        file.extend((page.len() as u32).to_le_bytes());
        file.extend(checksum.to_le_bytes());
        start += page.len();
    }
    pages.iter().for_each(|page| file.extend(page));
    file
}

/// It covers the header's checksum and the page's number too, so a page cannot pass in another
/// table or another place.
fn page_checksum(file: &[u8], number: usize, page: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&file[HEADER_BYTES - 4..HEADER_BYTES]);
    hasher.update(&(number as u64).to_le_bytes());
    hasher.update(page);
    hasher.finalize()
}
