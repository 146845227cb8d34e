//! The classic player's variants, and their names.

use std::fmt;
use std::str::FromStr;

use kingmoot_rules::{list, quote};
use serde::{Deserialize, Serialize};

/// A name that is not one of the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not one of {}", quote(.name), list(*.choices, "and"))]
pub struct UnknownName {
    name: String,
    choices: &'static [&'static str],
}

macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$each:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$each])* #[serde(rename = $text)] $variant,)*
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $text,)* })
            }
        }

        impl FromStr for $name {
            type Err = UnknownName;

            fn from_str(name: &str) -> Result<Self, UnknownName> {
                match name {
                    $($text => Ok(Self::$variant),)*
                    _ => Err(UnknownName { name: name.into(), choices: &[$($text,)*] }),
                }
            }
        }
    };
}

named! {
    /// How the classic player weighs the moves that survive.
    Graded {
        /// By fusing the heuristic witnesses' opinions.
        #[default]
        Opinion = "opinion",
        /// By counting the heuristic objections.
        Categoriser = "categoriser",
    }
}

named! {
    /// The terms by which the classic player picks a move, in order.
    Selector {
        /// Loss, facts, strength, number of reasons, material.
        #[default]
        Argument = "argument",
        /// The same as `Argument`.
        Optimizer = "optimizer",
        /// Loss, facts, material.
        Grounded = "grounded",
        /// Strength, number of reasons, material.
        Categoriser = "categoriser",
        /// Number of reasons, strength, material.
        Support = "support",
        /// Material alone.
        Score = "score",
    }
}
