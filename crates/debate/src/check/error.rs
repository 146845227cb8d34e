//! What can be wrong with a saved analysis.

use kingmoot_files::Format;

/// An analysis has no mark but its fields.
pub const FORMAT: Format = Format { mark: "", version: 3 };
/// Well above the largest analysis that the prover's limits allow.
pub const LARGEST_FILE: u64 = 32 << 20;

/// Why an analysis cannot be read, or does not hold.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The input cannot be read.
    #[error("{0}")]
    Unreadable(std::io::Error),
    /// It is larger than any analysis.
    #[error("it is over {} MB, and so too large to be an analysis", LARGEST_FILE >> 20)]
    TooLarge,
    /// It is not the JSON of an analysis.
    #[error("{0}")]
    Malformed(String),
    /// A later Kingmoot wrote it.
    #[error("it {}", FORMAT.newer(u32::try_from(*.0).unwrap_or(u32::MAX)))]
    NewerVersion(u64),
    /// A fact rests on an endgame table that is not at hand. No other fault was found.
    #[error(
        "at {place}: the fact cannot be checked without the {pieces}-piece endgame tables. No other fault was found"
    )]
    #[non_exhaustive]
    MissingTable {
        /// The first such fact.
        place: String,
        /// The most pieces that any of them needs.
        pieces: u32,
    },
    /// Something in it is false or inconsistent.
    #[error("at {place}: {fault}")]
    #[non_exhaustive]
    Unsound {
        /// The field, as a path such as `moves[9-13].witnesses[0]`.
        place: String,
        /// What is wrong with it.
        fault: String,
    },
}

pub fn unsound(place: impl Into<String>, fault: impl ToString) -> VerifyError {
    VerifyError::Unsound { place: place.into(), fault: fault.to_string() }
}
