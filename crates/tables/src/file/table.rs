//! One open table.

use std::path::Path;
use std::sync::Arc;

use super::dictionary::Dictionary;
use super::header::{self, HEADER_BYTES};
use super::{BLOCK_CELLS, ENTRY_BYTES, Name, PAGE_CELLS, page_checksum};
use crate::cache::{PageCache, Source};
use crate::{Fault, TableError};

enum Pages {
    Embedded(&'static [u8]),
    Cached { cache: Arc<PageCache>, header: Vec<u8> },
}

pub struct Table {
    name: Name,
    pub source: Source,
    pages: Pages,
    dictionary: Dictionary,
}

/// A page's place in the directory.
struct Entry {
    start: u64,
    length: usize,
    checksum: u32,
}

impl Entry {
    #[inline]
    fn of(bytes: &[u8]) -> Result<Self, Fault> {
        let entry = u128::from_le_bytes(*bytes.first_chunk().ok_or(Fault::Damaged)?);
        let (start, length, checksum) = (entry as u64, (entry >> 64) as u32, (entry >> 96) as u32);
        Ok(Self { start, length: length as usize, checksum })
    }
}

impl Table {
    /// The table of this name in a folder, or `None` if the folder has no such file.
    pub fn open(
        folder: &Path,
        name: Name,
        cache: &Arc<PageCache>,
    ) -> Result<Option<Self>, TableError> {
        let Some(source) = Source::find(&folder.join(name.to_string()))? else { return Ok(None) };
        let failed = |fault| source.error(fault);
        let header =
            source.read(0, source.size.min(HEADER_BYTES as u64) as usize).map_err(failed)?;
        let dictionary = header::read(name, &header, source.size).map_err(failed)?;
        let pages = Pages::Cached { cache: cache.clone(), header };
        Ok(Some(Self { name, source, pages, dictionary }))
    }

    pub fn embedded(name: Name, bytes: &'static [u8]) -> Result<Self, TableError> {
        let source = Source::new(format!("the built-in {name}").into(), bytes.len() as u64);
        let dictionary =
            header::read(name, bytes, source.size).map_err(|fault| source.error(fault))?;
        Ok(Self { name, source, pages: Pages::Embedded(bytes), dictionary })
    }

    /// A cell's symbol, or `None` if the table is damaged.
    #[inline]
    pub fn symbol(&self, cell: u64) -> Option<u8> {
        let (number, cell) = (cell / PAGE_CELLS as u64, (cell % PAGE_CELLS as u64) as usize);
        let in_page = |page: &[u8]| {
            let start = u16::from_le_bytes(*page.get(2 * (cell / BLOCK_CELLS)..)?.first_chunk()?);
            self.dictionary.symbol(page.get(start.into()..)?, cell % BLOCK_CELLS)
        };
        self.source.attempt(|| {
            let symbol = match &self.pages {
                Pages::Embedded(bytes) => {
                    let entry = Entry::of(&bytes[HEADER_BYTES + ENTRY_BYTES * number as usize..])?;
                    in_page(&bytes[entry.start as usize..][..entry.length])
                }
                Pages::Cached { cache, header } => {
                    let key = (self.name.number() as u32, number as u32);
                    in_page(&cache.get_or_read(key, || self.read_page(header, number as usize))?)
                }
            };
            symbol.ok_or(Fault::Damaged)
        })
    }

    /// Tests every page's checksum now, and says whether all pass.
    pub fn is_whole(&self) -> bool {
        let Pages::Cached { header, .. } = &self.pages else { return true };
        let mut pages = 0..self.name.material.cells().div_ceil(PAGE_CELLS as u64) as usize;
        let read = || pages.try_for_each(|number| self.read_page(header, number).map(drop));
        self.source.attempt(read).is_some()
    }

    fn read_page(&self, header: &[u8], number: usize) -> Result<Vec<u8>, Fault> {
        let place = (HEADER_BYTES + ENTRY_BYTES * number) as u64;
        let entry = Entry::of(&self.source.read(place, ENTRY_BYTES)?)?;
        let page = self.source.read(entry.start, entry.length)?;
        let is_sound = page_checksum(header, number, &page) == entry.checksum;
        if is_sound { Ok(page) } else { Err(Fault::Damaged) }
    }
}
