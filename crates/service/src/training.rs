//! Training the small network. A request starts a run, and the door plays it, a game at a time.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use kingmoot_players::mlp::{
    DEFAULT_HIDDEN, Inputs, Lesson, Model, Progress, RECENT_GAMES, Trainer,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use web_time::Instant;

use crate::problem::{Fault, Problem, Result};
use crate::store::{Id, Library, ModelCard, Point, Saved, Stamp};
use crate::{Service, limits, lock};

const SAVE_EVERY: Duration = Duration::from_secs(2);
/// A history keeps between half this many points and this many.
const MOST_POINTS: u64 = 400;

/// A request to train.
#[derive(Deserialize, TS)]
pub struct Course {
    games: u32,
    student: Student,
}

/// Which model to train.
#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Student {
    /// Random weights, under this name.
    New(String),
    Saved(Id),
}

/// The latest run of training.
#[derive(Clone, Serialize, TS)]
pub struct Training {
    model: Id,
    card: ModelCard,
    done: u32,
    games: u32,
    running: bool,
    /// Why it could not be saved.
    error: Option<String>,
}

/// What a run of training needs next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chore {
    /// [`Service::train`] again.
    Train,
    /// [`Service::save_training`].
    Save,
}

#[derive(Default)]
pub struct Trainings {
    /// It is apart from the run, so that asking for it never waits for a game.
    latest: Mutex<Option<Training>>,
    run: Mutex<Option<Run>>,
    /// Set before waiting for the run, which games one after another could hold for ever.
    is_ending: AtomicBool,
}

impl Service {
    /// Plays one game of training, unless a save is due. It is `None` if nothing is in training.
    pub fn train(&self) -> Option<Chore> {
        let mut run = lock(&self.trainings.run);
        let run = run.as_mut()?;
        if self.trainings.is_over(run) || run.saved.elapsed() >= SAVE_EVERY {
            return Some(Chore::Save);
        }
        run.play();
        *lock(&self.trainings.latest) = Some(run.training.clone());
        Some(Chore::Train)
    }

    /// Saves the model in training, and ends its run if that is over.
    pub fn save_training(&self) {
        let mut slot = lock(&self.trainings.run);
        let Some(run) = slot.as_mut() else { return };
        run.save(&self.library);
        run.training.running = !self.trainings.is_over(run);
        *lock(&self.trainings.latest) = Some(run.training.clone());
        slot.take_if(|run| !run.training.running);
    }

    /// Ends any training, and returns once it is saved.
    pub fn stop_training(&self) {
        self.trainings.is_ending.store(true, Relaxed);
        self.save_training();
    }

    /// Ends any training, because a save that seemed to succeed has been refused after all.
    pub fn abandon_training(&self, why: &str) {
        self.trainings.drop_run();
        if let Some(training) = lock(&self.trainings.latest).as_mut() {
            (training.running, training.error) = (false, Some(why.into()));
        }
    }
}

impl Trainings {
    pub fn latest(&self) -> Option<Training> {
        lock(&self.latest).clone()
    }

    pub fn start(&self, Course { games, student }: Course, library: &Library) -> Result<Training> {
        if !(1..=limits::TRAINING_GAMES).contains(&games) {
            let most = limits::TRAINING_GAMES;
            return Err(Problem::invalid(format!("training takes from 1 to {most} games")));
        }
        let is_running = self.latest().is_some_and(|training| training.running);
        let Some(mut slot) = (!is_running).then(|| lock(&self.run)).filter(|run| run.is_none())
        else {
            return Err(Problem::new(Fault::Busy, "a model is in training: stop it first"));
        };
        let seed = rand::random();
        let (Saved { stamp, content: card }, model) = student.enrol(library, seed)?;
        let stamp = library.save_with(stamp.as_ref(), &card, &model.to_bytes())?;
        let earlier = card.history.last().copied();
        let training =
            Training { model: stamp.id.clone(), card, done: 0, games, running: true, error: None };
        *lock(&self.latest) = Some(training.clone());

        let trainer = Trainer::new(model, Lesson { seed, ..Lesson::default() });
        let saved = Instant::now();
        *slot = Some(Run { trainer, training: training.clone(), earlier, stamp, saved });
        self.is_ending.store(false, Relaxed);
        Ok(training)
    }

    /// Ends and forgets the training of a model that is to be deleted.
    pub fn forget(&self, model: &Id) {
        if self.latest().is_some_and(|training| training.model == *model) {
            self.drop_run();
            *lock(&self.latest) = None;
        }
    }

    fn drop_run(&self) {
        self.is_ending.store(true, Relaxed);
        *lock(&self.run) = None;
    }

    fn is_over(&self, run: &Run) -> bool {
        run.training.done == run.training.games || self.is_ending.load(Relaxed)
    }
}

impl Student {
    fn enrol(self, library: &Library, seed: u64) -> Result<(Saved<ModelCard>, Model)> {
        match self {
            Self::Saved(id) => Ok((library.load(&id)?, library.model(&id)?)),
            Self::New(name) => {
                let (name, most) = (name.trim().to_owned(), limits::NAME_CHARACTERS);
                if !(1..=most).contains(&name.chars().count()) {
                    return Err(Problem::invalid(format!("a name has 1 to {most} characters")));
                }
                let content = ModelCard { name, history: Vec::new() };
                let model = Model::untrained(Inputs::Board, DEFAULT_HIDDEN, seed);
                Ok((Saved { stamp: None, content }, model))
            }
        }
    }
}

struct Run {
    trainer: Trainer,
    training: Training,
    /// The last point of the model's earlier runs.
    earlier: Option<Point>,
    stamp: Stamp,
    saved: Instant,
}

impl Run {
    fn play(&mut self) {
        let Progress { games, loss, score, .. } = self.trainer.step();
        self.training.done += 1;
        let own = Point { games, loss, score };
        let point = self.earlier.map_or(own, |earlier| continued(earlier, own, self.training.done));
        record(&mut self.training.card.history, point);
    }

    fn save(&mut self, library: &Library) {
        let weights = self.trainer.model().to_bytes();
        match library.save_with(Some(&self.stamp), &self.training.card, &weights) {
            Ok(stamp) => {
                (self.training.model, self.training.error) = (stamp.id.clone(), None);
                self.stamp = stamp;
            }
            Err(problem) => self.training.error = Some(problem.to_string()),
        }
        self.saved = Instant::now();
    }
}

/// A run's means cover only the games that it has `done`. Until those fill the window, earlier
/// runs' games make up the rest, each counted at their last mean.
fn continued(earlier: Point, own: Point, done: u32) -> Point {
    let window = own.games.min(RECENT_GAMES as u64) as f64;
    let share = (f64::from(done) / window).min(1.0);
    let mean = |earlier: f64, own: f64| (1.0 - share) * earlier + share * own;
    Point { loss: mean(earlier.loss, own.loss), score: mean(earlier.score, own.score), ..own }
}

/// Adds the newest point, and thins the older ones evenly.
fn record(history: &mut Vec<Point>, newest: Point) {
    let spacing = newest.games.div_ceil(MOST_POINTS).next_power_of_two();
    history.retain(|point| point.games.is_multiple_of(spacing));
    history.push(newest);
}
