//! Training the small network into a file, with a log.

use std::fmt::Write;
use std::path::Path;

use kingmoot_files::{SaveClock, Target, WriteError};
use kingmoot_players::mlp::{Lesson, Model, Progress, Trainer};
use kingmoot_search::Stop;

/// What to train, and where to keep it.
#[derive(Debug)]
pub struct TrainMlp<'a> {
    /// The model to go on from.
    pub model: Model,
    /// How to train it.
    pub lesson: Lesson,
    /// How many games to add.
    pub games: u64,
    /// The model's file.
    pub out: &'a mut Target,
    /// A CSV file with a row for each game.
    pub log: Option<&'a mut Target>,
}

impl TrainMlp<'_> {
    /// Trains until the games are done or `stop` is raised, and returns the model that it saved.
    /// It also saves every few seconds, so even a killed run leaves most of its work.
    pub fn run(self, stop: &Stop, mut report: impl FnMut(Progress)) -> Result<Model, WriteError> {
        let Self { model, lesson, games, out, mut log } = self;
        let (before, is_logged) = (model.games(), log.is_some());
        let mut rows = earlier_rows(log.as_deref().map(Target::path), before);
        let mut save = |model: &Model, rows: &str, is_whole| {
            out.save(&model.to_bytes(), is_whole)?;
            log.iter_mut().try_for_each(|log| log.save(rows.as_bytes(), is_whole))
        };
        let (mut trainer, mut clock) = (Trainer::new(model, lesson), SaveClock::default());
        trainer.run(games, stop, |progress, model| {
            let Progress { games, result, loss, score } = progress;
            if is_logged {
                let _ = writeln!(rows, "{games},{loss:.6},{score:.4},{result}");
            }
            report(progress);
            clock.save_if_due(|| save(model, &rows, false));
        });
        save(trainer.model(), &rows, trainer.model().games() - before == games)?;
        Ok(trainer.model().clone())
    }
}

/// The heading, and the rows that a log has for the games that a model has learned from.
fn earlier_rows(log: Option<&Path>, games: u64) -> String {
    const HEADING: &str = "games,loss,score,result";
    let text = log.and_then(|log| std::fs::read_to_string(log).ok()).unwrap_or_default();
    let game_of = |row: &str| row.split(',').next()?.parse::<u64>().ok();
    let is_earlier = |row: &&str| game_of(row).is_some_and(|game| game <= games);
    let rows = text.strip_prefix(HEADING).unwrap_or_default().lines().filter(is_earlier);
    [HEADING].into_iter().chain(rows).flat_map(|row| [row, "\n"]).collect()
}
