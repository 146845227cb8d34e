//! The model's arithmetic: one hidden layer for each legal move, and a softmax over them.

use std::sync::Arc;

use super::inputs::{INPUTS, Inputs, MOVES};

/// The hidden units.
pub const HIDDEN: usize = 256;
/// The row that weighs the hidden units of every move. Each move's own row follows, and is added.
pub const OUTPUT: usize = INPUTS;
/// The rows of the inputs and the outputs.
pub const ROWS: usize = OUTPUT + 1 + MOVES;
const LANES: usize = 16;

/// One weight for each hidden unit.
pub type Row = [f32; HIDDEN];

/// The weights. Clones share them.
#[derive(Clone, derive_more::Debug)]
#[debug("Model({:08x})", self.checksum())]
pub struct Model {
    pub(super) rows: Arc<Vec<Row>>,
}

impl Model {
    /// A model with a weight for each place.
    pub fn from_fn(mut weight: impl FnMut(usize, usize) -> f32) -> Self {
        let rows = (0..ROWS).map(|row| std::array::from_fn(|unit| weight(row, unit)));
        Self { rows: Arc::new(rows.collect()) }
    }

    /// Its [`ROWS`], to be trained.
    pub fn rows_mut(&mut self) -> &mut [Row] {
        Arc::make_mut(&mut self.rows).as_mut_slice()
    }

    /// The probability of each move.
    pub fn probabilities(&self, inputs: &Inputs) -> Vec<f32> {
        let board = self.sum([0.0; HIDDEN], &inputs.board);
        let logit = |own: &[usize]| Self::logit(&self.sum(board, own), &self.output(own[0]));
        softmax(inputs.moves.iter().map(|own| logit(own)).collect())
    }

    /// The hidden units with some more inputs on.
    #[inline(always)]
    pub fn sum(&self, mut units: Row, inputs: &[usize]) -> Row {
        for &input in inputs {
            let row = &self.rows[input];
            for unit in 0..HIDDEN {
                units[unit] += row[unit];
            }
        }
        units
    }

    /// The weights of the hidden units for the move that an input names.
    #[inline(always)]
    pub fn output(&self, which: usize) -> Row {
        self.sum(self.rows[OUTPUT], &[OUTPUT + 1 + which])
    }

    /// Sums run in a fixed order, so every instruction set gives the same bits.
    #[inline(always)]
    pub fn logit(units: &Row, weights: &Row) -> f32 {
        let mut sums = [0.0; LANES];
        for first in (0..HIDDEN).step_by(LANES) {
            for lane in 0..LANES {
                sums[lane] += units[first + lane].max(0.0) * weights[first + lane];
            }
        }
        sums.iter().sum()
    }
}

/// Probabilities in proportion to the exponentials of some numbers.
pub fn softmax(mut logits: Vec<f32>) -> Vec<f32> {
    let most = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = libm::expf(*logit - most));
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|share| *share /= total);
    logits
}
