//! The name of a saved thing.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

const DIGITS: usize = 12;

/// Twelve hexadecimal digits, so that it can never be a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(try_from = "String")]
pub struct Id(String);

impl Id {
    pub fn random() -> Self {
        Self(format!("{:0DIGITS$x}", rand::random::<u64>() >> (64 - 4 * DIGITS)))
    }
}

impl TryFrom<String> for Id {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        if text.len() == DIGITS && text.bytes().all(is_digit) {
            return Ok(Self(text));
        }
        Err(format!("{} is not an id of {DIGITS} hexadecimal digits", kingmoot_rules::quote(&text)))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
