//! Trains the engine's network on self-play games.

mod adam;
mod model;
mod samples;
mod trainer;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use kingmoot_files::Target;
use kingmoot_search::network::{STAGES, Weights};
use kingmoot_search::{Network, Stop};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::TrainError;
use crate::selfplay::games_in;
use model::Model;
use samples::{Sample, squash};
use trainer::Trainer;

/// One game in this many is held out. Whole games, since their positions are alike.
const HELD_OUT_EVERY: u64 = 50;
const BATCH: usize = 8192;
/// The learning rate rises for this many steps, while Adam's averages fill.
const WARMING_STEPS: f64 = 50.0;
/// Then it falls in a straight line to this share of its start.
const FINAL_RATE: f64 = 0.01;

/// How to train.
#[derive(Clone, Debug)]
pub struct TrainNet {
    /// Files of self-play games.
    pub data: Vec<PathBuf>,
    /// The network to go on from, instead of random weights.
    pub start: Option<Weights>,
    /// For each stage, the share of that network in the result. The mean of two networks has less
    /// of either's noise, and remembers what the first learned from other games.
    pub keep: [f32; STAGES],
    /// Passes over the positions.
    pub epochs: u32,
    /// The first learning rate.
    pub rate: f32,
    /// From 0 (learn each position's own score) to 1 (learn the last before a detour or the end).
    pub hindsight: f32,
    /// Decides the first weights and the order of the positions.
    pub seed: u64,
}

/// How training is going.
#[derive(Clone, Copy, Debug)]
pub enum Progress {
    /// This many positions have been read so far.
    Read(usize),
    /// This share of all the work is done.
    Trained(f64),
    /// A pass has ended, and its network is saved.
    Epoch {
        /// Its number, from 1.
        number: u32,
        /// The mean squared error while training.
        loss: f64,
        /// That of the saved network on the games held out.
        held_out_loss: f64,
    },
}

impl TrainNet {
    /// Trains, and saves the network after each pass. The same settings give
    /// the same file. Returns the passes finished, which are fewer if `stop` is raised.
    pub fn run(
        &self,
        out: &mut Target,
        stop: &Stop,
        mut report: impl FnMut(Progress),
    ) -> Result<u32> {
        let Some([mut training, held_out]) = self.read(stop, &mut report)? else { return Ok(0) };
        let mut chance = ChaCha8Rng::seed_from_u64(self.seed);
        let random = Model::random(&mut chance);
        let mut trainer = Trainer::new(std::array::from_fn(|stage| match &self.start {
            Some(weights) => Model::from_weights(weights, stage),
            None => random.clone(),
        }));
        let steps = training.len().div_ceil(BATCH) as f64 * f64::from(self.epochs);
        let mut step = 0.0;
        for number in 1..=self.epochs {
            training.shuffle(&mut chance);
            let mut loss = 0.0;
            for batch in training.chunks(BATCH) {
                if stop.is_raised() {
                    return Ok(number - 1);
                }
                step += 1.0;
                let share = (1.0 - (1.0 - FINAL_RATE) * step / steps).min(step / WARMING_STEPS);
                loss += trainer.step(batch, self.rate * share as f32) / training.len() as f64;
                report(Progress::Trained(step / steps));
            }
            let weights = self.blend(trainer.quantised());
            out.save(&weights.to_bytes()?, number == self.epochs)?;
            let held_out_loss = loss_of(&Network::from_weights(&weights)?, &held_out);
            report(Progress::Epoch { number, loss, held_out_loss });
        }
        Ok(self.epochs)
    }

    fn blend(&self, mut trained: Weights) -> Weights {
        let Weights { input, input_bias, output, output_bias } = &mut trained;
        let starts = self.start.iter().flat_map(Weights::tensors);
        for (numbers, start) in [input, input_bias, output, output_bias].into_iter().zip(starts) {
            let per_stage = start.len() / STAGES;
            for (place, (number, &start)) in numbers.iter_mut().zip(start).enumerate() {
                let keep = self.keep[place / per_stage];
                *number =
                    (keep * f32::from(start) + (1.0 - keep) * f32::from(*number)).round() as i16;
            }
        }
        trained
    }

    /// The positions to train on and those held out, or `None` if stopped.
    fn read(
        &self,
        stop: &Stop,
        report: &mut impl FnMut(Progress),
    ) -> Result<Option<[Vec<Sample>; 2]>> {
        let mut sets = [Vec::new(), Vec::new()];
        for game in games_in(&self.data)? {
            if stop.is_raised() {
                return Ok(None);
            }
            let game = game?;
            let set = &mut sets[usize::from(game.number % HELD_OUT_EVERY == 0)];
            samples::add_game(set, &game, self.hindsight);
            report(Progress::Read(sets[0].len() + sets[1].len()));
        }
        ensure!(!sets.iter().any(Vec::is_empty), TrainError::TooFewGames);
        Ok(Some(sets))
    }
}

fn loss_of(network: &Network, samples: &[Sample]) -> f64 {
    let mut evaluate = network.evaluator();
    let mut error =
        |sample: &Sample| squash(evaluate(&sample.position()).0 as f32).0 - sample.target;
    samples.iter().map(|sample| f64::from(error(sample)).powi(2)).sum::<f64>()
        / samples.len() as f64
}
