//! The folder of endgame tables. A build belongs to the server, so closing a tab does not end it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::SystemTime;

use kingmoot::{Stop, Tables};
use kingmoot_service::{Fault, Problem, Result};
use kingmoot_tables::{Estimate, Scope};
use serde::Serialize;
use ts_rs::TS;

/// What the tables of some number of pieces would take, and any build in progress.
#[derive(Serialize, TS)]
pub struct TableOffer {
    /// In words, or `null` if no file is missing.
    cost: Option<String>,
    build: Option<TableBuild>,
}

/// The latest build of tables.
#[derive(Clone, Serialize, TS)]
pub struct TableBuild {
    pieces: u32,
    /// From 0 to 1.
    done: f64,
    running: bool,
    error: Option<String>,
}

/// Each file and folder of slices, with its last change.
type Listing = Vec<(PathBuf, SystemTime)>;

#[derive(Default)]
pub struct TableFolder {
    pub path: Option<PathBuf>,
    opened: Mutex<Option<(Listing, Arc<Tables>)>>,
    latest: Arc<Mutex<Option<TableBuild>>>,
    worker: Mutex<Option<(Stop, JoinHandle<()>)>>,
}

impl TableFolder {
    /// `KINGMOOT_TABLES` comes first, then a data folder that the user has named.
    pub fn new(data: Option<&Path>) -> Self {
        let is_set = std::env::var_os("KINGMOOT_TABLES").is_some_and(|folder| !folder.is_empty());
        let in_data = data.filter(|_| !is_set).map(|data| data.join("tables"));
        Self { path: in_data.or_else(Tables::default_folder), ..Self::default() }
    }

    /// The same tables, and so the same cache, until this or another program changes the folder.
    pub fn tables(&self) -> Arc<Tables> {
        let entries = self.path.iter().flat_map(std::fs::read_dir).flatten().flatten();
        let listing: Listing = entries
            .filter_map(|entry| {
                Some((entry.path(), entry.path().metadata().ok()?.modified().ok()?))
            })
            .collect();
        let mut opened = lock(&self.opened);
        opened.take_if(|(before, _)| *before != listing);
        let open =
            || self.path.iter().flat_map(Tables::open).next().unwrap_or_else(Tables::embedded);
        opened.get_or_insert_with(|| (listing, Arc::new(open()))).1.clone()
    }

    pub fn offer(&self, pieces: u32) -> Result<TableOffer> {
        // Read first, so that the cost is never older than the build's end.
        let build = lock(&self.latest).clone();
        let estimate = Estimate::of(&self.path_for(pieces)?, pieces.into());
        Ok(TableOffer { cost: (estimate.seconds > 0).then(|| estimate.to_string()), build })
    }

    pub fn start(&self, pieces: u32) -> Result<()> {
        let (folder, mut worker) = (self.path_for(pieces)?, lock(&self.worker));
        if lock(&self.latest).as_ref().is_some_and(|build| build.running) {
            return Err(Problem::new(Fault::Busy, "tables are being built: stop that first"));
        }
        let mut build = TableBuild { pieces, done: 0.0, running: true, error: None };
        *lock(&self.latest) = Some(build.clone());
        let (stop, latest) = (Stop::new(), self.latest.clone());
        let signal = stop.clone();
        let work = move || {
            let built = kingmoot_tables::build(&folder, pieces, &mut |done, _: &str| {
                build.done = done;
                *lock(&latest) = Some(build.clone());
                !signal.is_raised()
            });
            let error = built.err().map(|error| error.to_string());
            *lock(&latest) = Some(TableBuild { running: false, error, ..build });
        };
        *worker = Some((stop, std::thread::spawn(work)));
        Ok(())
    }

    /// Ends any build. What it has finished is kept.
    pub fn stop(&self) {
        if let Some((stop, thread)) = lock(&self.worker).take() {
            stop.raise();
            let _ = thread.join();
        }
    }

    fn path_for(&self, pieces: u32) -> Result<PathBuf> {
        Scope::from(pieces).checked().map_err(Problem::invalid)?;
        let homeless = "there is no home folder: set KINGMOOT_TABLES to a folder";
        self.path.clone().ok_or_else(|| Problem::invalid(homeless))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_keep_their_cache_until_more_are_built() {
        let data = tempfile::tempdir().unwrap();
        let path = data.path().join("tables");
        let folder = TableFolder { path: Some(path.clone()), ..TableFolder::default() };
        for pieces in [2, 3] {
            let before = folder.tables();
            assert!(Arc::ptr_eq(&before, &folder.tables()));
            kingmoot_tables::build(&path, pieces, &mut |_, _: &str| true).unwrap();
            assert!(folder.tables().has_files() && !Arc::ptr_eq(&before, &folder.tables()));
        }
    }
}
