//! The one file that holds all of a user's work: each file of the store, byte for byte, in JSON.

use std::borrow::Cow;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use kingmoot_files::{Format, Newer, Refusal};
use serde::{Deserialize, Serialize};

use crate::limits::WORK_BYTES;
use crate::problem::{Problem, Result};

const FORMAT: Format = Format { mark: "kingmoot-work", version: 2 };

/// The page's own settings, which only it reads.
pub type Preferences = serde_json::Map<String, serde_json::Value>;

pub struct StoredFile {
    pub path: String,
    /// When it was written, in milliseconds since 1970. An old file holds no time of its own.
    pub modified: Option<u64>,
    pub bytes: Vec<u8>,
}

pub struct Work {
    pub preferences: Preferences,
    pub files: Vec<StoredFile>,
    /// The paths of files that did not arrive as they were written.
    pub damaged: Vec<String>,
}

/// Why a file holds no work. Each reads on from the file's name.
#[derive(Debug, thiserror::Error)]
pub enum WorkError {
    #[error("is not a file that “Export my work” made")]
    Foreign,
    #[error(transparent)]
    Newer(Newer),
    #[error("is damaged: its end is missing")]
    Cut,
    #[error("is damaged: {0}")]
    Damaged(serde_json::Error),
}

#[derive(Serialize, Deserialize)]
struct Entry<'a> {
    path: String,
    modified: Option<u64>,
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
        let Format { mark, version } = FORMAT;
        let mut text = format!(
            "{{\"format\":\"{mark}\",\"version\":{version},\"preferences\":{preferences},\"files\":["
        );
        for (place, StoredFile { path, modified, bytes }) in self.files.into_iter().enumerate() {
            let entry = Entry {
                path,
                modified,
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
        struct File {
            #[serde(default)]
            preferences: Preferences,
            files: Vec<Entry<'static>>,
        }

        let text = encoding_rs::UTF_8.decode(bytes).0;
        let damaged = |error: serde_json::Error| match error {
            _ if !text.contains(FORMAT.mark) => WorkError::Foreign,
            _ if error.is_eof() => WorkError::Cut,
            _ => WorkError::Damaged(error),
        };
        let heading = serde_json::from_str(&text).map_err(damaged)?;
        FORMAT.admit_heading(&heading).map_err(|refusal| match refusal {
            Refusal::Foreign => WorkError::Foreign,
            Refusal::Newer(newer) => WorkError::Newer(newer),
        })?;
        let File { preferences, files } = serde_json::from_str(&text).map_err(damaged)?;
        let mut work = Self { preferences, files: Vec::new(), damaged: Vec::new() };
        for Entry { path, modified, crc32, bytes } in files {
            let bytes = match bytes {
                Bytes::Text(text) => Some(text.into_owned().into_bytes()),
                Bytes::Base64(digits) => BASE64_STANDARD.decode(digits).ok(),
            };
            match bytes.filter(|bytes| crc32fast::hash(bytes) == crc32) {
                Some(bytes) => work.files.push(StoredFile { path, modified, bytes }),
                None => work.damaged.push(path),
            }
        }
        Ok(work)
    }
}
