//! Tunes the search's numbers by simultaneous perturbation (Spall's SPSA).
//!
//! Every knob moves a step up or down by lot, and that search plays a pair of games against the one
//! with the opposite steps. All the knobs then move a little towards the winner's.

mod pair;

use std::fmt;
use std::ops::{ControlFlow, Range};
use std::sync::{Mutex, PoisonError};

use kingmoot::Limits;
use kingmoot_search::{HashError, Knob, Stop, Tuning};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::in_order;
pub use pair::Board;

const KNOBS: usize = Tuning::KNOBS.len();
/// Beyond this many times a knob's own value, the search's sums could overflow.
const MOST_TIMES: f64 = 5.0;

/// A value for each knob, with the fractions that small moves add up to. It prints as `name=value`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values([f64; KNOBS]);

/// How to tune.
#[derive(Clone, Debug)]
pub struct Tune {
    /// Each move's search.
    pub limits: Limits,
    /// The numbers of the pairs to play. Each number decides its start and its steps.
    pub pairs: Range<u64>,
    /// The share of a step that the knobs move for each game won.
    pub rate: f64,
    /// How many pairs are played at once.
    pub jobs: usize,
}

impl Tune {
    /// Tunes on from `values`, and reports them after each pair, with the next pair's number.
    pub fn run(
        &self,
        values: Values,
        mut report: impl FnMut(u64, Values),
    ) -> Result<Values, HashError> {
        let boards = (0..self.jobs.max(1)).map(|_| Board::new(self.limits.clone()));
        let shared = Mutex::new(values);
        let play = |board: &mut Board, number| {
            let pair = |sides: [Values; 2], chance: &mut _| {
                board.play_pair(sides.map(|side| side.tuning()), chance)
            };
            (number + 1, learn(&shared, number, self.rate, pair))
        };
        let take = |(next, values)| {
            report(next, values);
            ControlFlow::<()>::Continue(())
        };
        let boards = boards.collect::<Result<_, _>>()?;
        let _ = in_order(self.pairs.clone(), boards, &Stop::new(), play, take);
        Ok(shared.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Has one pair played, and moves the values by its result. Other pairs may end meanwhile.
fn learn(
    shared: &Mutex<Values>,
    number: u64,
    rate: f64,
    play_pair: impl FnOnce([Values; 2], &mut ChaCha8Rng) -> i32,
) -> Values {
    let values = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let mut chance = ChaCha8Rng::seed_from_u64(number);
    let signs = [(); KNOBS].map(|()| if chance.random() { 1.0 } else { -1.0 });
    let start = *values();
    let lead = play_pair([1.0, -1.0].map(|steps| start.moved(&signs, steps)), &mut chance);
    let mut values = values();
    *values = values.moved(&signs, rate * f64::from(lead));
    *values
}

impl Values {
    /// The engine's own, with some changed by words such as `singular_margin=12.5`.
    pub fn with<'a>(changes: impl IntoIterator<Item = &'a str>) -> Result<Self, String> {
        let mut values = Tuning::KNOBS.map(|knob| f64::from(knob.value));
        for change in changes {
            let (name, value) = change.split_once('=').unwrap_or((change, ""));
            let place = Tuning::KNOBS.iter().position(|knob| knob.name == name);
            let place = place.ok_or_else(|| format!("there is no knob called {name:?}"))?;
            let most = MOST_TIMES * f64::from(Tuning::KNOBS[place].value);
            values[place] = (value.parse().ok().filter(|value| (1.0..=most).contains(value)))
                .ok_or_else(|| format!("{name} needs a number from 1 to {most}, not {value:?}"))?;
        }
        Ok(Self(values))
    }

    /// The nearest whole numbers.
    pub fn tuning(&self) -> Tuning {
        Tuning::new(self.0.map(|value| value.round() as i32))
    }

    fn moved(&self, signs: &[f64; KNOBS], steps: f64) -> Self {
        Self(std::array::from_fn(|place| {
            let Knob { value, step, .. } = Tuning::KNOBS[place];
            let moved = self.0[place] + steps * signs[place] * f64::from(step);
            moved.clamp(1.0, MOST_TIMES * f64::from(value))
        }))
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = Tuning::KNOBS.iter().zip(self.0);
        let words: Vec<_> =
            pairs.map(|(knob, value)| format!("{}={value:.2}", knob.name)).collect();
        f.write_str(&words.join(" "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_can_go_on_from_wherever_the_knobs_move() {
        for steps in [-1_000.0, 1_000.0] {
            let far = Values::with([]).unwrap().moved(&[1.0; KNOBS], steps);
            assert_eq!(Values::with(far.to_string().split(' ')), Ok(far));
        }
    }

    #[test]
    fn noisy_results_lead_each_knob_to_its_best() {
        let start = Values::with([]).unwrap();
        let best = start.moved(&std::array::from_fn(|place| [1.0, -1.0][place % 2]), 1.5);
        let steps_off = |values: Values| -> [f64; KNOBS] {
            std::array::from_fn(|at| {
                (values.0[at] - best.0[at]) / f64::from(Tuning::KNOBS[at].step)
            })
        };
        let weakness = |values| steps_off(values).iter().map(|steps| steps * steps).sum::<f64>();
        let pair = |[one, other]: [Values; 2], chance: &mut ChaCha8Rng| {
            if weakness(one) < weakness(other) + chance.random_range(-40.0..40.0) { 1 } else { -1 }
        };
        let shared = Mutex::new(start);
        let end = (0..5_000).fold(start, |_, number| learn(&shared, number, 0.005, pair));
        assert!(steps_off(end).iter().all(|steps| steps.abs() < 0.5), "{end}");
    }
}
