//! Building endgame tables. It belongs to the server, so closing a tab does not end it.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use kingmoot::{Stop, Tables};
use kingmoot_service::{Fault, Problem, Result};
use kingmoot_tables::{EMBEDDED_PIECES, Estimate, MOST_BUILT_PIECES};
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

#[derive(Default)]
pub struct TableBuilds {
    latest: Arc<Mutex<Option<TableBuild>>>,
    worker: Mutex<Option<(Stop, JoinHandle<()>)>>,
}

impl TableBuilds {
    pub fn offer(&self, pieces: u32) -> Result<TableOffer> {
        // Read first, so that the cost is never older than the build's end.
        let build = lock(&self.latest).clone();
        let estimate = Estimate::of(&folder_for(pieces)?, pieces.into());
        Ok(TableOffer { cost: (estimate.seconds > 0).then(|| estimate.to_string()), build })
    }

    pub fn start(&self, pieces: u32) -> Result<()> {
        let (folder, mut worker) = (folder_for(pieces)?, lock(&self.worker));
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
}

fn folder_for(pieces: u32) -> Result<PathBuf> {
    let least = EMBEDDED_PIECES + 1;
    if !(least..=MOST_BUILT_PIECES).contains(&pieces) {
        let message = format!("tables can be built for {least} to {MOST_BUILT_PIECES} pieces");
        return Err(Problem::invalid(message));
    }
    Tables::default_folder()
        .ok_or_else(|| Problem::invalid("there is no home folder: set KINGMOOT_TABLES to a folder"))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
