//! How far each kind of positional reason is heard.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use kingmoot_files::{Format, Heading, Refusal};
use serde::{Deserialize, Serialize};

use crate::witness::Kind;

const FORMAT: Format = Format { mark: "kingmoot-trust", version: 1 };
const LARGEST_FILE: u64 = 1 << 20;

/// A trust from 0 to 1 for each kind of positional reason. A kind with none is never called.
///
/// The default is built in, and `kingmoot train trust` fits others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Kind, f64>")]
pub struct Trust(BTreeMap<Kind, f64>);

/// Why trusts cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct TrustError(String);

#[derive(Serialize)]
struct TrustFile<'a> {
    format: &'a str,
    version: u32,
    trust: &'a Trust,
}

impl Trust {
    /// Reads a file that `kingmoot train trust` wrote.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, TrustError> {
        let mut bytes = Vec::new();
        std::fs::File::open(&path)
            .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes))
            .map_err(|error| error.to_string())
            .and_then(|_| Self::from_json(&bytes))
            .map_err(|cause| {
                TrustError(format!("cannot use the trusts in {}: {cause}", path.as_ref().display()))
            })
    }

    /// The trust in a kind of reason, which is 0 if it has been dropped.
    pub fn of(&self, kind: Kind) -> f64 {
        self.0.get(&kind).copied().unwrap_or(0.0)
    }

    /// The text of a file that [`Trust::load`] reads.
    pub fn to_json(&self) -> String {
        let file = TrustFile { format: FORMAT.mark, version: FORMAT.version, trust: self };
        serde_json::to_string_pretty(&file).unwrap_or_default() + "\n"
    }

    fn from_json(bytes: &[u8]) -> Result<Self, String> {
        const FOREIGN: &str = "it is not a file made by `kingmoot train trust`";
        let text = crate::json::decode(bytes).ok_or(FOREIGN)?;
        let damaged = |error| format!("{FOREIGN}, or is damaged ({error})");
        let file: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
        match FORMAT.admit_heading(&Heading::deserialize(&file).map_err(damaged)?) {
            Ok(_) => Self::from_labels(&file["trust"]),
            Err(Refusal::Newer(newer)) => Err(format!("it {newer}")),
            Err(Refusal::Foreign) => Err(FOREIGN.into()),
        }
    }

    /// People edit these by hand, so a slip is named by its label.
    fn from_labels(trusts: &serde_json::Value) -> Result<Self, String> {
        let read = |(label, trust): (&String, &serde_json::Value)| {
            let kind = Kind::positional().find(|kind| kind.to_string() == *label);
            let kind =
                kind.ok_or_else(|| format!("{label:?} is not a positional reason of the engine"))?;
            let trust =
                trust.as_f64().ok_or_else(|| format!("the trust in {kind} is not a number"))?;
            Ok((kind, trust))
        };
        let trusts = trusts.as_object().ok_or("it has no `trust` object")?;
        let trusts: BTreeMap<_, _> = trusts.iter().map(read).collect::<Result<_, String>>()?;
        Self::try_from(trusts).map_err(|error| error.0)
    }
}

impl TryFrom<BTreeMap<Kind, f64>> for Trust {
    type Error = TrustError;

    fn try_from(trusts: BTreeMap<Kind, f64>) -> Result<Self, TrustError> {
        for (kind, trust) in &trusts {
            if !kind.is_positional() {
                return Err(TrustError(format!("{kind} is not a positional reason of the engine")));
            }
            if !(0.0..=1.0).contains(trust) {
                return Err(TrustError(format!(
                    "the trust in {kind} is {trust}, and must be from 0 to 1"
                )));
            }
        }
        Ok(Self(trusts))
    }
}

impl Default for Trust {
    fn default() -> Self {
        Self::from_json(include_bytes!("trust.json"))
            .expect("the built-in trusts are tested to load")
    }
}
