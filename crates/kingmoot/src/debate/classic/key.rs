//! The terms of the classic selector.

use kingmoot_rules::Position;

use super::{heuristics_heard, static_score};
use crate::Kind;
use crate::classic::Selector;
use crate::debate::{self, Case, Standing};

const TERMINAL_LOSS: i64 = 1_000_000_000;
const MAN: i64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    /// The worst fact that stands against the move.
    Loss,
    /// Winning, then gaining more than a man, crowning, and gaining less.
    Facts,
    /// The number of heuristic reasons.
    Reasons,
    /// The material after the move.
    Material,
}

impl Selector {
    pub(crate) fn terms(self) -> &'static [debate::Term] {
        use Term::*;
        use debate::Term::{Classic, Strength, Survival};
        match self {
            Self::Argument | Self::Optimizer => &[
                Survival,
                Classic(Loss),
                Classic(Facts),
                Strength,
                Classic(Reasons),
                Classic(Material),
            ],
            Self::Grounded => &[Survival, Classic(Loss), Classic(Facts), Classic(Material)],
            Self::Categoriser => &[Survival, Strength, Classic(Reasons), Classic(Material)],
            Self::Support => &[Survival, Classic(Reasons), Strength, Classic(Material)],
            Self::Score => &[Survival, Classic(Material)],
        }
    }
}

impl Term {
    /// Higher is better.
    pub fn merit(self, position: &Position, case: Case, standing: &Standing) -> i64 {
        match self {
            Self::Loss if standing.accepted => 0,
            Self::Loss => -loss(case, standing),
            Self::Facts => facts(case),
            Self::Reasons => heuristics_heard(case, true) as i64,
            Self::Material => (-static_score(&position.after(case.mv))).into(),
        }
    }
}

fn loss(case: Case, standing: &Standing) -> i64 {
    let against = case
        .heard()
        .filter(|(place, witness)| !witness.is_for() && standing.undefeated.contains(place));
    let sizes =
        against.map(|(_, witness)| witness.label.magnitude.map_or(TERMINAL_LOSS, i64::from));
    sizes.max().unwrap_or(0)
}

fn facts(case: Case) -> i64 {
    let size = |kind| i64::from(case.size(kind).unwrap_or(0));
    let gain = size(Kind::Captures).max(size(Kind::ShotSetup)) - size(Kind::HoldsExchange);
    let (large, small) = if gain > MAN { (gain, 0) } else { (0, gain.max(0)) };
    // Four comparisons in turn, as the digits of one number.
    [case.has(Kind::TerminalWin).into(), large, case.has(Kind::Crown).into(), small]
        .into_iter()
        .fold(0, |key, digit| key << 16 | digit.min(0xffff))
}
