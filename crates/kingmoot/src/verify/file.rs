//! An analysis as JSON.

use std::io::Read;

use kingmoot_debate::check::{FORMAT, LARGEST_FILE, VerifyError};
use kingmoot_debate::json;
use kingmoot_files::Refusal;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::analysis::Analysis;

impl Analysis {
    /// Its JSON, on one line, as `kingmoot analyze --json` prints it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }

    /// Reads the JSON of an analysis. It does not check what the analysis says.
    pub fn read(input: impl Read) -> Result<Self, VerifyError> {
        #[derive(Deserialize)]
        struct Heading {
            version: u32,
            player: Option<String>,
            method: Option<IgnoredAny>,
        }
        let mut bytes = Vec::new();
        input.take(LARGEST_FILE + 1).read_to_end(&mut bytes).map_err(VerifyError::Unreadable)?;
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(VerifyError::TooLarge);
        }
        let text =
            json::decode(&bytes).ok_or_else(|| VerifyError::Malformed("it is not text".into()))?;
        let Heading { version, player, method } =
            serde_json::from_str(&text).map_err(|error| malformed(&error, &text, ""))?;
        match player.as_deref().filter(|&name| !matches!(name, "engine" | "classic")) {
            _ if let Err(Refusal::Newer(newer)) = FORMAT.admit(version) => {
                Err(VerifyError::NewerVersion(newer.found.into()))
            }
            Some(name) if method.is_none() => Err(VerifyError::Malformed(format!(
                "the player {} holds no debate: only `engine` and `classic` do",
                kingmoot_rules::quote(name)
            ))),
            _ => serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(&text))
                .map_err(|error| malformed(error.inner(), &text, &error.path().to_string())),
        }
    }
}

fn malformed(error: &serde_json::Error, text: &str, path: &str) -> VerifyError {
    let cause = error.to_string();
    // A cut in the middle of a number shows as a bad number.
    let ends_in_a_number =
        cause.starts_with("invalid number") && text.ends_with(['-', '+', '.', 'e']);
    VerifyError::Malformed(if error.is_eof() || ends_in_a_number {
        format!("it is empty or cut short ({cause})")
    } else if cause.starts_with("recursion limit") {
        "it is nested too deeply to be an analysis".into()
    } else if path.len() > 1 {
        format!("at {path}: {cause}")
    } else {
        format!("it is not the JSON of `kingmoot analyze --json` ({cause})")
    })
}
