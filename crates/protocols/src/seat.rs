//! Our engine as a host sees it: a few options, and an engine that is lent to each search.

use std::ops::RangeInclusive;

use kingmoot::{Engine, HashError, Level, Settings, TableError, Tables};
use kingmoot_rules::quote;
use kingmoot_search::{MOST_HASH_MEGABYTES, MOST_THREADS};

/// An option that both protocols offer, each under its own name.
#[derive(Clone, Copy, Debug)]
pub enum Knob {
    HashMegabytes,
    Threads,
    /// 0 is full strength.
    Level,
}

impl Knob {
    pub fn range(self) -> RangeInclusive<usize> {
        match self {
            Self::HashMegabytes => 1..=MOST_HASH_MEGABYTES,
            Self::Threads => 1..=MOST_THREADS,
            Self::Level => 0..=10,
        }
    }
}

pub struct Seat {
    settings: Settings,
    /// It is absent before the first search, during each, and after one that panicked.
    engine: Option<Engine>,
    /// The unusable tables that the host has been told of.
    named: Vec<TableError>,
}

impl Default for Seat {
    fn default() -> Self {
        let mut settings = Settings::default();
        settings.tables = Tables::find();
        Self { settings, engine: None, named: Vec::new() }
    }
}

impl Seat {
    pub fn get(&self, knob: Knob) -> usize {
        match knob {
            Knob::HashMegabytes => self.settings.hash_megabytes,
            Knob::Threads => self.settings.threads,
            Knob::Level => self.settings.level.map_or(0, |level| level.number().into()),
        }
    }

    /// Takes effect from the next search. After an error nothing has changed.
    pub fn set(&mut self, knob: Knob, name: &str, text: &str) -> Result<(), String> {
        let range = knob.range();
        let value = text.parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            format!("{name} needs a whole number from {least} to {most}, not {}", quote(text))
        })?;
        if value == self.get(knob) {
            return Ok(());
        }
        let mut settings = self.settings.clone();
        match knob {
            Knob::HashMegabytes => settings.hash_megabytes = value,
            Knob::Threads => settings.threads = value,
            Knob::Level => settings.level = Level::new(value as u8),
        }
        self.change(settings)
    }

    fn change(&mut self, settings: Settings) -> Result<(), String> {
        self.engine = Some(Engine::try_new(settings.clone()).map_err(|error| error.to_string())?);
        self.settings = settings;
        Ok(())
    }

    /// Changes the endgame tables from the next search on.
    pub fn set_tables(&mut self, tables: Tables) -> Result<(), String> {
        let mut settings = self.settings.clone();
        settings.tables = tables;
        self.change(settings)
    }

    /// The most pieces that its endgame tables reach.
    pub fn table_pieces(&self) -> u32 {
        self.settings.tables.most_pieces()
    }

    /// A warning for each table found unusable since the last call.
    pub fn table_warnings(&mut self) -> Vec<String> {
        let problems = self.settings.tables.problems();
        let new = problems.iter().filter(|problem| !self.named.contains(problem));
        let warnings = new.map(|problem| problem.warning()).collect();
        self.named = problems;
        warnings
    }

    pub fn lend(&mut self) -> Result<Engine, HashError> {
        self.engine.take().map_or_else(|| Engine::try_new(self.settings.clone()), Ok)
    }

    /// If an option changed meanwhile, the newer engine stays.
    pub fn take_back(&mut self, engine: Engine) {
        self.engine.get_or_insert(engine);
    }
}
