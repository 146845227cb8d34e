//! What a pupil has done, as a list of events that only grows.
//!
//! The rating, the schedule and the rest are worked out from the list. So two tabs, or two
//! computers, lose nothing: their lists are merged, and an event that both hold counts once.

mod overview;
mod rating;
mod schedule;

use kingmoot::Position;
use kingmoot_files::{Format, Newer, Refusal};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use overview::{Finished, Overview, Today};
pub use rating::{Rated, Rating, ThemeRecord};
pub use schedule::DueCard;

use crate::card::Card;

const FORMAT: Format = Format { mark: "kingmoot-progress", version: 2 };

/// Everything that a pupil has done, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    events: Vec<Event>,
}

/// Something that the pupil did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(rename = "LearningEvent")]
pub struct Event {
    /// When.
    #[ts(type = "number")]
    pub at: Time,
    /// What.
    #[serde(flatten)]
    pub deed: Deed,
}

/// Milliseconds since 1970, before the year 10000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Time(i64);

impl TryFrom<i64> for Time {
    type Error = String;

    fn try_from(time: i64) -> Result<Self, String> {
        let is_date = (0..253_402_300_800_000).contains(&time);
        is_date.then_some(Self(time)).ok_or(format!("{time} is no time from 1970 to 9999"))
    }
}

/// What an event records.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(missing_docs, reason = "each kind's own text defines its fields")]
pub enum Deed {
    /// One of the first steps was finished. Format 1 has this in place of its exercises.
    Step { name: String },
    /// An exercise, counted from 0, of one of the first steps was done.
    Exercise { name: String, exercise: usize },
    /// An ending was played to its end.
    Ending { name: String, grade: Grade },
    /// A built-in puzzle was tried. Its rating and themes are kept, since the set may change.
    Puzzle { id: String, rating: u16, themes: Vec<String>, grade: Grade },
    /// A problem from a file was played to its end.
    Problem {
        #[ts(type = "string")]
        fen: Position,
        grade: Grade,
    },
    /// A mistake became a card.
    Card { card: Box<Card> },
    /// The card of a position was tried.
    Recall {
        #[ts(type = "string")]
        fen: Position,
        grade: Grade,
    },
    /// The card of a position was removed.
    Remove {
        #[ts(type = "string")]
        fen: Position,
    },
}

/// How a lesson went. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    /// A try was wrong, or the move was shown.
    Failed,
    /// It took a hint.
    Helped,
    /// Neither.
    Solved,
}

/// Why a file holds no progress. Each reads on from the file's name.
#[derive(Debug, thiserror::Error)]
pub enum ProgressError {
    /// It is some other file.
    #[error("is not a file of Kingmoot's progress")]
    Foreign,
    /// A later release wrote it.
    #[error(transparent)]
    Newer(Newer),
    /// It cannot be read.
    #[error("is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
}

impl Progress {
    /// Reads a file that [`Progress::to_json`] wrote.
    pub fn read(bytes: &[u8]) -> Result<Self, ProgressError> {
        #[derive(Deserialize)]
        struct File {
            events: Vec<Event>,
        }

        let text = encoding_rs::UTF_8.decode(bytes).0;
        if !text.trim_start().starts_with('{') {
            return Err(ProgressError::Foreign);
        }
        FORMAT.admit_heading(&serde_json::from_str(&text)?).map_err(|refusal| match refusal {
            Refusal::Foreign => ProgressError::Foreign,
            Refusal::Newer(newer) => ProgressError::Newer(newer),
        })?;
        Ok(Self::from_iter(serde_json::from_str::<File>(&text)?.events))
    }

    /// The whole file, with a line for each event.
    pub fn to_json(&self) -> String {
        let events = self.events.iter().map(Event::to_json).collect::<Vec<_>>().join(",\n");
        let Format { mark, version } = FORMAT;
        format!("{{\"format\":\"{mark}\",\"version\":{version},\"events\":[\n{events}\n]}}\n")
    }

    /// Adds the events that it lacks.
    pub fn add(&mut self, events: impl IntoIterator<Item = Event>) {
        self.events.extend(events);
        self.events.sort_by_key(|event| event.at);
        // Events of one moment get an order too, so that merging gives the same list either way.
        for moment in self.events.chunk_by_mut(|one, other| one.at == other.at) {
            moment.sort_by_cached_key(Event::to_json);
        }
        self.events.dedup();
    }

    /// How many events it holds.
    pub fn event_count(&self) -> usize {
        self.events.len()
    }
}

impl FromIterator<Event> for Progress {
    fn from_iter<Events: IntoIterator<Item = Event>>(events: Events) -> Self {
        let mut progress = Self::default();
        progress.add(events);
        progress
    }
}

impl IntoIterator for Progress {
    type Item = Event;
    type IntoIter = std::vec::IntoIter<Event>;

    fn into_iter(self) -> Self::IntoIter {
        self.events.into_iter()
    }
}

impl Event {
    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("an event is plain data")
    }
}
