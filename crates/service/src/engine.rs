//! The engines that serve the board, which are kept from one request to the next.
//!
//! Only a think that time alone limits goes on from the last one's hash table. A level, or a limit
//! on nodes, promises the answer that the command gives, and so starts from an empty one.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use kingmoot::{Book, Debater, Engine, Level, Limits, Settings, Stop, Tables};

use crate::lock;
use crate::problem::{Problem, Result};
use crate::route::Call;

/// The highest level's search fills half of this.
const WEAK_HASH_MEGABYTES: usize = 8;
/// The page asks its next question as it drops the last, whose engine is then about to come back.
const PATIENCE: Duration = Duration::from_millis(100);

/// What an engine is set up as.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Full,
    /// At full strength, with no book.
    Bookless,
    Level(Level),
    Classic,
}

/// At most two idle engines. A weak opponent has its own, so that its moves cost an analysis nothing.
#[derive(Default)]
pub struct Engines {
    strong: Arc<Slot>,
    weak: Arc<Slot>,
}

#[derive(Default)]
struct Slot {
    idle: Mutex<Option<Kept>>,
    returned: Condvar,
}

struct Kept {
    engine: Engine,
    role: Role,
    tables: Arc<Tables>,
}

/// An engine on loan to a request. It goes back when this is dropped.
pub struct Loan {
    kept: Option<Kept>,
    slot: Arc<Slot>,
}

impl Role {
    fn is_weak(self) -> bool {
        matches!(self, Self::Level(_) | Self::Classic)
    }

    fn engine(self, tables: &Tables, book: &dyn Fn() -> Option<Book>) -> Result<Engine> {
        let mut settings = Settings::default();
        settings.tables = tables.clone();
        match self {
            Self::Full => settings.book = book(),
            Self::Bookless => {}
            Self::Level(level) => {
                (settings.level, settings.book) =
                    (Some(level), level.has_book().then(book).flatten());
            }
            Self::Classic => {
                let (graded, selector) = <_>::default();
                settings.debater = Debater::Classic { graded, selector };
            }
        }
        if self.is_weak() {
            settings.hash_megabytes = WEAK_HASH_MEGABYTES;
        }
        Engine::try_new(settings).map_err(Problem::internal)
    }
}

impl Call<'_> {
    /// An engine that stops when this request is dropped.
    pub fn engine(&self, role: Role, limits: Limits) -> Result<Loan> {
        self.engines.lend(role, until(self.stop, limits), (self.tables)(), &self.book)
    }
}

pub fn until(stop: &Stop, mut limits: Limits) -> Limits {
    limits.stop = Some(stop.clone());
    limits
}

impl Engines {
    /// The kept engine if it is free and fits, and else a new one.
    fn lend(
        &self,
        role: Role,
        limits: Limits,
        tables: Arc<Tables>,
        book: &dyn Fn() -> Option<Book>,
    ) -> Result<Loan> {
        let slot = if role.is_weak() { &self.weak } else { &self.strong };
        let fits = |kept: &Kept| kept.role == role && Arc::ptr_eq(&kept.tables, &tables);
        let mut kept = match slot.take().filter(fits) {
            Some(kept) => kept,
            None => Kept { engine: role.engine(&tables, book)?, role, tables },
        };
        if role.is_weak() || limits.nodes.is_some() {
            kept.engine.new_game();
        }
        kept.engine.vary(None);
        kept.engine.set_limits(limits);
        Ok(Loan { kept: Some(kept), slot: slot.clone() })
    }
}

impl Slot {
    fn take(self: &Arc<Self>) -> Option<Kept> {
        let mut idle = lock(&self.idle);
        // A browser's worker cannot wait, and never has a loan out when it takes a request.
        let is_on_loan = idle.is_none() && Arc::strong_count(self) > 1;
        if is_on_loan {
            idle = self.returned.wait_timeout(idle, PATIENCE).ok()?.0;
        }
        idle.take()
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        // A panic may have left the engine half way through a search.
        if !std::thread::panicking() {
            *lock(&self.slot.idle) = self.kept.take();
            self.slot.returned.notify_one();
        }
    }
}

impl Deref for Loan {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        &self.kept.as_ref().expect("it is taken only by a drop").engine
    }
}

impl DerefMut for Loan {
    fn deref_mut(&mut self) -> &mut Engine {
        &mut self.kept.as_mut().expect("it is taken only by a drop").engine
    }
}

#[cfg(test)]
mod tests {
    use kingmoot::Game;

    use super::*;

    #[test]
    fn only_timed_thinking_keeps_its_hash_table_and_new_tables_get_a_new_engine() {
        let (engines, tables) = (Engines::default(), Arc::new(Tables::embedded()));
        let timed = Limits::time(Duration::from_secs(1));
        // The nodes that a search to a fixed depth takes show what the engine remembers.
        let nodes = |role, limits: &Limits, tables: &Arc<Tables>| {
            let mut engine = engines.lend(role, limits.clone(), tables.clone(), &|| None).unwrap();
            engine.set_limits(Limits::depth(8));
            engine.choose_move(&Game::new()).unwrap().analysis.search.nodes
        };
        let cold = nodes(Role::Full, &timed, &tables);
        let level = Role::Level(Level::new(6).unwrap());
        assert_eq!(nodes(level, &timed, &tables), nodes(level, &timed, &tables));
        assert!(nodes(Role::Full, &timed, &tables) < cold);
        assert_eq!(nodes(Role::Full, &Limits::nodes(1), &tables), cold);
        assert_eq!(nodes(Role::Full, &timed, &Arc::new(Tables::embedded())), cold);
    }

    #[test]
    fn of_the_engines_lent_at_once_one_is_kept() {
        let (engines, tables) = (Engines::default(), Arc::new(Tables::embedded()));
        let lend =
            || engines.lend(Role::Full, Limits::default(), tables.clone(), &|| None).unwrap();
        // Each engine holds the tables.
        let loans = [lend(), lend(), lend()];
        assert_eq!(Arc::strong_count(&tables), 1 + loans.len());
        drop(loans);
        assert_eq!(Arc::strong_count(&tables), 1 + 1);
    }
}
