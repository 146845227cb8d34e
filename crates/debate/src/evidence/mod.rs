//! What can be found out about a position: values, lines of play, proofs and table results.
//! Nothing here argues, chooses or speaks.

mod findings;
pub mod lines;
pub mod passes;
pub mod proofs;
mod prover;
pub mod replies;
mod searchers;
pub mod tables;
pub mod values;

pub use findings::{Brief, Finding, Findings, NarrowPath, Purpose, Reach, result};
pub use searchers::Searchers;
