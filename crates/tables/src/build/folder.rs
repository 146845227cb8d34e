//! The folder that a build writes to.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::MOST_BUILT_PIECES;
use crate::cache::PageCache;
use crate::file::{Name, Table};
use crate::{Fault, TableError};

const LOCK: &str = "build.lock";
/// One fixed name is safe under the lock, and what a killed build left is then written over.
const UNFINISHED: &str = "unfinished.tmp";

/// Why a build cannot go on. The tables that were finished are unharmed.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The builder cannot make tables of this many pieces.
    #[error("tables can be built for 2 to {MOST_BUILT_PIECES} pieces, not {0}")]
    Pieces(u32),
    /// Another build holds the folder.
    #[error("another build is at work in {}: wait for it to end", .0.display())]
    Busy(PathBuf),
    /// A file or the folder cannot be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A later Kingmoot made a table there, which must not be replaced.
    #[error(transparent)]
    Newer(TableError),
}

/// The system lets go of the lock when the process ends, however it ends.
pub struct Folder {
    path: PathBuf,
    _lock: File,
}

impl Folder {
    pub fn lock(path: &Path) -> Result<Self, BuildError> {
        let failed = |cause| BuildError::Write { path: path.into(), cause };
        let lock = fs::create_dir_all(path)
            .and_then(|()| File::create(path.join(LOCK)))
            .map_err(failed)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path: path.into(), _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(BuildError::Busy(path.into())),
            Err(TryLockError::Error(cause)) => Err(failed(cause)),
        }
    }

    pub fn size_if_whole(&self, name: Name) -> Result<Option<u64>, BuildError> {
        match Table::open(&self.path, name, &PageCache::new().into()) {
            Ok(table) => Ok(table.filter(Table::is_whole).map(|table| table.size())),
            Err(error) if matches!(error.fault, Fault::NewerVersion(_)) => {
                Err(BuildError::Newer(error))
            }
            Err(_) => Ok(None),
        }
    }

    /// Puts a table in place whole or not at all, and returns its size.
    pub fn save(&self, name: Name, bytes: &[u8]) -> Result<u64, BuildError> {
        let (unfinished, path) = (self.path.join(UNFINISHED), self.path.join(name.to_string()));
        let write = || {
            let mut file = File::create(&unfinished)?;
            file.write_all(bytes)?;
            file.sync_all()
        };
        let saved = write().and_then(|()| fs::rename(&unfinished, &path));
        saved.map(|()| bytes.len() as u64).map_err(|cause| {
            // On a full disk this gives the space back. The first failure is the one to report.
            let _ = fs::remove_file(&unfinished);
            BuildError::Write { path, cause }
        })
    }
}
