//! The mark and version that every stored format carries.

use serde::Deserialize;

/// One of Kingmoot's formats. It admits every version from 1 to its own.
///
/// ```
/// use kingmoot_files::{Format, Refusal};
///
/// const PUZZLES: Format = Format { mark: "kingmoot-puzzles ", version: 2 };
/// assert_eq!(PUZZLES.admit_label("kingmoot-puzzles 1"), Ok(1));
/// assert_eq!(PUZZLES.admit_label("kingmoot-puzzles 3"), Err(PUZZLES.newer(3).into()));
/// assert_eq!(PUZZLES.admit_label("kingmoot-puzzles 0"), Err(Refusal::Foreign));
/// assert_eq!(PUZZLES.admit_label("kingmoot-match 3"), Err(Refusal::Foreign));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// What tells it from other files. In a label or a head, all that stands before the version.
    pub mark: &'static str,
    /// The version that this release writes.
    pub version: u32,
}

/// A later release wrote it. The message wants a subject: the file's name, or "it".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("has format version {found}, and this Kingmoot reads up to {known}: upgrade Kingmoot")]
pub struct Newer {
    /// The file's version.
    pub found: u32,
    known: u32,
}

/// Why a format does not admit a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It lacks the mark, or a version that any release wrote.
    Foreign,
    /// A later release wrote it.
    Newer(Newer),
}

impl From<Newer> for Refusal {
    fn from(newer: Newer) -> Self {
        Self::Newer(newer)
    }
}

/// What a JSON document says that it is. Read it before the rest, whose layout may be unknown.
#[derive(Debug, Deserialize)]
pub struct Heading {
    /// The mark.
    pub format: Option<String>,
    /// The version.
    pub version: Option<u32>,
}

impl Format {
    /// The error for a file of a later version.
    pub const fn newer(&self, found: u32) -> Newer {
        Newer { found, known: self.version }
    }

    /// Admits a version, where the mark has been seen or there is none.
    pub fn admit(&self, version: u32) -> Result<u32, Refusal> {
        match version {
            0 => Err(Refusal::Foreign),
            _ if version > self.version => Err(self.newer(version).into()),
            _ => Ok(version),
        }
    }

    /// Admits a JSON document.
    pub fn admit_heading(&self, heading: &Heading) -> Result<u32, Refusal> {
        let is_ours = heading.format.as_deref() == Some(self.mark);
        self.admit(heading.version.filter(|_| is_ours).ok_or(Refusal::Foreign)?)
    }

    /// The mark and the version in digits: a text's first line, or `format` in safetensors.
    pub fn label(&self) -> String {
        format!("{}{}", self.mark, self.version)
    }

    /// Admits a [label](Self::label).
    pub fn admit_label(&self, label: &str) -> Result<u32, Refusal> {
        let version = label.strip_prefix(self.mark).and_then(|rest| rest.trim().parse().ok());
        self.admit(version.ok_or(Refusal::Foreign)?)
    }

    /// The mark and the version in four bytes, little-endian: the start of a binary file.
    pub fn head(&self) -> Vec<u8> {
        [self.mark.as_bytes(), &self.version.to_le_bytes()].concat()
    }

    /// Admits bytes that start with a [head](Self::head).
    pub fn admit_head(&self, bytes: &[u8]) -> Result<u32, Refusal> {
        let version = bytes.strip_prefix(self.mark.as_bytes()).and_then(<[u8]>::first_chunk);
        self.admit(u32::from_le_bytes(*version.ok_or(Refusal::Foreign)?))
    }
}
