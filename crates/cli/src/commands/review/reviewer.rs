//! One game's review, on any of several threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kingmoot::pdn::{self, Record};
use kingmoot::review::Review;
use kingmoot::{Engine, Game, Settings, Stop};
use kingmoot_files::WriteError;

use super::input::Size;
use super::journal::Journal;
use crate::progress::Progress;

/// How the review of a game ended.
pub enum Outcome {
    Reviewed(Review),
    Stopped,
    Failed(String),
}

/// A game of the file. A bad one has no outcome.
pub struct Ended {
    pub number: usize,
    pub game: Result<Record, pdn::Error>,
    pub outcome: Option<Outcome>,
}

/// What the jobs share.
pub struct Reviewer {
    settings: Settings,
    journal: Option<Arc<Mutex<Journal>>>,
    meter: Mutex<Meter>,
}

impl Reviewer {
    pub fn new(
        settings: Settings,
        journal: Option<Arc<Mutex<Journal>>>,
        size: Option<Size>,
    ) -> Self {
        let progress =
            size.map_or_else(Progress::open_ended, |size| Progress::new(size.plies as u64));
        Self { settings, journal, meter: Meter { progress, size, done: Size::default() }.into() }
    }

    /// Takes the bar away while something else prints.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        lock(&self.meter).progress.above(print)
    }

    /// A review is kept as soon as it ends, even if an earlier game's has not.
    pub fn review(&self, engine: &mut Option<Engine>, game: &Game) -> Result<Outcome, WriteError> {
        if let Some(review) = self.journal.as_ref().and_then(|journal| lock(journal).reach(game)) {
            lock(&self.meter).add(Size { games: 1, plies: review.moves.len() });
            return Ok(Outcome::Reviewed(review));
        }
        // An engine is made only for a game, and one that panicked is not used again.
        let review = AssertUnwindSafe(|| {
            let mut lent =
                engine.take().map_or_else(|| Engine::try_new(self.settings.clone()), Ok)?;
            let review =
                lent.review_backwards(game, |_| lock(&self.meter).add(Size { games: 0, plies: 1 }));
            *engine = Some(lent);
            anyhow::Ok(review)
        });
        Ok(match catch_unwind(review) {
            // A stop may also cut the work that follows the last move.
            Ok(Ok(_)) if self.settings.limits.stop.as_ref().is_some_and(Stop::is_raised) => {
                Outcome::Stopped
            }
            Ok(Ok(review)) => {
                self.journal.iter().try_for_each(|journal| lock(journal).add(game, &review))?;
                lock(&self.meter).add(Size { games: 1, plies: 0 });
                Outcome::Reviewed(review)
            }
            Ok(Err(error)) => Outcome::Failed(error.to_string()),
            Err(_) => Outcome::Failed("its review failed, which is a fault in Kingmoot".into()),
        })
    }
}

struct Meter {
    progress: Progress,
    /// A pipe does not tell how much is to come.
    size: Option<Size>,
    done: Size,
}

impl Meter {
    fn add(&mut self, more: Size) {
        let Size { games, plies } = &mut self.done;
        (*games, *plies) = (*games + more.games, *plies + more.plies);
        let of = self.size.map_or(String::new(), |size| format!(" of {}", size.games));
        self.progress.show(*plies as u64, format_args!("{games}{of} games reviewed"));
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
