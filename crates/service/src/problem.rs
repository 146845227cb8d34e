//! Why a request fails, as a kind and a sentence.

use serde::Serialize;
use ts_rs::TS;

/// A failed request.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    /// Its kind.
    pub fault: Fault,
    message: String,
}

/// A kind of failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The body is not JSON.
    Malformed,
    /// What it names is not there.
    Missing,
    /// Work that is running must end first.
    Busy,
    /// The body passes its limit.
    TooLarge,
    /// It asks for something that cannot be done.
    Invalid,
    /// The request is not to blame.
    Internal,
}

/// An answer, or why there is none.
pub type Result<T> = std::result::Result<T, Problem>;

impl Problem {
    /// The message starts in lower case, and has no full stop.
    pub fn new(fault: Fault, message: impl ToString) -> Self {
        Self { fault, message: message.to_string() }
    }

    /// A [`Fault::Invalid`].
    pub fn invalid(message: impl ToString) -> Self {
        Self::new(Fault::Invalid, message)
    }

    /// A [`Fault::Internal`].
    pub fn internal(message: impl ToString) -> Self {
        Self::new(Fault::Internal, message)
    }
}

/// The answer to something that a person typed or tried, where a refusal is no fault of the page.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Checked<T> {
    Accepted(T),
    Refused(String),
}

impl<T, E: ToString> From<std::result::Result<T, E>> for Checked<T> {
    fn from(result: std::result::Result<T, E>) -> Self {
        result.map_or_else(|why| Self::Refused(why.to_string()), Self::Accepted)
    }
}
