//! The classic player: the witnesses, opinions and key of dialectical-checkers.
//!
//! It is kept exactly as published, faults included, so that its figures can be reproduced.

mod facts;
mod heuristics;
mod key;
mod options;

use kingmoot_argue::Opinion;
use kingmoot_rules::Position;
use kingmoot_search::{balance, resolve_captures};

pub(crate) use key::Term;
pub use options::{Graded, Selector, UnknownName};

use crate::debate::Case;
use crate::{Probe, Tier, Witness};

const CANNOT_MOVE: i32 = -100_000;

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

fn static_score(position: &Position) -> i32 {
    if position.can_move() { balance(position, position.turn()) } else { CANNOT_MOVE }
}

/// The opinion of a move before any witness, from the position that it leads to.
pub(crate) fn unargued(after: &Position) -> Opinion {
    let base_rate = 1.0 / (1.0 + libm::exp(f64::from(static_score(after)) / 400.0));
    Opinion::new(0.0, 0.0, 1.0, base_rate.clamp(0.02, 0.98)).unwrap_or(Opinion::VACUOUS)
}

/// A witness's own opinion. Facts take no part in this player's graded layer.
pub(crate) fn voice(witness: &Witness) -> Option<Opinion> {
    let belief = 0.55 + 0.03 * f64::from(witness.label.size().min(5));
    Opinion::new(belief, (0.7 - belief).max(0.0), 0.3, 0.5)
        .ok()
        .filter(|_| witness.tier == Tier::Heuristic)
}

/// The categoriser's strength, which falls with each heuristic objection.
pub(crate) fn categoriser(case: Case) -> f64 {
    1.0 / (1.0 + heuristics_heard(case, false) as f64)
}

fn heuristics_heard(case: Case, for_the_move: bool) -> usize {
    case.heard()
        .filter(|(_, witness)| witness.tier == Tier::Heuristic && witness.is_for() == for_the_move)
        .count()
}
