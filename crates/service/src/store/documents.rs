//! The three kinds of saved thing, and how each appears in a list.

use kingmoot::pdn::Record;
use kingmoot::{Move, Position};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Id;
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

/// A saved game or study in a list, with enough to tell it from the others.
#[derive(Serialize, TS)]
pub struct GameSummary {
    #[serde(flatten)]
    heading: Heading,
    /// The position that it starts from, unless that is the usual one.
    #[ts(type = "string | null")]
    set_up: Option<Position>,
    /// The length of the main line.
    plies: usize,
    #[ts(type = "string[]")]
    first_moves: Vec<Move>,
    /// The saved networks that play in it.
    models: Vec<Id>,
}

impl GameSummary {
    const FIRST_MOVES: usize = 6;

    fn new(heading: Heading, start: Position, moves: &[Move], models: Vec<Id>) -> Self {
        Self {
            heading,
            set_up: Some(start).filter(|&start| start != Position::START),
            plies: moves.len(),
            first_moves: moves.iter().copied().take(Self::FIRST_MOVES).collect(),
            models,
        }
    }
}

impl PlayedGame {
    fn line(&self) -> Line {
        Line { start: self.start, moves: self.moves.iter().map(|played| played.mv).collect() }
    }

    pub fn record(&self) -> Result<Record> {
        let mut record = Record::from(self.line().game()?);
        let result = self.ending.as_ref().map_or("*", |ending| &ending.result);
        let names = [("Black", &*self.red.name), ("White", &*self.white.name)];
        for (tag, value) in names.into_iter().chain([("Date", &*self.date), ("Result", result)]) {
            record.tags.set(tag, value);
        }
        Ok(record)
    }
}

impl Document for PlayedGame {
    const FOLDER: &str = "games";
    const VERSION: u32 = 2;
    type Summary = GameSummary;

    fn summary(self) -> GameSummary {
        let Line { start, moves } = self.line();
        let model = |seat| if let Seat::Mlp { model, .. } = seat { model } else { None };
        let models = [self.red.seat, self.white.seat].into_iter().filter_map(model).collect();
        let heading = Heading {
            red: self.red.name,
            white: self.white.name,
            event: String::new(),
            date: self.date,
            result: self.ending.map_or("*".into(), |ending| ending.result),
        };
        GameSummary::new(heading, start, &moves, models)
    }

    fn check(&self) -> Result<()> {
        self.line().game().map(drop)
    }
}

impl Document for Study {
    const FOLDER: &str = "studies";
    type Summary = GameSummary;

    fn summary(self) -> GameSummary {
        let moves = self.main_line();
        let mut tags = kingmoot::pdn::Tags::default();
        self.tags.into_iter().for_each(|(name, value)| tags.add(&name, value));
        GameSummary::new(Heading::from_tags(|name| tags.get(name)), self.start, &moves, Vec::new())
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
