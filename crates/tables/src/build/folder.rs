//! The folder that a build writes to.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Built;
use crate::cache::PageCache;
use crate::file::{Name, Table};
use crate::slice::Slice;
use crate::slice::file::SliceFile;
use crate::{BUILT_PIECES, Fault, Scope, TableError};

/// Why a build cannot go on. The tables that were finished are unharmed.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The builder cannot make tables of this many pieces.
    #[error("tables can be built for {least} to {most} pieces, not {0}", least = BUILT_PIECES.start(), most = BUILT_PIECES.end())]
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
    /// The system refuses the memory.
    #[error("building {pieces} pieces needs {megabytes} MB of memory, and the system refuses it")]
    Memory {
        /// The pieces that were to be built.
        pieces: u32,
        /// What that takes.
        megabytes: u32,
    },
    /// A later Kingmoot made a table there, which must not be replaced.
    #[error(transparent)]
    Newer(TableError),
    /// A slice that another rests on was lost or damaged during the build.
    #[error(transparent)]
    Unusable(#[from] TableError),
}

/// The system lets go of the locks when the process ends, however it ends.
pub struct Folder {
    pub path: PathBuf,
    /// One fixed name is safe under the locks, and what a killed build left is then written over.
    unfinished: PathBuf,
    _locks: Vec<File>,
}

type Lock = fn(&File) -> Result<(), TryLockError>;

impl Folder {
    /// Shards share the folder with each other, and with no other build.
    pub fn lock(path: &Path, scope: Scope) -> Result<Self, BuildError> {
        Self::lock_with(path, scope.checked()?, File::try_lock_shared, File::try_lock)
    }

    fn lock_with(path: &Path, scope: Scope, shared: Lock, sole: Lock) -> Result<Self, BuildError> {
        let failed = |cause| BuildError::Write { path: path.into(), cause };
        // Where the file system cannot lock, building without the guard beats not building.
        let lock = |name: &str, lock: Lock| {
            let mut options = File::options();
            let options = options.read(true).write(true).create(true).truncate(false);
            let file = options.open(path.join(name)).map_err(failed)?;
            match lock(&file) {
                Err(TryLockError::WouldBlock) => Err(BuildError::Busy(path.into())),
                locked => Ok(locked.ok().map(|()| file)),
            }
        };
        fs::create_dir_all(path).map_err(failed)?;
        let (mut locks, mut builder) = (Vec::new(), String::new());
        let [number, count] = scope.shard;
        if count > 1 {
            locks.extend(lock("build.lock", shared)?);
            builder = format!("-{number}-of-{count}");
        }
        match lock(&format!("build{builder}.lock"), sole)? {
            Some(lock) => locks.push(lock),
            None => builder += &format!("-{}", std::process::id()),
        }
        let unfinished = path.join(format!("unfinished{builder}.tmp"));
        Ok(Self { path: path.into(), unfinished, _locks: locks })
    }

    /// `None` if it is missing or damaged.
    pub fn size_of_table(&self, name: Name) -> Result<Option<u64>, BuildError> {
        let table = unless_newer(Table::open(&self.path, name, &PageCache::new().into()))?;
        Ok(table.filter(Table::is_whole).map(|table| table.source.size))
    }

    /// `None` if it is missing or damaged.
    pub fn size_of_slice(&self, slice: Slice) -> Result<Option<u64>, BuildError> {
        let file = unless_newer(SliceFile::open(&self.path, slice))?;
        Ok(file.filter(SliceFile::is_whole).map(|file| file.source.size))
    }

    /// Puts a file in place whole or not at all, and counts it.
    pub fn save(&self, path: &Path, bytes: &[u8], built: &mut Built) -> Result<(), BuildError> {
        let write = || {
            let mut file = File::create(&self.unfinished)?;
            file.write_all(bytes)?;
            file.sync_all()?;
            path.parent().map_or(Ok(()), fs::create_dir_all)
        };
        write().and_then(|()| fs::rename(&self.unfinished, path)).map_err(|cause| {
            // On a full disk this gives the space back. The first failure is the one to report.
            let _ = fs::remove_file(&self.unfinished);
            BuildError::Write { path: path.into(), cause }
        })?;
        built.written += 1;
        built.missing -= 1;
        built.bytes += bytes.len() as u64;
        Ok(())
    }
}

fn unless_newer<T>(opened: Result<Option<T>, TableError>) -> Result<Option<T>, BuildError> {
    match opened {
        Err(error) if matches!(error.fault, Fault::Newer(_)) => Err(BuildError::Newer(error)),
        other => Ok(other.ok().flatten()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_cannot_be_locked_is_built_in_under_a_name_of_its_own() {
        let place = tempfile::tempdir().unwrap();
        let none: Lock = |_| Err(TryLockError::Error(io::ErrorKind::Unsupported.into()));
        for scope in [2.into(), Scope { shard: [1, 2], ..2.into() }] {
            let folder = Folder::lock_with(place.path(), scope, none, none).unwrap();
            assert_ne!(folder.unfinished, Folder::lock(place.path(), scope).unwrap().unfinished);
            let (file, mut built) =
                (place.path().join("a"), Built { missing: 1, ..Built::default() });
            folder.save(&file, b"whole", &mut built).unwrap();
            assert_eq!(fs::read(file).unwrap(), b"whole");
        }
    }
}
