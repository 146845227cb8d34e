//! The Adam optimiser, with decoupled weight decay.

use super::model::Model;

const MEAN_KEPT: f32 = 0.9;
const SQUARE_KEPT: f32 = 0.999;
const DECAY: f32 = 0.01;
const FLOOR: f32 = 1e-8;

pub struct Adam {
    mean: Model,
    square: Model,
    /// How much of each average is still its starting zero.
    unfilled: [f32; 2],
}

impl Adam {
    pub fn new() -> Self {
        Self { mean: Model::zero(), square: Model::zero(), unfilled: [1.0; 2] }
    }

    /// One step, which keeps every weight within what its integer can hold.
    #[inline(always)]
    pub fn step(&mut self, model: &mut Model, gradient: &Model, rate: f32) {
        self.unfilled = [self.unfilled[0] * MEAN_KEPT, self.unfilled[1] * SQUARE_KEPT];
        let size = rate * (1.0 - self.unfilled[1]).sqrt() / (1.0 - self.unfilled[0]);
        for (index, row) in model.0.iter_mut().enumerate() {
            let (one, most) = Model::quantum(index);
            let (means, squares) = (&mut self.mean.0[index].0, &mut self.square.0[index].0);
            for (unit, weight) in row.0.iter_mut().enumerate() {
                let pull = gradient.0[index].0[unit];
                // The floor keeps an unused weight's averages from decaying into slow subnormals.
                means[unit] = MEAN_KEPT * means[unit] + (1.0 - MEAN_KEPT) * pull + FLOOR * FLOOR;
                squares[unit] =
                    SQUARE_KEPT * squares[unit] + (1.0 - SQUARE_KEPT) * pull * pull + FLOOR * FLOOR;
                let moved =
                    *weight * (1.0 - rate * DECAY) - size * means[unit] / squares[unit].sqrt();
                *weight = moved.min(most / one).max(-most / one);
            }
        }
    }
}
