//! Reading files a page at a time, through a cache of bounded size.
//!
//! Only a page that has passed its checksum is kept, and it is a copy. So a file that changes
//! while it is in use can fail to answer, but cannot answer wrongly.

use std::fs::File;
use std::io::{ErrorKind, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use crate::{Fault, TableError};

const CACHE_BYTES: u64 = 256 << 20;
/// About what the cache spends on keeping a page, beside its bytes.
const UPKEEP_BYTES: u64 = 128;
const USUAL_PAGE_BYTES: u64 = 8 << 10;

/// The number of a file, and of a page in it.
pub type PageKey = (u32, u32);

#[derive(Clone)]
struct ByBytes;

impl Weighter<PageKey, Arc<[u8]>> for ByBytes {
    fn weight(&self, _: &PageKey, page: &Arc<[u8]>) -> u64 {
        page.len() as u64 + UPKEEP_BYTES
    }
}

pub struct PageCache(Cache<PageKey, Arc<[u8]>, ByBytes>);

impl PageCache {
    pub fn new() -> Self {
        Self(Cache::with_weighter((CACHE_BYTES / USUAL_PAGE_BYTES) as usize, CACHE_BYTES, ByBytes))
    }

    #[inline]
    pub fn get_or_read(
        &self,
        key: PageKey,
        read: impl FnOnce() -> Result<Vec<u8>, Fault>,
    ) -> Result<Arc<[u8]>, Fault> {
        if let Some(page) = self.0.get(&key) {
            return Ok(page);
        }
        let page: Arc<[u8]> = read()?.into();
        self.0.insert(key, page.clone());
        Ok(page)
    }
}

/// A table's file. It is opened for each read, since there may be thousands.
pub struct Source {
    pub path: PathBuf,
    pub size: u64,
    fault: OnceLock<Fault>,
}

impl Source {
    pub fn new(path: PathBuf, size: u64) -> Self {
        Self { path, size, fault: OnceLock::new() }
    }

    /// `None` if there is no such file.
    pub fn find(path: &Path) -> Result<Option<Self>, TableError> {
        match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(TableError::new(path.into(), error.into())),
            // Opening a pipe would wait for ever.
            Ok(file) if !file.is_file() => Err(TableError::new(path.into(), Fault::NotATable)),
            Ok(file) => Ok(Some(Self::new(path.into(), file.len()))),
        }
    }

    pub fn read(&self, start: u64, length: usize) -> Result<Vec<u8>, Fault> {
        if start.saturating_add(length as u64) > self.size {
            return Err(Fault::Damaged);
        }
        let (mut file, mut bytes) = (File::open(&self.path)?, vec![0; length]);
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// Does something with the file, unless it has ever failed: then it answers nothing more.
    #[inline]
    pub fn attempt<T>(&self, work: impl FnOnce() -> Result<T, Fault>) -> Option<T> {
        if self.fault.get().is_some() {
            return None;
        }
        work().map_err(|fault| self.fault.set(fault)).ok()
    }

    /// The damage found so far.
    pub fn problem(&self) -> Option<TableError> {
        self.fault.get().map(|fault| self.error(fault.clone()))
    }

    pub fn error(&self, fault: Fault) -> TableError {
        TableError::new(self.path.clone(), fault)
    }
}
