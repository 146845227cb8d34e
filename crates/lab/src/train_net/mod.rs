//! Trains the engine's network on self-play games.

mod adam;
mod model;
mod samples;

use std::path::{Path, PathBuf};

use fearless_simd::{Level, dispatch};
use kingmoot_search::{Network, NetworkError, Stop};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::selfplay::{DataError, GameReader};
use crate::{WriteError, check_writable, write_atomically};
use adam::Adam;
use model::Model;
use samples::{Sample, squash};

/// One game in this many is held out. Whole games, since their positions are alike.
const HELD_OUT_EVERY: u64 = 50;
const BATCH: usize = 8192;
/// A batch is always summed in this many parts, so the result does not depend on the threads.
const PARTS: usize = 8;
/// The learning rate falls in a straight line to this share of its start.
const FINAL_RATE: f32 = 0.01;

/// How to train.
#[derive(Clone, Debug)]
pub struct TrainNet {
    /// Files of self-play games.
    pub data: Vec<PathBuf>,
    /// Passes over the positions.
    pub epochs: u32,
    /// The first learning rate.
    pub rate: f32,
    /// From 0 (learn each position's own score) to 1 (learn the game's result).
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

/// Why training could not go on.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// A file of games cannot be used.
    #[error(transparent)]
    Data(#[from] DataError),
    /// The network cannot be saved.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// The weights are not a usable network.
    #[error(transparent)]
    Network(#[from] NetworkError),
    /// There is nothing to train on, or nothing to hold out.
    #[error("there are too few games to train on: make more with `kingmoot selfplay`")]
    TooFewGames,
}

impl TrainNet {
    /// Trains from random weights, and saves the network after each pass. The same settings give
    /// the same file. Returns the passes finished, which are fewer if `stop` is raised.
    pub fn run(
        &self,
        out: &Path,
        stop: &Stop,
        mut report: impl FnMut(Progress),
    ) -> Result<u32, TrainError> {
        check_writable(out)?;
        GameReader::refuse_to_replace(out)?;
        let Some([mut training, held_out]) = self.read(stop, &mut report)? else { return Ok(0) };
        let mut chance = ChaCha8Rng::seed_from_u64(self.seed);
        let mut trainer = Trainer::new(Model::random(&mut chance));
        let steps = training.len().div_ceil(BATCH) as f64 * f64::from(self.epochs);
        let mut step = 0.0;
        for number in 1..=self.epochs {
            training.shuffle(&mut chance);
            let mut loss = 0.0;
            for batch in training.chunks(BATCH) {
                if stop.is_raised() {
                    return Ok(number - 1);
                }
                let rate = self.rate * (1.0 - (1.0 - FINAL_RATE) * (step / steps) as f32);
                loss += trainer.step(batch, rate) / training.len() as f64;
                step += 1.0;
                report(Progress::Trained(step / steps));
            }
            let weights = trainer.model.quantised();
            write_atomically(out, &weights.to_bytes()?)?;
            let held_out_loss = loss_of(&Network::from_weights(&weights)?, &held_out);
            report(Progress::Epoch { number, loss, held_out_loss });
        }
        Ok(self.epochs)
    }

    /// The positions to train on and those held out, or `None` if stopped.
    fn read(
        &self,
        stop: &Stop,
        report: &mut impl FnMut(Progress),
    ) -> Result<Option<[Vec<Sample>; 2]>, TrainError> {
        let readers: Vec<_> =
            self.data.iter().map(|path| GameReader::open(path)).collect::<Result<_, _>>()?;
        let mut sets = [Vec::new(), Vec::new()];
        for game in readers.into_iter().flatten() {
            if stop.is_raised() {
                return Ok(None);
            }
            let game = game?;
            samples::add_game(
                &mut sets[usize::from(game.number % HELD_OUT_EVERY == 0)],
                &game,
                self.hindsight,
            );
            report(Progress::Read(sets[0].len() + sets[1].len()));
        }
        if sets.iter().any(Vec::is_empty) { Err(TrainError::TooFewGames) } else { Ok(Some(sets)) }
    }
}

struct Trainer {
    model: Model,
    gradients: Vec<Model>,
    adam: Adam,
}

impl Trainer {
    fn new(model: Model) -> Self {
        Self { model, gradients: vec![Model::zero(); PARTS], adam: Adam::new() }
    }

    /// Learns from a batch, and returns its summed squared error.
    fn step(&mut self, batch: &[Sample], rate: f32) -> f64 {
        let (level, model) = (Level::new(), &self.model);
        let parts = batch.par_chunks(BATCH / PARTS).zip(&mut self.gradients);
        let losses: Vec<f32> = parts
            .map(|(samples, gradient)| {
                gradient.0.iter_mut().for_each(|row| row.0.fill(0.0));
                dispatch!(level, _simd => {
                    let mut loss = 0.0;
                    for sample in samples {
                        loss += model.learn(sample, gradient);
                    }
                    loss
                })
            })
            .collect();
        let (total, others) = self.gradients[..losses.len()].split_at_mut(1);
        dispatch!(level, _simd => {
            for other in others {
                for (sum, row) in total[0].0.iter_mut().zip(other.0.iter()) {
                    model::add(&mut sum.0, &row.0);
                }
            }
            self.adam.step(&mut self.model, &total[0], rate);
        });
        losses.iter().copied().map(f64::from).sum()
    }
}

fn loss_of(network: &Network, samples: &[Sample]) -> f64 {
    let error =
        |sample: &Sample| squash(network.evaluate(&sample.position()).0 as f32).0 - sample.target;
    samples.iter().map(|sample| f64::from(error(sample)).powi(2)).sum::<f64>()
        / samples.len() as f64
}
