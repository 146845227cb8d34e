//! The network in floating point, with its gradient.

use kingmoot_search::Score;
use kingmoot_search::network::{
    HIDDEN, HIDDEN_ONE, INPUTS, MOST_INPUT_WEIGHT, MOST_OUTPUT_WEIGHT, OUTPUT_ONE, PHASES, Weights,
    material, phase,
};
use rand::{Rng, RngExt};

use super::samples::{Sample, squash};

const MAN: f32 = Score::MAN as f32;
const LANES: usize = 16;

const INPUT_BIAS: usize = INPUTS;
const OUTPUT: usize = INPUT_BIAS + 1;
const OUTPUT_BIAS: usize = OUTPUT + 2 * PHASES;
const ROWS: usize = OUTPUT_BIAS + 1;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [f32; HIDDEN]);

/// Every parameter, or a number for each. One list of rows lets the optimiser treat all alike.
#[derive(Clone)]
pub struct Model(pub Box<[Row; ROWS]>);

impl Model {
    pub fn zero() -> Self {
        Self(Box::new([Row([0.0; HIDDEN]); ROWS]))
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

    /// The integer that stands for 1 in a row, and the largest that the row may hold.
    pub fn quantum(row: usize) -> (f32, f32) {
        match row {
            ..OUTPUT => (HIDDEN_ONE.into(), MOST_INPUT_WEIGHT.into()),
            OUTPUT..OUTPUT_BIAS => (OUTPUT_ONE.into(), MOST_OUTPUT_WEIGHT.into()),
            _ => (MAN, i16::MAX.into()),
        }
    }

    pub fn quantised(&self) -> Weights {
        let rows = |range: std::ops::Range<usize>| -> Vec<i16> {
            let round = |row: usize| {
                self.0[row].0.map(|weight| (weight * Self::quantum(row).0).round() as i16)
            };
            range.flat_map(round).collect()
        };
        Weights {
            input: rows(0..INPUTS),
            input_bias: rows(INPUT_BIAS..OUTPUT),
            output: rows(OUTPUT..OUTPUT_BIAS),
            output_bias: rows(OUTPUT_BIAS..ROWS)[..PHASES].to_vec(),
        }
    }

    /// Adds one sample's gradient, and returns its squared error.
    ///
    /// Sums run in a fixed order, so every instruction set gives the same bits.
    #[inline(always)]
    pub fn learn(&self, sample: &Sample, gradient: &mut Self) -> f32 {
        let mut inputs = [[0; 2]; 24];
        let inputs = active_inputs(sample, &mut inputs);
        let phase = phase(inputs.len() as u32);

        let mut units = [self.0[INPUT_BIAS].0; 2];
        let mut sums = [0.0; LANES];
        for (view, units) in units.iter_mut().enumerate() {
            let mut sum = *units;
            for input in inputs {
                add(&mut sum, &self.0[usize::from(input[view])].0);
            }
            let weights = &self.0[OUTPUT + 2 * phase + view].0;
            for unit in 0..HIDDEN {
                units[unit] = sum[unit].clamp(0.0, 1.0);
                sum[unit] = units[unit] * units[unit] * weights[unit];
            }
            for lanes in sum.as_chunks().0 {
                add(&mut sums, lanes);
            }
        }
        let correction = sums.iter().sum::<f32>() + self.0[OUTPUT_BIAS].0[phase];
        let (value, slope) = squash(material(&sample.position()).0 as f32 + MAN * correction);
        let error = value - sample.target;

        let pull = 2.0 * error * slope * MAN;
        gradient.0[OUTPUT_BIAS].0[phase] += pull;
        for (view, units) in units.iter().enumerate() {
            let output = OUTPUT + 2 * phase + view;
            let mut pulls = [0.0; HIDDEN];
            for (unit, &height) in units.iter().enumerate() {
                gradient.0[output].0[unit] += pull * height * height;
                let slope = if height < 1.0 { 2.0 * height } else { 0.0 };
                pulls[unit] = pull * self.0[output].0[unit] * slope;
            }
            add(&mut gradient.0[INPUT_BIAS].0, &pulls);
            for input in inputs {
                add(&mut gradient.0[usize::from(input[view])].0, &pulls);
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
pub fn add<const N: usize>(sums: &mut [f32; N], terms: &[f32; N]) {
    for index in 0..N {
        sums[index] += terms[index];
    }
}

#[cfg(test)]
mod tests {
    use kingmoot_rules::Position;
    use kingmoot_search::Network;
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn model_and_position() -> (Model, Position) {
        let mut chance = ChaCha8Rng::seed_from_u64(1);
        let mut model = Model::random(&mut chance);
        for weight in model.0[OUTPUT..].iter_mut().flat_map(|row| &mut row.0) {
            *weight = chance.random_range(-0.1..0.1);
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
            let one = Model::quantum(index).0;
            row.0 = row.0.map(|weight| (weight * one).round() / one);
        }
        let played = Network::from_weights(&model.quantised()).unwrap().evaluate(&position);
        assert!((played.0 - material(&position).0).abs() > 20);
        let sample = Sample::new(&position, squash(played.0 as f32).0);
        assert!(model.learn(&sample, &mut Model::zero()).sqrt() < 0.007);
    }
}
