//! What sets one player's debate apart from the other's.

use kingmoot_argue::Fusion;
use kingmoot_search::Score;
use serde::{Deserialize, Serialize};

use crate::by_claims::ByClaims;
use crate::classic::{Classic, Graded, Selector};
use crate::first_version::FirstVersion;
use crate::layers::Procedure;
use crate::thresholds::Thresholds;
use crate::trust::Trust;
use crate::weights::Weights;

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
        /// Where the search's verdicts changed.
        #[serde(default = "Thresholds::of_version_2")]
        thresholds: Thresholds,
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
        self.procedure().fusion()
    }

    /// Whether its witnesses make claims.
    #[doc(hidden)]
    pub fn has_claims(&self) -> bool {
        matches!(self, Self::Claims { .. })
    }

    #[doc(hidden)]
    pub fn player(&self) -> &'static str {
        if matches!(self, Self::Classic { .. }) { "classic" } else { "engine" }
    }

    pub(crate) fn procedure(&self) -> Box<dyn Procedure + '_> {
        match *self {
            Self::Claims { ref weights, ref trust, .. } => Box::new(ByClaims { weights, trust }),
            Self::Engine { ref weights, ref trust, .. } => {
                Box::new(FirstVersion(ByClaims { weights, trust }))
            }
            Self::Classic { graded, selector } => Box::new(Classic { graded, selector }),
        }
    }
}
