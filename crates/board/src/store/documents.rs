//! The three kinds of saved thing, and how each appears in a list.

use kingmoot::{Move, Position};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::problem::Result;
use crate::seat::Seat;
use crate::standing::{Ending, Line};
use crate::study::Study;

/// Something kept as one JSON file.
pub trait Document: Serialize + DeserializeOwned + Send + 'static {
    const FOLDER: &str;
    /// Raise it for any new field or kind of seat, which an older release would drop on saving.
    const VERSION: u32 = 1;
    type Summary: Serialize + Send;

    fn summary(self) -> Self::Summary;

    /// Refuses what could be saved but never opened again.
    fn check(&self) -> Result<()> {
        Ok(())
    }
}

/// A game played on the board.
#[derive(Serialize, Deserialize, TS)]
pub struct PlayedGame {
    /// The day it began, as PDN writes it.
    date: String,
    red: Entrant,
    white: Entrant,
    coach: bool,
    #[ts(type = "string")]
    start: Position,
    /// How many of the moves were a given opening, which cannot be taken back.
    opening: usize,
    moves: Vec<PlayedMove>,
    ending: Option<Ending>,
}

/// One side of a game.
#[derive(Serialize, Deserialize, TS)]
pub struct Entrant {
    name: String,
    seat: Seat,
}

/// A move, with its reason if a program made it.
#[derive(Serialize, Deserialize, TS)]
pub struct PlayedMove {
    #[serde(rename = "move")]
    #[ts(type = "string")]
    mv: Move,
    why: Option<String>,
}

/// A game in a list.
#[derive(Serialize, TS)]
pub struct Heading {
    red: String,
    white: String,
    event: String,
    date: String,
    result: String,
}

impl Heading {
    pub fn from_tags<'a>(tag: impl Fn(&str) -> Option<&'a str>) -> Self {
        let known = |name| tag(name).filter(|&value| value != "?").unwrap_or("").into();
        Self {
            red: known("Black"),
            white: known("White"),
            event: known("Event"),
            date: known("Date"),
            result: tag("Result").unwrap_or("*").into(),
        }
    }
}

impl Document for PlayedGame {
    const FOLDER: &str = "games";
    type Summary = Heading;

    fn summary(self) -> Heading {
        Heading {
            red: self.red.name,
            white: self.white.name,
            event: String::new(),
            date: self.date,
            result: self.ending.map_or("*".into(), |ending| ending.result),
        }
    }

    fn check(&self) -> Result<()> {
        let moves = self.moves.iter().map(|played| played.mv).collect();
        Line { start: self.start, moves }.game().map(drop)
    }
}

impl Document for Study {
    const FOLDER: &str = "studies";
    type Summary = Heading;

    fn summary(self) -> Heading {
        let mut tags = kingmoot::pdn::Tags::default();
        self.tags.into_iter().for_each(|(name, value)| tags.add(&name, value));
        Heading::from_tags(|name| tags.get(name))
    }

    fn check(&self) -> Result<()> {
        self.plies().map(drop)
    }
}

/// What is known of a model besides its weights, which lie beside it.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct ModelCard {
    pub name: String,
    /// How training went, thinned to a few hundred points.
    pub history: Vec<Point>,
}

/// Training after so many games: the loss and the score over the last hundred.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
pub struct Point {
    #[ts(type = "number")]
    pub games: u64,
    pub loss: f64,
    pub score: f64,
}

impl Document for ModelCard {
    const FOLDER: &str = "models";
    type Summary = Self;

    fn summary(self) -> Self {
        self
    }
}
