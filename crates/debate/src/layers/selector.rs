//! The selector: it compares moves term by term, and the first difference decides.

use super::Case;
use crate::witness::{Kind, Label};

/// Something that moves are compared on. If all tie, the move whose text sorts first wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Term {
    /// Having come through the crisp layer.
    Survival,
    /// The longest resistance, among moves proven to lose.
    Resistance,
    /// A proven win, the shortest first, so that each move makes sure progress.
    ProvenWin,
    /// Being the book's choice, unless the search finds it clearly worse.
    Book,
    /// Being the search's first choice, or tested and within the margin.
    WithinMargin,
    /// Setting the likeliest trap.
    Pressure,
    /// Strength in the graded layer.
    Strength,
    /// The search's value.
    Evaluation,
    /// Classic: the worst fact that stands against it, and then the best for it.
    Facts,
    /// Classic: the number of its heuristic reasons.
    Reasons,
    /// Classic: the material after it.
    Material,
}

/// A move's mark on one term. Higher is better.
pub type Merit = (Term, i64);

pub fn survival(strength: Option<f64>) -> Merit {
    (Term::Survival, strength.is_some().into())
}

pub fn resistance(case: Case) -> Merit {
    (Term::Resistance, case.label(Kind::is_loss).map_or(i64::MAX, length))
}

pub fn proven_win(case: Case) -> Merit {
    (Term::ProvenWin, case.label(Kind::is_win).map_or(i64::MIN, |win| -length(win)))
}

pub fn book(case: Case) -> Merit {
    (Term::Book, (case.has(Kind::BookChoice) && !case.has(Kind::Outclassed)).into())
}

pub fn within_margin(case: Case) -> Merit {
    (Term::WithinMargin, (case.has(Kind::SearchBest) || case.has(Kind::SearchClose)).into())
}

pub fn pressure(case: Case) -> Merit {
    (Term::Pressure, case.has(Kind::Presses).into())
}

/// Rounding keeps the last bits of a float from deciding a move.
pub fn strength(strength: Option<f64>) -> Merit {
    (Term::Strength, (strength.unwrap_or(0.0) * 1e9).round_ties_even() as i64)
}

pub fn evaluation(case: Case) -> Merit {
    (Term::Evaluation, case.probe.score().map_or(i64::MIN, |score| score.0.into()))
}

/// Those of unknown length come after all others, and tie, which leaves them to the search.
fn length(outcome: Label) -> i64 {
    outcome.plies_to_end().unwrap_or(u32::MAX).into()
}
