//! What can be wrong with a table's file.

use std::io;
use std::path::{Path, PathBuf};

use kingmoot_files::{Newer, Refusal};

/// A table, or a folder of them, that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} {fault}", path.display())]
pub struct TableError {
    path: PathBuf,
    pub(crate) fault: Fault,
}

impl TableError {
    pub(crate) fn new(path: PathBuf, fault: Fault) -> Self {
        Self { path, fault }
    }

    /// The file or folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The same as a warning, where play goes on.
    #[doc(hidden)]
    pub fn warning(&self) -> String {
        format!("{self}. Going on without it")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("cannot be read: {0}")]
    Unreadable(String),
    #[error("is not a Kingmoot table")]
    NotATable,
    #[error(transparent)]
    Newer(Newer),
    #[error("is missing: building the tables again replaces it")]
    Missing,
    #[error("is cut short: building the tables again replaces it")]
    CutShort,
    #[error("is damaged: building the tables again replaces it")]
    Damaged,
    #[error("holds another table than its name says: building the tables again replaces it")]
    Misnamed,
}

/// The mark has been seen by then, so a version that never was is damage.
impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Foreign => Self::Damaged,
            Refusal::Newer(newer) => Self::Newer(newer),
        }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::CutShort,
            _ => Self::Unreadable(error.to_string()),
        }
    }
}
