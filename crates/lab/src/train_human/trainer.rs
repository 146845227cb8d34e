//! Gradient descent on the log-likelihood of the moves played.

use fearless_simd::{Level, dispatch};
use kingmoot_search::human::{DEEPEST, DEPTHS, HIDDEN, Inputs, Model, OUTPUT, ROWS, Row, softmax};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::choices::Choices;

const BATCH: usize = 256;
const RATE: f32 = 0.002;
const DECAY: f32 = 0.15;
/// The share of hidden units that are silenced, and for how many moves at a time.
const DROPOUT: f32 = 0.25;
const DROPOUT_MOVES: usize = 16;
/// This share of the moves is read at the full depth, and the rest at any, so that all are learned.
const DEEP: f64 = 0.5;
/// A move whose probability is this near to right is not worth a step.
const NEGLIGIBLE: f32 = 1e-3;
const SQUARE_KEPT: f32 = 0.99;
/// This keeps an unused weight's average from decaying into slow subnormals.
const SQUARE_FLOOR: f32 = 1e-8;

/// A model with its optimiser, which is RMSProp with decoupled weight decay.
pub struct Trainer {
    pub model: Model,
    gradient: Vec<Row>,
    squares: Vec<Row>,
    chance: ChaCha8Rng,
}

impl Trainer {
    pub fn new(seed: u64) -> Self {
        let mut chance = ChaCha8Rng::seed_from_u64(seed);
        let weight = |row, _| if row <= OUTPUT { chance.random_range(-0.1..0.1) } else { 0.0 };
        let model = Model::from_fn(weight);
        let (gradient, squares) = (vec![[0.0; HIDDEN]; ROWS], vec![[1.0; HIDDEN]; ROWS]);
        Self { model, gradient, squares, chance }
    }

    /// One pass over the training games. The rate falls in a line to nothing at the last.
    pub fn epoch(&mut self, choices: &Choices, number: u32, epochs: u32) {
        let mut order = choices.training.clone();
        order.shuffle(&mut self.chance);
        let level = Level::new();
        for (index, batch) in order.chunks(BATCH).enumerate() {
            let done = number as f32 + (index * BATCH) as f32 / order.len() as f32;
            let mut kept = [0.0; HIDDEN];
            dispatch!(level, _simd => {
                for (index, &choice) in batch.iter().enumerate() {
                    if index % DROPOUT_MOVES == 0 {
                        let mut is_kept = || !self.chance.random_bool(DROPOUT.into());
                        kept.fill_with(|| f32::from(is_kept()) / (1.0 - DROPOUT));
                    }
                    let any = *DEPTHS.choose(&mut self.chance).unwrap_or(&DEEPEST);
                    let depth = if self.chance.random_bool(DEEP) { DEEPEST } else { any };
                    self.learn(&choices.inputs(choice, depth), choice.played, &kept);
                }
                self.step(RATE * (1.0 - done / epochs as f32));
            });
        }
    }

    /// Adds one choice's gradient, with each hidden unit scaled as `kept` says.
    #[inline(always)]
    fn learn(&mut self, inputs: &Inputs, played: usize, kept: &Row) {
        let board = self.model.sum([0.0; HIDDEN], &inputs.board);
        let mut layers = Vec::with_capacity(inputs.moves.len());
        let mut logits = Vec::with_capacity(inputs.moves.len());
        for own in &inputs.moves {
            let (mut units, weights) = (self.model.sum(board, own), self.model.output(own[0]));
            for unit in 0..HIDDEN {
                units[unit] = units[unit].max(0.0) * kept[unit];
            }
            logits.push(Model::logit(&units, &weights));
            layers.push((units, weights));
        }
        let mut errors = softmax(logits);
        errors[played] -= 1.0;

        let mut board_pulls = [0.0; HIDDEN];
        for (index, (units, pulls)) in layers.iter_mut().enumerate() {
            let (own, error) = (&inputs.moves[index], errors[index]);
            if error.abs() < NEGLIGIBLE {
                continue;
            }
            for unit in 0..HIDDEN {
                pulls[unit] *= if units[unit] > 0.0 { error * kept[unit] } else { 0.0 };
                board_pulls[unit] += pulls[unit];
                units[unit] *= error;
            }
            self.pull(&[OUTPUT, OUTPUT + 1 + own[0]], units);
            self.pull(own, pulls);
        }
        self.pull(&inputs.board, &board_pulls);
    }

    #[inline(always)]
    fn pull(&mut self, rows: &[usize], pulls: &Row) {
        for &row in rows {
            let sums = &mut self.gradient[row];
            for unit in 0..HIDDEN {
                sums[unit] += pulls[unit];
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        for (row, weights) in self.model.rows_mut().iter_mut().enumerate() {
            let (pulls, squares) = (&mut self.gradient[row], &mut self.squares[row]);
            for unit in 0..HIDDEN {
                let pull = std::mem::take(&mut pulls[unit]);
                squares[unit] =
                    SQUARE_KEPT * squares[unit] + (1.0 - SQUARE_KEPT) * pull * pull + SQUARE_FLOOR;
                weights[unit] -= rate * (DECAY * weights[unit] + pull / squares[unit].sqrt());
            }
        }
    }
}
