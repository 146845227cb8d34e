//! The Adam optimiser, with decoupled weight decay.

use super::model::Model;

const MEAN_KEPT: f32 = 0.9;
const SQUARE_KEPT: f32 = 0.999;
const DECAY: f32 = 0.04;
/// These keep an unused weight's averages from decaying into slow subnormals.
const MEAN_FLOOR: f32 = 1e-16;
const SQUARE_FLOOR: f32 = 1e-12;

/// Weights, with what moves them.
pub struct Adam {
    pub weights: Model,
    /// How far they may go, as a multiple of what their integers can hold.
    reach: f32,
    mean: Model,
    square: Model,
    /// How much of each average is still its starting zero.
    unfilled: [f32; 2],
}

impl Adam {
    pub fn new(weights: Model, reach: f32) -> Self {
        Self { weights, reach, mean: Model::zero(), square: Model::zero(), unfilled: [1.0; 2] }
    }

    /// One step, which keeps every weight within reach.
    #[inline(always)]
    pub fn step(&mut self, gradient: &Model, rate: f32) {
        self.unfilled = [self.unfilled[0] * MEAN_KEPT, self.unfilled[1] * SQUARE_KEPT];
        let size = rate * (1.0 - self.unfilled[1]).sqrt() / (1.0 - self.unfilled[0]);
        for (index, row) in self.weights.0.iter_mut().enumerate() {
            let most = self.reach * Model::most(index);
            let (means, squares) = (&mut self.mean.0[index].0, &mut self.square.0[index].0);
            let pulls = &gradient.0[index].0;
            for (unit, weight) in row.0.iter_mut().enumerate() {
                let pull = pulls[unit];
                means[unit] = MEAN_KEPT * means[unit] + (1.0 - MEAN_KEPT) * pull + MEAN_FLOOR;
                squares[unit] =
                    SQUARE_KEPT * squares[unit] + (1.0 - SQUARE_KEPT) * pull * pull + SQUARE_FLOOR;
                let moved =
                    *weight * (1.0 - rate * DECAY) - size * means[unit] / squares[unit].sqrt();
                *weight = moved.min(most).max(-most);
            }
        }
    }
}
