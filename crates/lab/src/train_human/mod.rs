//! Learning which move a person plays, from people's games.

mod choices;
mod report;
mod trainer;

use anyhow::{Result, ensure};
use kingmoot_files::Target;
use kingmoot_rules::Game;
use kingmoot_search::Stop;
use kingmoot_search::human::{Model, Predictor};
use serde::Serialize;

pub use report::{Agreement, SEARCH_NODES};

use crate::TrainError;
use choices::Choices;
use trainer::Trainer;

/// About this share of the time goes to valuing the moves.
const SEARCHING: f64 = 0.75;

/// What to learn from, and for how long.
pub struct TrainHuman {
    /// People's games.
    pub games: Vec<Game>,
    /// Passes over them.
    pub epochs: u32,
    /// Seeds the first weights and the order of the moves.
    pub seed: u64,
    /// How many of the moves held out the search also tries to name.
    pub searched: usize,
}

/// What was learned from, and how well.
#[derive(Debug, Serialize)]
pub struct Report {
    /// The games left out because another repeats or continues them.
    pub repeats: usize,
    /// The games learned from.
    pub games: usize,
    /// Their unforced moves.
    pub moves: usize,
    /// The games held out.
    pub held_out: usize,
    /// The results on those.
    pub agreement: Vec<Agreement>,
}

impl TrainHuman {
    /// Writes the model to `out`. `progress` is told the step, and the share of the work done.
    pub fn run(
        self,
        out: &mut Target,
        stop: &Stop,
        mut progress: impl FnMut(&str, f64),
    ) -> Result<Report> {
        let mut go_on = |step, done: f64| {
            progress(step, done);
            if stop.is_raised() { Err(TrainError::Interrupted) } else { Ok(()) }
        };
        let given = self.games.len();
        let (games, mut trainer) = (choices::distinct(self.games), Trainer::new(self.seed));
        let (mut choices, mut predictor) =
            (Choices::default(), Predictor::new(trainer.model.clone()));
        for (index, game) in games.iter().enumerate() {
            go_on("searching the positions", SEARCHING * index as f64 / games.len() as f64)?;
            choices.add(game, &mut predictor);
        }
        ensure!(!choices.training.is_empty(), TrainError::NoMoves);
        for number in 0..self.epochs {
            let learned = f64::from(number) / f64::from(self.epochs);
            go_on("learning", SEARCHING + (1.0 - SEARCHING) * learned)?;
            trainer.epoch(&choices, number, self.epochs);
        }
        let bytes = trainer.model.to_bytes()?;
        out.write(&bytes)?;
        Ok(Report {
            repeats: given - games.len(),
            games: choices.games[0],
            moves: choices.training.len(),
            held_out: choices.games[1],
            agreement: report::measure(&Model::from_bytes(&bytes)?, &choices, self.searched, stop)?,
        })
    }
}
