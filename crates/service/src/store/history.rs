//! What a saved thing descends from, so that an import can tell newer from changed on both sides.
//!
//! A history is a version vector. It counts runs of saves, and not devices: a device may have had
//! its folder copied or a backup put back, and would then give one number to two different saves.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

use super::Id;

/// How many saves of each run lie behind a thing.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct History(BTreeMap<String, u32>);

impl History {
    /// That of a file which has none of its own. Its unchanged copies get the same at every door.
    pub fn beginning_at(id: &Id, checksum: u32) -> Self {
        Self([(format!("{id}-{checksum:08x}"), 1)].into())
    }

    /// Whether every save of the other lies behind this one too.
    pub fn includes(&self, other: &Self) -> bool {
        other.0.iter().all(|(run, saves)| self.0.get(run).is_some_and(|own| own >= saves))
    }

    pub fn join(&mut self, other: &Self) {
        for (run, &saves) in &other.0 {
            let own = self.0.entry(run.clone()).or_default();
            *own = saves.max(*own);
        }
    }

    pub fn runs(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }
}

/// What this process has saved. Only it adds to its runs, and only at their ends.
#[derive(Default)]
pub struct Author {
    runs: HashMap<String, u32>,
    latest: u64,
}

impl Author {
    /// Counts one more save.
    pub fn extend(&mut self, history: &mut History) {
        let own = history.0.iter().find(|&(run, saves)| self.runs.get(run) == Some(saves));
        let run = own.map_or_else(|| Id::random().to_string(), |(run, _)| run.clone());
        let saves = self.runs.entry(run.clone()).or_default();
        *saves += 1;
        history.0.insert(run, *saves);
    }

    /// The milliseconds since 1970. They never repeat, so that quick saves keep their order.
    pub fn now(&mut self) -> u64 {
        let clock = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        self.latest = (clock.as_millis() as u64).max(self.latest + 1);
        self.latest
    }
}
