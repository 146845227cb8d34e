//! Where a pupil stands today.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Deed, DueCard, Grade, Progress, Rating, ThemeRecord, Time};
use crate::course;

const MINUTE: i64 = 60_000;
pub(super) const DAY: i64 = 24 * 60 * MINUTE;

/// The pupil's clock. A card falls due at the pupil's own midnight.
#[derive(Clone, Copy, Deserialize, TS)]
pub struct Today {
    /// The time now.
    #[ts(type = "number")]
    pub now: Time,
    /// The minutes by which local time is ahead of UTC.
    pub offset: i16,
}

impl Today {
    /// The local day of a time, counted from 1970.
    pub(super) fn day_of(self, time: Time) -> i64 {
        (time.0 + i64::from(self.offset) * MINUTE).div_euclid(DAY)
    }
}

/// All that the page shows of a pupil's progress.
#[derive(Serialize, TS)]
pub struct Overview {
    /// The first steps that are done, by name.
    pub steps: Finished,
    /// The exercises that are done of each of the first steps, counted from 0.
    #[ts(type = "Partial<Record<string, number[]>>")]
    pub exercises: BTreeMap<String, BTreeSet<usize>>,
    /// The endings, by name.
    pub endings: Finished,
    /// The problems from files, by FEN.
    pub problems: Finished,
    /// The cards, the soonest due first.
    pub cards: Vec<DueCard>,
    /// The solver's rating.
    pub rating: Rating,
    /// Each theme that has been tried, the weakest first.
    pub themes: Vec<ThemeRecord>,
}

/// The best grade of each lesson that has been played to its end.
#[derive(Default, Serialize, TS)]
pub struct Finished(#[ts(type = "Partial<Record<string, Grade>>")] pub BTreeMap<String, Grade>);

impl Finished {
    fn note(&mut self, name: impl ToString, grade: Grade) {
        let best = self.0.entry(name.to_string()).or_insert(grade);
        *best = grade.max(*best);
    }
}

impl Progress {
    /// It takes time in step with the number of events.
    pub fn overview(&self, today: Today) -> Overview {
        let [mut steps, mut endings, mut problems] = <[Finished; 3]>::default();
        let mut exercises = BTreeMap::<_, BTreeSet<_>>::new();
        for event in &self.events {
            match &event.deed {
                Deed::Step { name } => steps.note(name, Grade::Solved),
                Deed::Exercise { name, exercise } => {
                    let done = exercises.entry(name.clone()).or_default();
                    if done.insert(*exercise) && course::is_finished(name, done) {
                        steps.note(name, Grade::Solved);
                    }
                }
                Deed::Ending { name, grade } => endings.note(name, *grade),
                Deed::Problem { fen, grade } => problems.note(fen, *grade),
                _ => {}
            }
        }
        let (rating, themes) = self.rating();
        Overview { steps, exercises, endings, problems, cards: self.cards(today), rating, themes }
    }
}
