//! Which move a person plays: a model that is learned from masters' games.
//!
//! It reads the board, the move, and how the move fares in a short search. With less of that
//! search it stands for a player who knows what looks right, but sees less far.
//!
//! ```
//! use kingmoot_rules::Game;
//! use kingmoot_search::human::{GLANCE, Model, Predictor};
//!
//! let moves = Predictor::new(Model::built_in()).predict(&Game::new(), GLANCE);
//! assert_eq!(moves.len(), 7);
//! assert!(moves[0].is_natural());
//! ```

mod file;
mod inputs;
mod model;

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use kingmoot_rules::{Game, Move, Position};

pub use inputs::Inputs;
pub use model::{HIDDEN, Model, OUTPUT, ROWS, Row, softmax};

use crate::network::material;
use crate::{Budget, Network, Score, Searcher, Window, resolve_captures};

/// The depths at which the model reads a move's value. At 0 it only counts the pieces once the
/// jumps are played out.
pub const DEPTHS: [u32; 5] = [0, GLANCE, 2, 4, DEEPEST];
/// The depth of a player who judges the position after the jumps, and looks no further.
pub const GLANCE: u32 = 1;
/// The depth that predicts the masters best.
pub const DEEPEST: u32 = 6;
/// A move is natural if it is played this often.
const NATURAL: f64 = 0.1;
/// A move this far behind the best gets only a bound, which costs much less.
const HOPELESS: i32 = Score::MAN * 2 / 3;

/// One legal move, and how often a person plays it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prediction {
    /// The move.
    pub mv: Move,
    /// From 0 to 1.
    pub probability: f64,
    /// Its value for the mover, as far as that person looks.
    pub value: Score,
}

impl Prediction {
    /// Whether a coach should expect the move.
    pub fn is_natural(&self) -> bool {
        self.probability >= NATURAL
    }
}

/// A legal move with its value at each of the first few [`DEPTHS`].
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The move.
    pub mv: Move,
    values: ArrayVec<Score, { DEPTHS.len() }>,
}

/// A model with the search that it reads. Each answer depends on the game alone, and is the same on
/// every platform.
pub struct Predictor {
    model: Model,
    searcher: Searcher,
}

impl Predictor {
    /// It takes about a megabyte, so keep one for many positions.
    ///
    /// # Panics
    ///
    /// If there is no such memory.
    pub fn new(model: Model) -> Self {
        let searcher = Searcher::new(Network::embedded(), 1, 1).expect("a megabyte of memory");
        Self { model, searcher }
    }

    /// Every legal move, the likeliest first, for a person who looks `depth` plies ahead.
    ///
    /// It takes about 30 microseconds at a [`GLANCE`], and half a millisecond at the [`DEEPEST`].
    pub fn predict(&mut self, game: &Game, depth: u32) -> Vec<Prediction> {
        self.predict_within(game, depth, &mut Budget::nodes(u64::MAX)).unwrap_or_default()
    }

    /// The same, or `None` if the budget ran out.
    pub fn predict_within(
        &mut self,
        game: &Game,
        depth: u32,
        budget: &mut Budget,
    ) -> Option<Vec<Prediction>> {
        let candidates = self.candidates(game, depth, budget)?;
        let inputs = Inputs::new(&game.position(), &candidates, depth);
        let predict = |(candidate, probability): (Candidate, f32)| {
            let value = *candidate.values.last()?;
            Some(Prediction { mv: candidate.mv, probability: probability.into(), value })
        };
        let pairs = candidates.into_iter().zip(self.model.probabilities(&inputs));
        let mut predictions: Vec<Prediction> = pairs.filter_map(predict).collect();
        predictions.sort_by(|one, other| other.probability.total_cmp(&one.probability));
        Some(predictions)
    }

    /// Every legal move with its values up to a depth, or `None` if the budget ran out.
    pub fn candidates(
        &mut self,
        game: &Game,
        depth: u32,
        budget: &mut Budget,
    ) -> Option<Vec<Candidate>> {
        let position = game.position();
        let counted = |mv| Candidate { mv, values: [count(&position, mv)].into_iter().collect() };
        let mut candidates: Vec<_> = position.legal_moves().into_iter().map(counted).collect();
        if depth > 0 {
            self.searcher.clear();
        }
        for &depth in &DEPTHS[1..looks(depth)] {
            candidates.sort_by_key(|candidate| Reverse(candidate.values.last().copied()));
            let mut window = Window::FULL;
            for Candidate { mv, values } in &mut candidates {
                let value = self.searcher.value(game, *mv, window, depth, budget)?;
                window.alpha = window.alpha.max(value - HOPELESS);
                values.push(value);
            }
        }
        Some(candidates)
    }
}

/// How many of the [`DEPTHS`] are within one.
fn looks(depth: u32) -> usize {
    DEPTHS.partition_point(|&look| look <= depth)
}

/// The mover's material after a move and the jumps that follow it.
fn count(position: &Position, mv: Move) -> Score {
    let jumps = resolve_captures(&position.after(mv));
    let end = jumps.line.iter().fold(position.after(mv), |position, &mv| position.after(mv));
    let value = if end.can_move() { material(&end) } else { Score::loss_in(jumps.line.len() + 1) };
    if end.turn() == position.turn() { value } else { -value }
}
