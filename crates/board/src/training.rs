//! Training the small network. It belongs to the server, so closing a tab does not end it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use kingmoot::Stop;
use kingmoot_players::mlp::{
    DEFAULT_HIDDEN, Inputs, Lesson, Model, Progress, RECENT_GAMES, Trainer,
};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::limits;
use crate::problem::{Problem, Result};
use crate::store::{Id, ModelCard, Point, Saved, Stamp, Store};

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

#[derive(Default)]
pub struct Trainings {
    latest: Arc<Mutex<Option<Training>>>,
    worker: Mutex<Option<(Stop, JoinHandle<()>)>>,
}

impl Trainings {
    pub fn latest(&self) -> Option<Training> {
        lock(&self.latest).clone()
    }

    pub fn start(&self, Course { games, student }: Course, store: Arc<Store>) -> Result<Training> {
        if !(1..=limits::TRAINING_GAMES).contains(&games) {
            let most = limits::TRAINING_GAMES;
            return Err(Problem::invalid(format!("training takes from 1 to {most} games")));
        }
        let mut worker = lock(&self.worker);
        if self.latest().is_some_and(|training| training.running) {
            return Err(Problem::new(
                StatusCode::CONFLICT,
                "a model is in training: stop it first",
            ));
        }
        let seed = rand::random();
        let (Saved { stamp, content: card }, model) = student.enrol(&store, seed)?;
        let stamp = store.save_model(stamp.as_ref(), &card, &model)?;
        let training =
            Training { model: stamp.id.clone(), card, done: 0, games, running: true, error: None };
        *lock(&self.latest) = Some(training.clone());

        let trainer = Trainer::new(model, Lesson { seed, ..Lesson::default() });
        let run = Run { trainer, training: training.clone(), stamp, store };
        let (stop, latest) = (Stop::new(), self.latest.clone());
        let signal = stop.clone();
        *worker = Some((stop, std::thread::spawn(move || run.finish(&signal, &latest))));
        Ok(training)
    }

    /// Ends any training, and returns once it is saved.
    pub fn stop(&self) {
        if let Some((stop, thread)) = lock(&self.worker).take() {
            stop.raise();
            let _ = thread.join();
        }
    }

    /// Ends and forgets the training of a model that is to be deleted.
    pub fn forget(&self, model: &Id) {
        if self.latest().is_some_and(|training| training.model == *model) {
            self.stop();
            *lock(&self.latest) = None;
        }
    }
}

impl Student {
    fn enrol(self, store: &Store, seed: u64) -> Result<(Saved<ModelCard>, Model)> {
        match self {
            Self::Saved(id) => Ok((store.load(&id)?, store.model(&id)?)),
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
    stamp: Stamp,
    store: Arc<Store>,
}

impl Run {
    fn finish(mut self, stop: &Stop, latest: &Mutex<Option<Training>>) {
        let mut saved = Instant::now();
        let earlier = self.training.card.history.last().copied();
        while self.training.running {
            let Progress { games, loss, score, .. } = self.trainer.step();
            self.training.done += 1;
            let own = Point { games, loss, score };
            let point = earlier.map_or(own, |earlier| continued(earlier, own, self.training.done));
            record(&mut self.training.card.history, point);
            self.training.running = self.training.done < self.training.games && !stop.is_raised();
            if !self.training.running || saved.elapsed() >= SAVE_EVERY {
                self.save();
                saved = Instant::now();
            }
            *lock(latest) = Some(self.training.clone());
        }
    }

    fn save(&mut self) {
        match self.store.save_model(Some(&self.stamp), &self.training.card, self.trainer.model()) {
            Ok(stamp) => {
                (self.training.model, self.training.error) = (stamp.id.clone(), None);
                self.stamp = stamp;
            }
            Err(problem) => self.training.error = Some(problem.to_string()),
        }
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

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
