//! What a player can see on a board or along a line of play: tactics, freedom to move, changes in
//! the lead, progress and the named endings. Nothing here searches or speaks.
//!
//! **Internal.** This crate may change in any release. Programs should use the `kingmoot` crate.

#![allow(missing_docs, reason = "only what `kingmoot` re-exports is public")]

pub mod combination;
pub mod endings;
pub mod freedom;
pub mod progress;
pub mod replay;
pub mod shift;
pub mod survey;
pub mod tactics;
