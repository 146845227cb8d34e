//! One open table.

use std::fs::File;
use std::io::ErrorKind;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use memmap2::Mmap;

use super::dictionary::Dictionary;
use super::header::{self, HEADER_BYTES};
use super::{BLOCK_CELLS, ENTRY_BYTES, Name, PAGE_CELLS, page_checksum};
use crate::{Fault, TableError};

pub enum Bytes {
    Embedded(&'static [u8]),
    Mapped(Mmap),
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        match self {
            Self::Embedded(bytes) => bytes,
            Self::Mapped(map) => map,
        }
    }
}

pub struct Table {
    path: PathBuf,
    bytes: Bytes,
    dictionary: Dictionary,
    /// Whether each page has passed its checksum.
    trusted: Box<[AtomicBool]>,
    /// Once set, the table answers nothing more.
    damaged: AtomicBool,
}

impl Table {
    /// The table of this name in a folder, or `None` if the folder has no such file.
    pub fn open(folder: &Path, name: Name) -> Result<Option<Self>, TableError> {
        let path = folder.join(name.to_string());
        let bytes = match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => Err(error.into()),
            // Opening a pipe would wait for ever.
            Ok(file) if !file.is_file() => Err(Fault::NotATable),
            Ok(_) => map(&path).map_err(Fault::from),
        };
        match bytes {
            Ok(map) => Self::new(path, name, Bytes::Mapped(map)).map(Some),
            Err(fault) => Err(TableError::new(path, fault)),
        }
    }

    pub fn new(path: PathBuf, name: Name, bytes: Bytes) -> Result<Self, TableError> {
        let pages = name.material.cells().div_ceil(PAGE_CELLS as u64) as usize;
        let dictionary = match header::read(name, &bytes) {
            Ok(dictionary) if bytes.len() >= HEADER_BYTES + ENTRY_BYTES * pages => dictionary,
            other => return Err(TableError::new(path, other.err().unwrap_or(Fault::CutShort))),
        };
        let trusted = (0..pages).map(|_| AtomicBool::new(false)).collect();
        Ok(Self { path, bytes, dictionary, trusted, damaged: AtomicBool::new(false) })
    }

    /// A cell's symbol, or `None` if the table is damaged.
    #[inline]
    pub fn symbol(&self, cell: u64) -> Option<u8> {
        let read = || {
            let page = self.page((cell / PAGE_CELLS as u64) as usize)?;
            let cell = (cell % PAGE_CELLS as u64) as usize;
            let start = u16::from_le_bytes(*page.get(2 * (cell / BLOCK_CELLS)..)?.first_chunk()?);
            self.dictionary.symbol(page.get(start.into()..)?, cell % BLOCK_CELLS)
        };
        let symbol = if self.damaged.load(Relaxed) { None } else { read() };
        if symbol.is_none() {
            self.damaged.store(true, Relaxed);
        }
        symbol
    }

    /// Tests every page's checksum now, and says whether all pass.
    pub fn is_whole(&self) -> bool {
        (0..self.trusted.len() as u64).all(|page| self.symbol(page * PAGE_CELLS as u64).is_some())
    }

    /// The damage found so far.
    pub fn problem(&self) -> Option<TableError> {
        self.damaged.load(Relaxed).then(|| TableError::new(self.path.clone(), Fault::Damaged))
    }

    pub fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    #[inline]
    fn page(&self, number: usize) -> Option<&[u8]> {
        let entry = self.bytes.get(HEADER_BYTES + ENTRY_BYTES * number..)?.first_chunk()?;
        let entry = u128::from_le_bytes(*entry);
        let (start, length, checksum) = (entry as u64, (entry >> 64) as u32, (entry >> 96) as u32);
        let page = self.bytes.get(usize::try_from(start).ok()?..)?.get(..length as usize)?;
        if !self.trusted[number].load(Relaxed) {
            (page_checksum(&self.bytes, number, page) == checksum).then_some(())?;
            self.trusted[number].store(true, Relaxed);
        }
        Some(page)
    }
}

#[allow(unsafe_code)]
fn map(path: &Path) -> std::io::Result<Mmap> {
    let file = File::open(path)?;
    // SAFETY: a mapped file must not change. The builder never writes to a finished table: it
    // renames a new file into place, which leaves this mapping with the old one.
    unsafe { Mmap::map(&file) }
}
