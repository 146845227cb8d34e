//! The engine as the board sets it up.

use kingmoot::{Debater, Engine, Limits, Settings, Stop, Tables};

use crate::problem::{Problem, Result};

/// An engine for one request, so that no tab's thinking affects another's, and tables built
/// while the board runs are found.
pub fn engine(limits: Limits, stop: &Stop, change: impl FnOnce(&mut Settings)) -> Result<Engine> {
    let mut settings = Settings::default();
    settings.tables = Tables::find();
    settings.limits = limits;
    settings.limits.stop = Some(stop.clone());
    change(&mut settings);
    Engine::try_new(settings).map_err(Problem::internal)
}

pub fn make_classic(settings: &mut Settings) {
    settings.debater = Debater::Classic { graded: <_>::default(), selector: <_>::default() };
}
