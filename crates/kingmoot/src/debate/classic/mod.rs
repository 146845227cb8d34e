//! How the classic player weighs its witnesses.

mod key;

use kingmoot_argue::Opinion;
use kingmoot_rules::Position;
use kingmoot_search::balance;

pub(crate) use key::Term;

use super::Case;
use crate::{Tier, Witness};

const CANNOT_MOVE: i32 = -100_000;

fn static_score(position: &Position) -> i32 {
    if position.can_move() { balance(position, position.turn()) } else { CANNOT_MOVE }
}

/// The opinion of a move before any witness, from the position that it leads to.
pub(super) fn unargued(after: &Position) -> Opinion {
    let base_rate = 1.0 / (1.0 + libm::exp(f64::from(static_score(after)) / 400.0));
    Opinion::new(0.0, 0.0, 1.0, base_rate.clamp(0.02, 0.98)).unwrap_or(Opinion::VACUOUS)
}

/// A witness's own opinion. Facts take no part in this player's graded layer.
pub(super) fn voice(witness: &Witness) -> Option<Opinion> {
    let belief = 0.55 + 0.03 * f64::from(witness.label.size().min(5));
    Opinion::new(belief, (0.7 - belief).max(0.0), 0.3, 0.5)
        .ok()
        .filter(|_| witness.tier == Tier::Heuristic)
}

/// The categoriser's strength, which falls with each heuristic objection.
pub(super) fn categoriser(case: Case) -> f64 {
    1.0 / (1.0 + heuristics_heard(case, false) as f64)
}

fn heuristics_heard(case: Case, for_the_move: bool) -> usize {
    case.heard()
        .filter(|(_, witness)| witness.tier == Tier::Heuristic && witness.is_for() == for_the_move)
        .count()
}
