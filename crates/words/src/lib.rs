//! Words, which come last: a sentence for each claim, the summary, and why not each rival.
//!
//! They are a function of the claims, the debate and the board, so they can always be made again.
//!
//! **Internal.** This crate may change in any release. Programs should use the `kingmoot` crate.

pub mod english;
mod explanation;
mod headline;
pub mod lines;
mod passage;
mod phrase;
mod plain;
pub mod relation;
mod sentences;
mod summary;
mod titles;
mod variation;
mod why_not;
mod wording;

pub use explanation::Explanation;
pub use passage::Passage;
pub use phrase::Phrase;
pub use sentences::endings;
pub use wording::{EDITION, word};
