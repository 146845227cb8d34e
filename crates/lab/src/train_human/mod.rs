//! Learning which move a person plays, from people's games.

mod choices;
mod report;
mod trainer;

use kingmoot_files::Target;
use kingmoot_rules::Game;
use kingmoot_search::human::{Model, ModelError, Predictor};
use kingmoot_search::{HashError, Stop};
use serde::Serialize;

pub use report::{Agreement, SEARCH_NODES};

use crate::WriteError;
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

/// Why no model was made.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    /// There is nothing to learn from.
    #[error("the games have no unforced move to learn from, once one game in ten is held out")]
    NoMoves,
    /// It was stopped.
    #[error("interrupted, so no model was written")]
    Interrupted,
    /// The weights do not fit a file.
    #[error("the model cannot be saved: {0}")]
    Model(#[from] ModelError),
    /// The file cannot be written.
    #[error(transparent)]
    Write(#[from] WriteError),
    /// There is no memory for a search.
    #[error(transparent)]
    Hash(#[from] HashError),
}

impl TrainHuman {
    /// Writes the model to `out`. `progress` is told the step, and the share of the work done.
    pub fn run(
        self,
        out: &mut Target,
        stop: &Stop,
        mut progress: impl FnMut(&str, f64),
    ) -> Result<Report, TrainError> {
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
        if choices.training.is_empty() {
            return Err(TrainError::NoMoves);
        }
        for number in 0..self.epochs {
            go_on(
                "learning",
                SEARCHING + (1.0 - SEARCHING) * f64::from(number) / f64::from(self.epochs),
            )?;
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
