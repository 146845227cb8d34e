//! The classic player: that of dialectical-checkers.
//!
//! It is kept exactly as published, faults included, so that its figures can be reproduced.

mod facts;
mod heuristics;
mod options;
mod procedure;

use kingmoot_rules::Position;
use kingmoot_search::resolve_captures;

pub use options::{Graded, Selector, UnknownName};
pub(crate) use procedure::Classic;

use crate::probe::Probe;

/// Every legal move, with its witnesses.
pub(crate) fn probes(position: &Position) -> Vec<Probe> {
    let probe = |mv| {
        let captures = resolve_captures(&position.after(mv));
        let mut witnesses = facts::witnesses(position, mv, &captures);
        witnesses.extend(heuristics::witnesses(position, mv, &captures));
        Probe::new(mv, None, witnesses)
    };
    position.legal_moves().into_iter().map(probe).collect()
}
