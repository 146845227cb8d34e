//! What the page asks for, as plain functions over a [`Store`].
//!
//! **Internal.** This crate may change in any release.
//!
//! The page knows no rule. It sends a start and the moves since, and the service answers with what
//! is legal, so no request depends on another. Only saved files, training and the engines
//! outlive a request.
//!
//! A door, which is the local server or the static site's worker, looks a request up in [`ROUTES`].
//! It chooses the thread, and where the files are kept.

mod collections;
mod draw;
mod engine;
mod explorer;
pub mod limits;
mod link;
mod openings;
mod problem;
mod refusal;
mod route;
mod routes;
mod seat;
mod standing;
mod store;
mod study;
mod training;
pub mod types;
mod work;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kingmoot::{Book, Tables};

pub use problem::{Fault, Problem, Result};
pub use route::{Answer, Body, Route};
pub use routes::ROUTES;
pub use store::{FOLDERS, Store};
pub use training::Chore;

/// What outlives a request.
pub struct Service {
    library: store::Library,
    trainings: training::Trainings,
    collections: collections::Collections,
    engines: engine::Engines,
    book: Box<dyn Fn() -> Option<Book> + Send + Sync>,
    tables: Box<dyn Fn() -> Arc<Tables> + Send + Sync>,
}

impl Service {
    /// The book is asked for only by a request that uses it, since a browser has to fetch it.
    pub fn new(
        store: impl Store + 'static,
        book: impl Fn() -> Option<Book> + Send + Sync + 'static,
    ) -> Self {
        let built_in = Arc::new(Tables::embedded());
        Self {
            library: store::Library::new(store),
            trainings: <_>::default(),
            collections: <_>::default(),
            engines: <_>::default(),
            book: Box::new(book),
            tables: Box::new(move || built_in.clone()),
        }
    }

    /// Uses other tables than the built-in ones. An engine is kept as long as this gives the same `Arc`.
    #[must_use]
    pub fn with_tables(self, tables: impl Fn() -> Arc<Tables> + Send + Sync + 'static) -> Self {
        Self { tables: Box::new(tables), ..self }
    }

    fn tables(&self) -> Tables {
        Tables::clone(&(self.tables)())
    }

    fn book(&self) -> Option<Book> {
        (self.book)()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
