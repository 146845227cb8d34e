//! The debate that chooses a move: evidence, claims, attacks, verdicts, the selector, and checking
//! all of those. It leaves room for words in its records, and makes none.
//!
//! **Internal.** This crate may change in any release. Programs should use the `kingmoot` crate.

#[allow(missing_docs, reason = "internal")]
pub mod book;
mod by_claims;
#[allow(missing_docs, reason = "internal")]
pub mod check;
mod claims;
pub mod classic;
#[allow(missing_docs, reason = "internal")]
pub mod contrast;
#[allow(missing_docs, reason = "internal")]
mod evidence;
mod first_version;
#[allow(missing_docs, reason = "internal")]
mod hold;
pub mod json;
mod layers;
mod method;
mod outlook;
mod plan;
#[allow(missing_docs, reason = "internal")]
pub mod principles;
mod probe;
mod rivals;
mod span;
mod thresholds;
mod trust;
mod weights;
mod witness;

pub use evidence::{Brief, Purpose, Reach, Searchers};
pub use hold::Debate;
pub use kingmoot_search::Score;
pub use kingmoot_tables::Ending;
pub use layers::selector::Term;
pub use layers::{Edge, Graph, Layer, Node, NodeKind};
pub use method::Method;
pub use outlook::Outlook;
pub use probe::{Bound, Evaluation, Probe, Reason, SearchReport, Status};
pub use span::{Span, Step};
pub use thresholds::Thresholds;
pub use trust::{Trust, TrustError};
pub use weights::Weights;
pub use witness::{Evidence, Group, Kind, Label, Point, Question, Stance, Tier, Value, Witness};
