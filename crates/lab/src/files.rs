//! Writing a file whole or not at all.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use atomic_write_file::AtomicWriteFile;

/// How a file of self-play games begins. They may have taken hours, so nothing replaces one.
pub(crate) const GAMES_MAGIC: &[u8; 16] = b"kingmoot-games\r\n";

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

/// Whether writing to one path would replace the other, even if neither exists yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let full = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        let by_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(by_folder).or(Some(path.clone()))
    };
    full(one) == full(other)
}

/// Says when long work should save what it has, so that a killed run loses little.
pub(crate) struct SaveClock {
    due: Instant,
}

impl SaveClock {
    const PAUSE: Duration = Duration::from_secs(5);
    /// The pause grows with the file, so that saving takes at most one part in this many.
    const PARTS: u32 = 100;

    pub fn new() -> Self {
        Self { due: Instant::now() + Self::PAUSE }
    }

    /// A failure does not end the work: a full disk may clear, and if not, the last save says so.
    pub fn save_if_due(&mut self, save: impl FnOnce() -> Result<(), WriteError>) {
        let now = Instant::now();
        if now >= self.due {
            let _ = save();
            self.due = now + Self::PAUSE.max(now.elapsed() * Self::PARTS);
        }
    }
}

fn open(path: &Path) -> io::Result<AtomicWriteFile> {
    refuse_dash(path)?;
    // Renaming over a device or a link would replace it, not write to it.
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    if target.exists() && !target.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if holds_games(&target) {
        return Err(io::Error::other("that would replace games of self-play"));
    }
    AtomicWriteFile::open(target)
}

/// Whoever writes `-` means standard output, and no file of that name.
pub(crate) fn refuse_dash(path: &Path) -> io::Result<()> {
    if path == "-" {
        return Err(io::Error::other("this needs a file, and not standard output"));
    }
    Ok(())
}

/// Whether a file begins as self-play games do. A pipe is not read, since that would use it up.
pub fn holds_games(path: &Path) -> bool {
    let mut head = [0; GAMES_MAGIC.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
        && head == *GAMES_MAGIC
}
