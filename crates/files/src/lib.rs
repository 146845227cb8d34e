//! The one way to replace a user's file, and the one gate for a [`Format`]'s mark and version.
//!
//! **Internal.** This crate may change in any release.
//!
//! A [`Target`] replaces only the version of a file that it last saw, and only with a whole result.
//! The file keeps its owner, its mode and its links.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("club.pdn");
//! let mut target = kingmoot_files::Target::claim(&path)?;
//! target.write(b"11-15")?;
//!
//! std::fs::write(&path, "someone else's games")?;
//! assert!(target.write(b"11-15 23-19").is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clock;
mod draft;
mod format;
mod paths;
mod target;

use std::io;
use std::path::{Path, PathBuf};

pub use clock::SaveClock;
pub use draft::remove_leftovers;
pub use format::{Format, Heading, Newer, Refusal};
pub use paths::{create_beside, create_like, is_same_file, refuse_dash};
pub use target::Target;

/// A file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    /// The file, as the user named it.
    pub path: PathBuf,
    /// Why not.
    pub cause: io::Error,
}

impl WriteError {
    /// Turns a cause into an error about this file.
    pub fn of(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { path: path.into(), cause }
    }
}
