//! One stage of the network in floating point, with its gradient.

use std::ops::Range;

use kingmoot_search::Score;
use kingmoot_search::network::{
    HEADS, HIDDEN, HIDDEN_ONE, INPUTS, MOST_INPUT_WEIGHT, MOST_OUTPUT_WEIGHT, OUTPUT_ONE, Weights,
    head, material,
};
use rand::{Rng, RngExt};

use super::samples::{Sample, squash};

const MAN: f32 = Score::MAN as f32;
const LANES: usize = 16;
/// This many units are worked on at a time, so that they stay in registers.
const TILE: usize = 64;
const TILES: usize = HIDDEN / TILE;

const INPUT_BIAS: usize = INPUTS;
const OUTPUT: usize = INPUT_BIAS + 1;
const OUTPUT_BIAS: usize = OUTPUT + 2 * HEADS;
const ROWS: usize = OUTPUT_BIAS + 1;
/// The rows of each of [`Weights`]' lists, and how many numbers of a row it holds.
const TENSORS: [(Range<usize>, usize); 4] = [
    (0..INPUTS, HIDDEN),
    (INPUT_BIAS..OUTPUT, HIDDEN),
    (OUTPUT..OUTPUT_BIAS, HIDDEN),
    (OUTPUT_BIAS..ROWS, HEADS),
];

/// The padding keeps the same tile of different rows from competing for one place in the cache.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Row(pub [f32; HIDDEN], [f32; LANES]);

impl Row {
    #[inline(always)]
    fn tile(&self, number: usize) -> &[f32; TILE] {
        &self.0.as_chunks().0[number]
    }

    #[inline(always)]
    fn tile_mut(&mut self, number: usize) -> &mut [f32; TILE] {
        &mut self.0.as_chunks_mut().0[number]
    }
}

/// Every parameter, or a number for each. One list of rows lets the optimiser treat all alike.
#[derive(Clone)]
pub struct Model(pub Vec<Row>);

impl Model {
    pub fn zero() -> Self {
        Self(vec![Row([0.0; HIDDEN], [0.0; LANES]); ROWS])
    }

    /// Small random inputs around the middle of the hidden units' range, and a silent output.
    pub fn random(chance: &mut impl Rng) -> Self {
        let mut model = Self::zero();
        for weight in model.0[..INPUTS].iter_mut().flat_map(|row| &mut row.0) {
            *weight = chance.random_range(-0.15..0.15);
        }
        model.0[INPUT_BIAS].0.fill(0.3);
        model
    }

    /// The integer that stands for 1 in a row.
    fn one(row: usize) -> f32 {
        match row {
            ..OUTPUT => HIDDEN_ONE.into(),
            OUTPUT..OUTPUT_BIAS => OUTPUT_ONE.into(),
            _ => MAN,
        }
    }

    /// The largest weight that a row's integers can hold.
    pub fn most(row: usize) -> f32 {
        let most = match row {
            ..OUTPUT => MOST_INPUT_WEIGHT,
            OUTPUT..OUTPUT_BIAS => MOST_OUTPUT_WEIGHT,
            _ => i16::MAX,
        };
        f32::from(most) / Self::one(row)
    }

    /// The integers of every stage.
    pub fn quantised<'a>(stages: impl Iterator<Item = &'a Self> + Clone) -> Weights {
        let [input, input_bias, output, output_bias] = TENSORS.map(|(rows, width)| {
            let rows = stages.clone().flat_map(|model| rows.clone().map(move |row| (model, row)));
            rows.flat_map(|(model, row)| {
                let round = move |weight: &f32| (weight * Self::one(row)).round() as i16;
                model.0[row].0[..width].iter().map(round)
            })
            .collect()
        });
        Weights { input, input_bias, output, output_bias }
    }

    /// One stage of a network.
    pub fn from_weights(weights: &Weights, stage: usize) -> Self {
        let mut model = Self::zero();
        for (numbers, (rows, width)) in weights.tensors().into_iter().zip(TENSORS) {
            for (numbers, row) in numbers.chunks(width).skip(stage * rows.len()).zip(rows) {
                for (weight, &number) in model.0[row].0.iter_mut().zip(numbers) {
                    *weight = f32::from(number) / Self::one(row);
                }
            }
        }
        model
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        for row in &mut self.0 {
            row.0.fill(0.0);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self, times: f32) {
        for row in 0..ROWS {
            let (sums, terms) = (&mut self.0[row].0, &other.0[row].0);
            for unit in 0..HIDDEN {
                sums[unit] += times * terms[unit];
            }
        }
    }

    /// Becomes the sum of two models, as far as the integers can hold it.
    #[inline(always)]
    pub fn become_sum(&mut self, one: &Self, other: &Self) {
        for row in 0..ROWS {
            let (sums, one, other) = (&mut self.0[row].0, &one.0[row].0, &other.0[row].0);
            let most = Self::most(row);
            for unit in 0..HIDDEN {
                sums[unit] = (one[unit] + other[unit]).min(most).max(-most);
            }
        }
    }

    /// Adds one sample's gradient, and returns its squared error.
    ///
    /// Sums run in a fixed order, so every instruction set gives the same bits.
    #[inline(always)]
    pub fn learn(&self, sample: &Sample, gradient: &mut Self) -> f32 {
        let mut inputs = [[0; 2]; 24];
        let (inputs, position) = (active_inputs(sample, &mut inputs), sample.position());
        let head = head(&position);

        let mut heights = [[[0.0; TILE]; TILES]; 2];
        let mut sums = [0.0; LANES];
        for (view, heights) in heights.iter_mut().enumerate() {
            for (tile, heights) in heights.iter_mut().enumerate() {
                let mut sum = *self.0[INPUT_BIAS].tile(tile);
                for input in inputs {
                    add(&mut sum, self.0[usize::from(input[view])].tile(tile));
                }
                let weights = self.0[OUTPUT + 2 * head + view].tile(tile);
                for unit in 0..TILE {
                    heights[unit] = sum[unit].clamp(0.0, 1.0);
                    sum[unit] = heights[unit] * heights[unit] * weights[unit];
                }
                for lanes in sum.as_chunks().0 {
                    add(&mut sums, lanes);
                }
            }
        }
        let correction = sums.iter().sum::<f32>() + self.0[OUTPUT_BIAS].0[head];
        let (value, slope) = squash(material(&position).0 as f32 + MAN * correction);
        let error = value - sample.target;

        let pull = 2.0 * error * slope * MAN * sample.weight(value);
        gradient.0[OUTPUT_BIAS].0[head] += pull;
        for (view, heights) in heights.iter().enumerate() {
            for (tile, heights) in heights.iter().enumerate() {
                let output = OUTPUT + 2 * head + view;
                let (weights, own) = (self.0[output].tile(tile), gradient.0[output].tile_mut(tile));
                let mut pulls = [0.0; TILE];
                for (unit, &height) in heights.iter().enumerate() {
                    own[unit] += pull * height * height;
                    let slope = if height < 1.0 { 2.0 * height } else { 0.0 };
                    pulls[unit] = pull * weights[unit] * slope;
                }
                add(gradient.0[INPUT_BIAS].tile_mut(tile), &pulls);
                for input in inputs {
                    add(gradient.0[usize::from(input[view])].tile_mut(tile), &pulls);
                }
            }
        }
        error * error
    }
}

/// Each piece's input, in the mover's view and in the other's.
#[inline(always)]
fn active_inputs<'a>(sample: &Sample, inputs: &'a mut [[u8; 2]; 24]) -> &'a [[u8; 2]] {
    let (mut pieces, mut count) = (sample.ours | sample.theirs, 0);
    while pieces != 0 {
        let square = pieces.trailing_zeros();
        pieces &= pieces - 1;
        let input =
            (64 * (sample.theirs >> square & 1) + 32 * (sample.kings >> square & 1) + square) as u8;
        // The other view swaps the owners and reverses the squares.
        inputs[count] = [input, input ^ (64 + 31)];
        count += 1;
    }
    &inputs[..count]
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N]) {
    for index in 0..N {
        sums[index] += terms[index];
    }
}

#[cfg(test)]
mod tests {
    use kingmoot_rules::Position;
    use kingmoot_search::Network;
    use kingmoot_search::network::STAGES;
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn model_and_position() -> (Model, Position) {
        let mut chance = ChaCha8Rng::seed_from_u64(1);
        let mut model = Model::random(&mut chance);
        for weight in model.0[OUTPUT..].iter_mut().flat_map(|row| &mut row.0) {
            *weight = chance.random_range(-0.05..0.05);
        }
        (model, "W:W13,19,21,23,K3,30:B4,5,10,12,14,K22".parse().unwrap())
    }

    #[test]
    fn the_gradient_matches_finite_differences() {
        let (model, position) = model_and_position();
        let sample = Sample::new(&position, 0.9);
        let mut gradient = Model::zero();
        model.learn(&sample, &mut gradient);
        let mut moving = 0;
        for row in 0..ROWS {
            for unit in [4, 77] {
                let nudged = |by: f32| {
                    let mut model = model.clone();
                    model.0[row].0[unit] += by;
                    model.learn(&sample, &mut Model::zero())
                };
                let (measured, derived) =
                    ((nudged(1e-3) - nudged(-1e-3)) / 2e-3, gradient.0[row].0[unit]);
                assert!(
                    (measured - derived).abs() < 2e-3 + 0.01 * derived.abs(),
                    "row {row}: {measured} {derived}"
                );
                moving += usize::from(derived.abs() > 0.01);
            }
        }
        assert!(moving > 20);
    }

    #[test]
    fn the_engine_computes_what_was_trained() {
        // Weights that quantise exactly leave only the score's own rounding between the two.
        let (mut model, position) = model_and_position();
        for (index, row) in model.0.iter_mut().enumerate() {
            let one = Model::one(index);
            row.0 = row.0.map(|weight| (weight * one).round() / one);
        }
        let weights = Model::quantised([&model; STAGES].into_iter());
        let read_back = [0, 1, 2, 3, 4, 5].map(|stage| Model::from_weights(&weights, stage));
        assert_eq!(Model::quantised(read_back.iter()), weights);
        let played = Network::from_weights(&weights).unwrap().evaluator()(&position);
        assert!((played.0 - material(&position).0).abs() > 20);
        let sample = Sample::new(&position, squash(played.0 as f32).0);
        assert!(model.learn(&sample, &mut Model::zero()).sqrt() < 0.007);
    }
}
