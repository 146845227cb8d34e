//! Writing a file whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// A file could not be written. Whatever was there before is untouched.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    path: PathBuf,
    cause: io::Error,
}

/// Replaces a file's contents in one step.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), WriteError> {
    let write = || {
        let mut file = open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|cause| WriteError { path: path.into(), cause })
}

/// Finds out before long work whether its result could be saved. It changes nothing.
pub fn check_writable(path: &Path) -> Result<(), WriteError> {
    open(path)
        .and_then(AtomicWriteFile::discard)
        .map_err(|cause| WriteError { path: path.into(), cause })
}

fn open(path: &Path) -> io::Result<AtomicWriteFile> {
    // Renaming over a device or a link would replace it, not write to it.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    if target.exists() && !target.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    AtomicWriteFile::open(target)
}
