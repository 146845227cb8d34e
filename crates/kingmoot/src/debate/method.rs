//! What sets one player's debate apart from the other's.

use kingmoot_argue::Fusion;
use kingmoot_search::Score;
use serde::{Deserialize, Serialize};

use crate::classic::{Graded, Selector};
use crate::{Trust, Weights};

/// How a debate weighed its witnesses. With them, it decides the move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// The engine's: witnesses make claims, replies attack them, and those that stand are weighed.
    #[non_exhaustive]
    Claims {
        /// How far below the search's first choice a move may be and still win on its reasons.
        margin: Score,
        /// The evidence that each kind of witness brought.
        weights: Weights,
        /// How far each kind of positional reason was heard.
        trust: Trust,
    },
    /// The engine's in analyses of version 1, where no witness attacks another.
    #[non_exhaustive]
    Engine {
        /// How far below the search's first choice a move may be and still win on its reasons.
        margin: Score,
        /// The evidence that each kind of witness brought.
        weights: Weights,
        /// How far each kind of positional reason was heard.
        trust: Trust,
    },
    /// The classic player's.
    #[non_exhaustive]
    Classic {
        /// How the survivors were weighed.
        graded: Graded,
        /// Which terms picked the move.
        selector: Selector,
    },
}

impl Method {
    /// The rule that fuses a move's reasons and objections.
    pub fn fusion(&self) -> Fusion {
        match self {
            Self::Claims { .. } | Self::Engine { .. } => Fusion::Cumulative,
            Self::Classic { .. } => Fusion::ConsensusCompromise,
        }
    }

    /// The edition of the wording that its debates are put into.
    pub(crate) fn wording(&self) -> u32 {
        match self {
            Self::Claims { .. } => 2,
            Self::Engine { .. } | Self::Classic { .. } => 1,
        }
    }

    pub(crate) fn player(&self) -> &'static str {
        match self {
            Self::Claims { .. } | Self::Engine { .. } => "engine",
            Self::Classic { .. } => "classic",
        }
    }
}
