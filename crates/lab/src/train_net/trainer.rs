//! One step of learning, for every stage at once.
//!
//! A stage's weights are the sum of a part that all share and a part of its own. The shared part
//! learns from every position, so a stage needs few of its own to learn what is true everywhere.

use fearless_simd::{Level, dispatch};
use kingmoot_search::network::{STAGES, Weights};
use rayon::prelude::*;

use super::adam::Adam;
use super::model::Model;
use super::samples::Sample;

/// A stage's own part learns at this share of the rate.
const OWN_RATE: f32 = 0.3;
/// It is the difference of two weights, so it may be twice as large as either.
const OWN_REACH: f32 = 2.0;

pub struct Trainer {
    shared: Adam,
    stages: Vec<Stage>,
}

struct Stage {
    own: Adam,
    whole: Model,
    gradient: Model,
}

impl Trainer {
    /// Starts from a model for each stage. Their mean is the shared part.
    pub fn new(models: [Model; STAGES]) -> Self {
        let mut shared = Model::zero();
        models.iter().for_each(|model| shared.add(model, 1.0 / STAGES as f32));
        let stages = models.map(|mut own| {
            own.add(&shared, -1.0);
            Stage { own: Adam::new(own, OWN_REACH), whole: Model::zero(), gradient: Model::zero() }
        });
        Self { shared: Adam::new(shared, 1.0), stages: stages.into() }
    }

    /// Learns from a batch, and returns its summed squared error. Each stage is one thread's work,
    /// so the result does not depend on how many there are.
    pub fn step(&mut self, batch: &[Sample], rate: f32) -> f64 {
        let (level, shared) = (Level::new(), &self.shared.weights);
        let stages = self.stages.par_iter_mut().with_max_len(1).enumerate();
        let losses: Vec<f32> = stages
            .map(|(number, Stage { own, whole, gradient })| {
                dispatch!(level, _simd => {
                    whole.become_sum(shared, &own.weights);
                    gradient.clear();
                    let mut loss = 0.0;
                    for sample in batch {
                        if sample.stage() == number {
                            loss += whole.learn(sample, gradient);
                        }
                    }
                    own.step(gradient, OWN_RATE * rate);
                    loss
                })
            })
            .collect();
        if let [Stage { gradient, .. }, others @ ..] = &mut self.stages[..] {
            dispatch!(level, _simd => {
                for other in others {
                    gradient.add(&other.gradient, 1.0);
                }
                self.shared.step(gradient, rate);
            });
        }
        losses.into_iter().map(f64::from).sum()
    }

    pub fn quantised(&mut self) -> Weights {
        for stage in &mut self.stages {
            stage.whole.become_sum(&self.shared.weights, &stage.own.weights);
        }
        Model::quantised(self.stages.iter().map(|stage| &stage.whole))
    }
}
