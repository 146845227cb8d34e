//! Games reviewed on several threads, each with an engine of its own.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::Context;
use kingmoot::review::Review;
use kingmoot::{Engine, Game, Settings};

/// How the review of a game ended.
pub enum Outcome {
    Reviewed(Review),
    Stopped,
    Failed(String),
}

pub enum News {
    /// One more move has its grade.
    Graded,
    /// The game of this number has ended.
    Ended(usize, Outcome),
}

/// A game and its number.
type Task = (usize, Game);

pub struct Workers {
    settings: Settings,
    jobs: usize,
    /// Threads start as games come, so that one game needs one engine.
    started: usize,
    tasks: (Sender<Task>, Arc<Mutex<Receiver<Task>>>),
    news: (Sender<News>, Receiver<News>),
}

impl Workers {
    pub fn new(settings: Settings, jobs: usize) -> Self {
        let (sender, tasks) = channel();
        Self {
            settings,
            jobs,
            started: 0,
            tasks: (sender, Arc::new(tasks.into())),
            news: channel(),
        }
    }

    pub fn jobs(&self) -> usize {
        self.jobs
    }

    pub fn start(&mut self, number: usize, game: Game) -> anyhow::Result<()> {
        if self.started < self.jobs {
            self.started += 1;
            let (settings, tasks, news) =
                (self.settings.clone(), self.tasks.1.clone(), self.news.0.clone());
            let work = move || work(&settings, || tasks.lock().ok()?.recv().ok(), &news);
            thread::Builder::new().spawn(work).context("cannot start a job: lower --jobs")?;
        }
        Ok(self.tasks.0.send((number, game))?)
    }

    /// Some game must have been started and not ended.
    pub fn wait(&self) -> News {
        self.news.1.recv().expect("a sender is kept beside the receiver")
    }
}

fn work(settings: &Settings, next: impl Fn() -> Option<Task>, news: &Sender<News>) {
    let mut engine = None;
    while let Some((number, game)) = next() {
        // An engine that panicked is not used again.
        let review = AssertUnwindSafe(|| {
            let mut lent = engine.take().map_or_else(|| Engine::try_new(settings.clone()), Ok)?;
            let review = lent.review_backwards(&game, |_| drop(news.send(News::Graded)));
            engine = Some(lent);
            anyhow::Ok(review)
        });
        let outcome = match catch_unwind(review) {
            // A stop may also cut the work that follows the last move.
            Ok(Ok(_)) if settings.limits.stop.as_ref().is_some_and(|stop| stop.is_raised()) => {
                Outcome::Stopped
            }
            Ok(Ok(review)) => Outcome::Reviewed(review),
            Ok(Err(error)) => Outcome::Failed(error.to_string()),
            Err(_) => Outcome::Failed("its review failed, which is a fault in Kingmoot".into()),
        };
        if news.send(News::Ended(number, outcome)).is_err() {
            break;
        }
    }
}
