//! Training the small network into a file, with a log.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use kingmoot_files::SaveClock;
use kingmoot_players::mlp::{Lesson, Model, Progress, Trainer};
use kingmoot_search::Stop;

use crate::{WriteError, claim};

/// What to train, and where to keep it.
#[derive(Clone, Debug)]
pub struct TrainMlp {
    /// The model to go on from.
    pub model: Model,
    /// How to train it.
    pub lesson: Lesson,
    /// How many games to add.
    pub games: u64,
    /// The model's file.
    pub out: PathBuf,
    /// A CSV file with a row for each game.
    pub log: Option<PathBuf>,
}

impl TrainMlp {
    /// Trains until the games are done or `stop` is raised, and returns the model that it saved.
    /// It also saves every few seconds, so even a killed run leaves most of its work.
    pub fn run(self, stop: &Stop, mut report: impl FnMut(Progress)) -> Result<Model, WriteError> {
        let Self { model, lesson, games, out, log } = self;
        let (mut out, mut log_file) = (claim(&out)?, log.as_deref().map(claim).transpose()?);
        let mut save = |model: &Model, rows: &str| {
            out.write(&model.to_bytes())?;
            log_file.iter_mut().try_for_each(|log| log.write(rows.as_bytes()))
        };
        let mut rows = earlier_rows(log.as_deref(), model.games());
        let (mut trainer, mut clock) = (Trainer::new(model, lesson), SaveClock::default());
        trainer.run(games, stop, |progress, model| {
            let Progress { games, result, loss, score } = progress;
            if log.is_some() {
                let _ = writeln!(rows, "{games},{loss:.6},{score:.4},{result}");
            }
            report(progress);
            clock.save_if_due(|| save(model, &rows));
        });
        save(trainer.model(), &rows)?;
        Ok(trainer.model().clone())
    }
}

/// The heading, and the rows that a log has for the games that a model has learned from.
fn earlier_rows(log: Option<&Path>, games: u64) -> String {
    const HEADING: &str = "games,loss,score,result";
    let text = log.and_then(|log| std::fs::read_to_string(log).ok()).unwrap_or_default();
    let is_earlier = |row: &&str| {
        row.split(',')
            .next()
            .and_then(|game| game.parse().ok())
            .is_some_and(|game: u64| game <= games)
    };
    let rows = text.strip_prefix(HEADING).unwrap_or_default().lines().filter(is_earlier);
    [HEADING].into_iter().chain(rows).flat_map(|row| [row, "\n"]).collect()
}
