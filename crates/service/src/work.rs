//! The one file that holds all of a user's work: each file of the store, byte for byte, in JSON.

use std::borrow::Cow;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use crate::limits::WORK_BYTES;
use crate::problem::{Problem, Result};

const FORMAT: &str = "kingmoot-work";
const VERSION: u64 = 1;

/// The page's own settings, which only it reads.
pub type Preferences = serde_json::Map<String, serde_json::Value>;

/// A path in the store, and the bytes there.
pub type StoredFile = (String, Vec<u8>);

pub struct Work {
    pub preferences: Preferences,
    /// Within a folder, the oldest comes first.
    pub files: Vec<StoredFile>,
    /// The paths of files that did not arrive as they were written.
    pub damaged: Vec<String>,
}

/// Why a file holds no work. Each reads on from the file's name.
#[derive(Debug, thiserror::Error)]
pub enum WorkError {
    #[error("is not a file that “Export my work” made")]
    Foreign,
    #[error("has format version {0}, and this Kingmoot reads up to {VERSION}: upgrade Kingmoot")]
    Newer(u64),
    #[error("is damaged: its end is missing")]
    Cut,
    #[error("is damaged: {0}")]
    Damaged(serde_json::Error),
}

#[derive(Serialize, Deserialize)]
struct Entry<'a> {
    path: Cow<'a, str>,
    crc32: u32,
    #[serde(flatten)]
    bytes: Bytes<'a>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Bytes<'a> {
    Text(Cow<'a, str>),
    Base64(String),
}

impl Work {
    /// The whole file, with a line for each stored one.
    pub fn write(self) -> Result<String> {
        let preferences = serde_json::Value::Object(self.preferences);
        let mut text = format!(
            "{{\"format\":\"{FORMAT}\",\"version\":{VERSION},\"preferences\":{preferences},\"files\":["
        );
        for (place, (path, bytes)) in self.files.into_iter().enumerate() {
            let entry = Entry {
                path: path.into(),
                crc32: crc32fast::hash(&bytes),
                bytes: match str::from_utf8(&bytes) {
                    Ok(text) => Bytes::Text(text.into()),
                    Err(_) => Bytes::Base64(BASE64_STANDARD.encode(&bytes)),
                },
            };
            text += if place == 0 { "\n" } else { ",\n" };
            text += &serde_json::to_string(&entry).map_err(Problem::internal)?;
        }
        text += "\n]}\n";
        if text.len() > WORK_BYTES {
            return Err(Problem::invalid(format!(
                "your work would take more than the {} MiB that can be imported: remove a collection from the explorer",
                WORK_BYTES >> 20
            )));
        }
        Ok(text)
    }

    pub fn read(bytes: &[u8]) -> std::result::Result<Self, WorkError> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<String>,
            #[serde(default)]
            version: u64,
        }
        #[derive(Deserialize)]
        struct File {
            #[serde(default)]
            preferences: Preferences,
            files: Vec<Entry<'static>>,
        }

        let text = encoding_rs::UTF_8.decode(bytes).0;
        let damaged = |error: serde_json::Error| match error {
            _ if !text.contains(FORMAT) => WorkError::Foreign,
            _ if error.is_eof() => WorkError::Cut,
            _ => WorkError::Damaged(error),
        };
        let Header { format, version } = serde_json::from_str(&text).map_err(damaged)?;
        if format.as_deref() != Some(FORMAT) {
            return Err(WorkError::Foreign);
        } else if version > VERSION {
            return Err(WorkError::Newer(version));
        }
        let File { preferences, files } = serde_json::from_str(&text).map_err(damaged)?;
        let mut work = Self { preferences, files: Vec::new(), damaged: Vec::new() };
        for Entry { path, crc32, bytes } in files {
            let bytes = match bytes {
                Bytes::Text(text) => Some(text.into_owned().into_bytes()),
                Bytes::Base64(digits) => BASE64_STANDARD.decode(digits).ok(),
            };
            match bytes.filter(|bytes| crc32fast::hash(bytes) == crc32) {
                Some(bytes) => work.files.push((path.into(), bytes)),
                None => work.damaged.push(path.into()),
            }
        }
        Ok(work)
    }
}
