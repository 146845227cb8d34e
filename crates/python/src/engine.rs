//! An engine that does its long thinking on a thread of its own, so that Python can still hear Ctrl-C.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use kingmoot::{Level, Limits, Network, Settings, Stop, review};
use kingmoot_search::{MAX_DEPTH, MOST_HASH_MEGABYTES, MOST_THREADS};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;

use crate::analysis::Analysis;
use crate::book::Book;
use crate::convert::{number_in, value_error};
use crate::game::Game;
use crate::tables::Tables;

/// How often a caller that waits looks for a signal.
const POLL: Duration = Duration::from_millis(10);

/// Each of these limits ends a position's thinking in about a twentieth of a second at most.
const BRIEF_TIME: Duration = Duration::from_millis(50);
const BRIEF_NODES: u64 = 300_000;
const BRIEF_DEPTH: u32 = 8;
const BRIEF_LEVEL: u8 = 9;

/// Time, nodes and depth.
#[derive(FromPyObject)]
struct Given<'py>(Option<Bound<'py, PyAny>>, Option<Bound<'py, PyAny>>, Option<Bound<'py, PyAny>>);

impl Given<'_> {
    /// The limits, if any was given.
    fn limits(self) -> PyResult<Option<Limits>> {
        let (Self(time, nodes, depth), mut limits) = (self, Limits::default());
        let is_given = time.is_some() || nodes.is_some() || depth.is_some();
        let seconds = time.map(|time| number_in(0.001..=1e6, "time", &time)).transpose()?;
        limits.time = seconds.map(Duration::from_secs_f64);
        limits.nodes = nodes.map(|nodes| number_in(1..=u64::MAX, "nodes", &nodes)).transpose()?;
        limits.depth = depth.map(|depth| number_in(1..=MAX_DEPTH, "depth", &depth)).transpose()?;
        Ok(is_given.then_some(limits))
    }
}

#[pyclass(module = "kingmoot._native", frozen)]
pub struct Engine {
    engine: Arc<Mutex<kingmoot::Engine>>,
    limits: Option<Limits>,
    level: Option<Level>,
    /// How often `stop` has been called. A call ends when it sees this change.
    stops: AtomicU64,
}

#[pymethods]
impl Engine {
    #[new]
    fn new(
        limits: Given<'_>,
        level: Option<Bound<'_, PyAny>>,
        threads: Bound<'_, PyAny>,
        hash: Bound<'_, PyAny>,
        tables: Option<&Tables>,
        book: Option<&Book>,
        network: Option<PathBuf>,
    ) -> PyResult<Self> {
        let (limits, mut settings) = (limits.limits()?, Settings::default());
        if let Some(level) = level {
            settings.level = Level::new(number_in(1..=Level::MOST, "level", &level)?);
        }
        settings.threads = number_in(1..=MOST_THREADS, "threads", &threads)?;
        settings.hash_megabytes = number_in(1..=MOST_HASH_MEGABYTES, "hash", &hash)?;
        if let Some(tables) = tables {
            settings.tables = tables.0.clone();
        }
        settings.book = book.map(|book| book.0.clone());
        if let Some(path) = network {
            settings.network = Network::load(path).map_err(value_error)?;
        }
        let level = settings.level;
        let engine = kingmoot::Engine::try_new(settings)
            .map_err(|error| PyMemoryError::new_err(error.to_string()))?;
        Ok(Self { engine: Arc::new(engine.into()), limits, level, stops: AtomicU64::new(0) })
    }

    fn analyze(&self, game: &Bound<'_, Game>, limits: Given<'_>) -> PyResult<Analysis> {
        let (py, game) = (game.py(), game.borrow().0.clone());
        let limits = self.limits_or(limits, usual_limits)?;
        self.think(py, self.is_brief(&limits), limits, move |engine| {
            Analysis(engine.analyze(&game))
        })
    }

    fn choose_move(&self, game: &Bound<'_, Game>, limits: Given<'_>) -> PyResult<Option<String>> {
        let (py, game) = (game.py(), game.borrow().0.clone());
        let limits = self.limits_or(limits, usual_limits)?;
        self.think(py, self.is_brief(&limits), limits, move |engine| {
            Some(engine.choose_move(&game)?.best.to_string())
        })
    }

    /// The review's JSON.
    fn review(&self, game: &Bound<'_, Game>, limits: Given<'_>) -> PyResult<String> {
        let (py, game) = (game.py(), game.borrow().0.clone());
        let limits = self.limits_or(limits, review::default_limits)?;
        let review =
            self.think(py, false, limits, move |engine| engine.review_backwards(&game, |_| ()))?;
        serde_json::to_string(&review).map_err(value_error)
    }

    fn new_game(&self, py: Python<'_>) -> PyResult<()> {
        self.think(py, true, Limits::default(), kingmoot::Engine::new_game)
    }

    fn stop(&self) {
        self.stops.fetch_add(1, Ordering::Relaxed);
    }
}

fn usual_limits() -> Limits {
    Settings::default().limits
}

fn fault() -> PyErr {
    PyRuntimeError::new_err("the engine failed, which is a fault in Kingmoot")
}

impl Engine {
    fn limits_or(&self, given: Given<'_>, usual: fn() -> Limits) -> PyResult<Limits> {
        Ok(given.limits()?.or_else(|| self.limits.clone()).unwrap_or_else(usual))
    }

    fn is_brief(&self, limits: &Limits) -> bool {
        limits.time.is_some_and(|time| time <= BRIEF_TIME)
            || limits.nodes.is_some_and(|nodes| nodes <= BRIEF_NODES)
            || limits.depth.is_some_and(|depth| depth <= BRIEF_DEPTH)
            || self.level.is_some_and(|level| level.number() <= BRIEF_LEVEL)
    }

    /// Does a job when the engine is free, and waits for it without the GIL. A brief one is done on
    /// the caller's thread, since handing it to another can cost half a millisecond.
    ///
    /// If a signal's handler raises, this returns at once. The job then ends by itself, and the
    /// lock keeps the next one waiting until it has.
    fn think<T: Send + 'static>(
        &self,
        py: Python<'_>,
        is_brief: bool,
        mut limits: Limits,
        job: impl FnOnce(&mut kingmoot::Engine) -> T + Send + 'static,
    ) -> PyResult<T> {
        let (engine, stops) = (self.engine.clone(), self.stops.load(Ordering::Relaxed));
        let stop = limits.stop.insert(Stop::new()).clone();
        let work = move |mut engine: MutexGuard<'_, kingmoot::Engine>| {
            engine.set_limits(limits);
            catch_unwind(AssertUnwindSafe(|| job(&mut engine))).map_err(|_| fault())
        };
        py.detach(move || {
            if is_brief && let Ok(engine) = engine.try_lock() {
                return work(engine);
            }
            let (sender, result) = mpsc::channel();
            thread::Builder::new().spawn(move || {
                let _ = sender.send(engine.lock().map_err(|_| fault()).and_then(work));
            })?;
            loop {
                match result.recv_timeout(POLL) {
                    Ok(done) => return done,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Err(fault()),
                }
                // There is no interpreter to ask once Python is shutting down.
                let signals = Python::try_attach(|py| py.check_signals());
                if !matches!(signals, Some(Ok(()))) || self.stops.load(Ordering::Relaxed) != stops {
                    stop.raise();
                }
                signals.transpose()?;
            }
        })
    }
}
