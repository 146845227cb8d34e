//! Why a match or an evaluation fails.

use crate::WriteError;
use crate::spec::SpecError;

/// Why games could not be played or kept.
#[derive(Debug, thiserror::Error)]
pub enum MatchError {
    /// A player cannot be made.
    #[error(transparent)]
    Player(#[from] SpecError),
    /// The games could not be saved.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The games of an earlier run cannot be used.
    #[error("cannot use the match in {name}: {fault}")]
    Saved {
        /// Their file.
        name: String,
        /// What is wrong with it.
        fault: String,
    },
    /// Shards do not make up one match.
    #[error("cannot merge: {0}")]
    Shards(String),
}
