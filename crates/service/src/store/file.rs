//! A saved thing as it is stored: its content, and what is known of its past.

use kingmoot_files::{Format, Heading, Refusal};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::history::History;
use super::{Document, Id};
use crate::problem::{Problem, Result};

/// A JSON file, with the second file that belongs to it if its kind has one.
pub struct File<T> {
    pub past: Past,
    pub content: T,
    pub attached: Vec<u8>,
}

#[derive(Clone, Default)]
pub struct Past {
    pub revision: u32,
    /// When it was last changed, at any door, in milliseconds since 1970.
    pub saved: Option<u64>,
    pub history: History,
}

/// The first releases stored only the version, the revision and the content.
#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    version: u32,
    revision: u32,
    saved: Option<u64>,
    #[serde(default)]
    history: History,
    /// Of the content and the second file, as they were when the history was written.
    crc32: Option<u32>,
    #[serde(borrow)]
    content: &'a RawValue,
}

impl<T: Document> File<T> {
    /// `name` is what a message calls it.
    pub fn read(id: &Id, name: &str, json: &[u8], attached: Vec<u8>) -> Result<Self> {
        let (json, _, false) = encoding_rs::UTF_8.decode(json) else {
            return Err(Problem::invalid(format!("{name} is damaged: it is not UTF-8")));
        };
        let damaged = |error| Problem::invalid(format!("{name} is damaged: {error}"));
        let heading: Heading = serde_json::from_str(&json).map_err(damaged)?;
        let format = Format { mark: "", version: T::VERSION };
        format.admit(heading.version.unwrap_or(0)).map_err(|refusal| match refusal {
            Refusal::Foreign => Problem::invalid(format!("{name} is damaged: it has no version")),
            Refusal::Newer(newer) => Problem::invalid(format!("{name} {newer}")),
        })?;
        let Envelope { revision, saved, mut history, crc32, content, .. } =
            serde_json::from_str(&json).map_err(damaged)?;
        let is_first = heading.version == Some(1);
        let attached = if is_first { T::migrate_attached(attached) } else { attached };
        // What another program has changed is neither newer nor older than anything.
        let found = checksum(content, &attached);
        if crc32 != Some(found) || history.runs().next().is_none() {
            history = History::beginning_at(id, found);
        }
        let content = serde_json::from_str(content.get()).map_err(damaged)?;
        Ok(Self { past: Past { revision, saved, history }, content, attached })
    }
}

/// The JSON file of a thing.
pub fn write<T: Document>(past: Past, content: &T, attached: &[u8]) -> Result<Vec<u8>> {
    let content = &serde_json::value::to_raw_value(content).map_err(Problem::internal)?;
    let (Past { revision, saved, history }, crc32) = (past, Some(checksum(content, attached)));
    super::json(&Envelope { version: T::VERSION, revision, saved, history, crc32, content })
}

fn checksum(content: &RawValue, attached: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(content.get().as_bytes());
    hasher.update(attached);
    hasher.finalize()
}
