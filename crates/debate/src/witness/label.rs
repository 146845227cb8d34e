//! A witness's label.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Kind;

/// A kind of witness, with a magnitude if the kind has one. It prints as `pro:wins:7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string", rename = "WitnessLabel"))]
#[non_exhaustive]
pub struct Label {
    /// What the witness says.
    pub kind: Kind,
    /// How much, in the unit that the kind names.
    pub magnitude: Option<u32>,
}

impl Kind {
    pub(crate) fn of(self, magnitude: u32) -> Label {
        Label { kind: self, magnitude: Some(magnitude) }
    }
}

#[doc(hidden)]
impl Label {
    /// The plies to the end of the game, if it is a win or a loss that says.
    pub fn plies_to_end(self) -> Option<u32> {
        self.magnitude.filter(|_| {
            matches!(self.kind, Kind::Wins | Kind::Loses | Kind::TableWin | Kind::TableLoss)
        })
    }

    pub fn size(self) -> u32 {
        self.magnitude.unwrap_or(0)
    }
}

impl From<Kind> for Label {
    fn from(kind: Kind) -> Self {
        Self { kind, magnitude: None }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.kind)?;
        self.magnitude.map_or(Ok(()), |magnitude| write!(f, ":{magnitude}"))
    }
}

impl Serialize for Label {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Label {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let numbered =
            text.rsplit_once(':').and_then(|(name, end)| Some((name, Some(end.parse().ok()?))));
        let (name, magnitude) = numbered.unwrap_or((&text, None));
        let kind = Kind::ALL.iter().copied().find(|kind| kind.name() == name);
        kind.map(|kind| Self { kind, magnitude }).ok_or_else(|| {
            de::Error::custom(format!(
                "{} is not the label of a witness",
                kingmoot_rules::quote(&text)
            ))
        })
    }
}
