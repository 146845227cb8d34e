//! The network itself: its weights, the forward pass and backpropagation.

use std::fmt;

use fearless_simd::{Level, dispatch};
use kingmoot_rules::Position;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use smallvec::SmallVec;

use super::Inputs;
use super::arithmetic::{add_scaled, dot, sigmoid};

/// The hidden units unless another number is asked for.
pub const DEFAULT_HIDDEN: usize = 128;
/// The most hidden units that a model may have.
pub const MOST_HIDDEN: usize = 4096;

/// A number for each hidden unit.
type Layer = SmallVec<[f32; DEFAULT_HIDDEN]>;

/// Inputs, one layer of sigmoid units, and one sigmoid output.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub(super) inputs: Inputs,
    pub(super) weights: Weights,
    pub(super) games: u64,
}

/// Everything that a model has learned.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    /// A row for each input, with its weight to each hidden unit.
    pub hidden: Vec<f32>,
    /// Each hidden unit's bias.
    pub hidden_bias: Vec<f32>,
    /// Each hidden unit's weight to the output.
    pub output: Vec<f32>,
    /// The output's bias.
    pub output_bias: f32,
}

impl Model {
    /// Small random weights. The hidden units are held between 1 and [`MOST_HIDDEN`].
    pub fn untrained(inputs: Inputs, hidden: usize, seed: u64) -> Self {
        let hidden = hidden.clamp(1, MOST_HIDDEN);
        let mut chance = ChaCha8Rng::seed_from_u64(seed);
        // A unit with more weights gets smaller ones, so that no sigmoid starts out flat.
        let mut random = |count: usize, fan_in: usize| -> Vec<f32> {
            let most = 1.0 / (fan_in as f32).sqrt();
            (0..count).map(|_| chance.random_range(-most..most)).collect()
        };
        let weights = Weights {
            hidden: random(inputs.count() * hidden, inputs.count()),
            hidden_bias: vec![0.0; hidden],
            output: random(hidden, hidden),
            output_bias: 0.0,
        };
        Self { inputs, weights, games: 0 }
    }

    /// What it is told about a position.
    pub fn inputs(&self) -> Inputs {
        self.inputs
    }

    /// How many hidden units it has.
    pub fn hidden(&self) -> usize {
        self.weights.hidden_bias.len()
    }

    /// How many games it has learned from.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// What it has learned.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The output as 2σ − 1: from −1 if Red is winning to +1 if White is.
    pub fn value(&self, position: &Position) -> f32 {
        dispatch!(Level::new(), _simd => self.output(&self.hidden_layer(position)))
    }

    /// Each hidden unit's activation, from 0 to 1.
    pub fn activations(&self, position: &Position) -> Vec<f32> {
        self.hidden_layer(position).into_vec()
    }

    /// One step of gradient descent on the loss (value − target)², which it returns.
    pub fn learn(&mut self, position: &Position, target: f32, rate: f32) -> f32 {
        dispatch!(Level::new(), _simd => self.backpropagate(position, target, rate))
    }

    #[inline(always)]
    fn hidden_layer(&self, position: &Position) -> Layer {
        let mut layer = Layer::from_slice(&self.weights.hidden_bias);
        let (sums, width) = (&mut layer[..], self.hidden());
        self.inputs.for_each_active(
            position,
            #[inline(always)]
            |index, input| add_scaled(sums, input, &self.weights.hidden[index * width..][..width]),
        );
        for sum in sums {
            *sum = sigmoid(*sum);
        }
        layer
    }

    #[inline(always)]
    fn output(&self, hidden: &[f32]) -> f32 {
        2.0 * sigmoid(dot(hidden, &self.weights.output) + self.weights.output_bias) - 1.0
    }

    #[inline(always)]
    fn backpropagate(&mut self, position: &Position, target: f32, rate: f32) -> f32 {
        let hidden = self.hidden_layer(position);
        let value = self.output(&hidden);
        let (width, weights) = (self.hidden(), &mut self.weights);

        // A delta is the loss's slope in a unit's sum. The slope of 2σ − 1 is (1 − value²)/2.
        let output_delta = (value - target) * (1.0 - value * value);
        let mut hidden_deltas = hidden.clone();
        for (unit, weight) in hidden_deltas.iter_mut().zip(&weights.output) {
            *unit = output_delta * weight * *unit * (1.0 - *unit);
        }

        // The slope in a weight is its unit's delta times its input.
        add_scaled(&mut weights.output, -rate * output_delta, &hidden);
        weights.output_bias -= rate * output_delta;
        self.inputs.for_each_active(
            position,
            #[inline(always)]
            |index, input| {
                let row = &mut weights.hidden[index * width..][..width];
                add_scaled(row, -rate * input, &hidden_deltas);
            },
        );
        add_scaled(&mut weights.hidden_bias, -rate, &hidden_deltas);
        (value - target) * (value - target)
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {}-{}-1 network, ", self.inputs.count(), self.hidden())?;
        match self.games {
            0 => write!(f, "untrained"),
            1 => write!(f, "trained on 1 game"),
            games => write!(f, "trained on {games} games"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manuals_worked_step_is_what_the_network_does() {
        let position: Position = "B:W30:B3".parse().unwrap();
        let rows = Inputs::Board.of(&position).into_iter().map(|input| match input {
            1.0 => [0.5, -0.4],
            -1.0 => [-0.5, 0.2],
            _ => [0.0, 0.0],
        });
        let mut model = Model::untrained(Inputs::Board, 2, 0);
        (model.weights.hidden, model.weights.output) = (rows.flatten().collect(), vec![0.8, -0.6]);
        assert_eq!(format!("{:.3}", model.value(&position)), "0.184");
        assert_eq!(format!("{:.3}", model.learn(&position, 0.0, 0.5)), "0.034");

        let Weights { mut hidden, hidden_bias, output, output_bias } = model.weights.clone();
        hidden.retain(|&weight| weight != 0.0);
        assert_eq!(
            format!("{hidden:.3?} {hidden_bias:.3?} {output:.3?} {output_bias:.3}"),
            "[-0.486, 0.188, 0.486, -0.388] [-0.014, 0.012] [0.735, -0.631] -0.089"
        );
        assert_eq!(format!("{:.3}", model.value(&position)), "0.106");
    }
}
