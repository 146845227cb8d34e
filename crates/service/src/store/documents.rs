//! The three kinds of saved thing, and how each appears in a list.

use kingmoot::pdn::Record;
use kingmoot::{Move, Position};
use kingmoot_players::mlp::Model;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Id;
use crate::problem::{Problem, Result};
use crate::seat::Seat;
use crate::standing::{Ending, Line};
use crate::study::Study;

/// A game's address holds only its id, and people send it to each other all the same.
const MISSING_GAME: &str = "it is not saved here. If someone sent you this address, ask them to \
                            press Share and send that link";

/// Something kept as one JSON file.
pub trait Document: Serialize + DeserializeOwned + Send + 'static {
    const FOLDER: &str;
    /// Raise it for any new field or kind of seat, which an older release would drop on saving.
    const VERSION: u32 = 2;
    /// The extension of a second file that belongs to it.
    const ATTACHED: Option<&str> = None;
    /// What is said when an id names none.
    const MISSING: &str;
    type Summary: Serialize + Send;

    fn summary(self) -> Self::Summary;

    /// Refuses what could be saved but never opened again.
    fn check(&self) -> Result<()> {
        Ok(())
    }

    /// The second file of a thing of version 1, as it is read today.
    fn migrate_attached(file: Vec<u8>) -> Vec<u8> {
        file
    }

    /// Refuses a second file that is damaged, in words that name the thing.
    fn check_attached(&self, _: &[u8]) -> Result<()> {
        Ok(())
    }

    /// What two things must share, besides their second files, to be the same.
    fn essence(&self) -> Result<Vec<u8>> {
        super::json(self)
    }

    /// The other saved things that it refers to.
    fn named_ids(&mut self) -> Vec<&mut Id> {
        Vec::new()
    }

    /// Whether it has all that an earlier save of it had, and so may take that one's place.
    fn goes_on_from(&self, _earlier: &Self) -> bool {
        false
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
    start: Position,
    /// How many of the moves were a given opening, which cannot be taken back.
    opening: usize,
    /// Whether it is the second game of its ballot.
    #[serde(default)]
    second_game: bool,
    moves: Vec<PlayedMove>,
    ending: Option<Ending>,
}

/// One side of a game.
#[derive(PartialEq, Serialize, Deserialize, TS)]
pub struct Entrant {
    name: String,
    seat: Seat,
}

/// A move, with its reason if a program made it.
#[derive(PartialEq, Serialize, Deserialize, TS)]
pub struct PlayedMove {
    #[serde(rename = "move")]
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
    set_up: Option<Position>,
    /// The length of the main line.
    plies: usize,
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
    const MISSING: &str = MISSING_GAME;
    const VERSION: u32 = 3;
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

    fn named_ids(&mut self) -> Vec<&mut Id> {
        let seats = [&mut self.red.seat, &mut self.white.seat].into_iter();
        seats
            .filter_map(
                |seat| if let Seat::Mlp { model, .. } = seat { model.as_mut() } else { None },
            )
            .collect()
    }

    fn goes_on_from(&self, earlier: &Self) -> bool {
        let Self { date, red, white, start, opening, moves, ending, .. } = earlier;
        let has_more = self.moves.len() > moves.len() || self.ending.is_some();
        (&self.date, &self.red, &self.white, &self.start, &self.opening)
            == (date, red, white, start, opening)
            && ending.is_none()
            && has_more
            && self.moves.starts_with(moves)
    }
}

impl Document for Study {
    const FOLDER: &str = "studies";
    const MISSING: &str = MISSING_GAME;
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

    fn named_ids(&mut self) -> Vec<&mut Id> {
        self.source.iter_mut().collect()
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
    pub games: u64,
    pub loss: f64,
    pub score: f64,
}

impl Document for ModelCard {
    const FOLDER: &str = "models";
    const MISSING: &str = "that bot is no longer saved here";
    const ATTACHED: Option<&str> = Some("safetensors");
    type Summary = Self;

    fn summary(self) -> Self {
        self
    }

    fn check_attached(&self, weights: &[u8]) -> Result<()> {
        let named = |why| Problem::invalid(format!("{} cannot play: {why}", self.name));
        Self::model(weights).map(drop).map_err(named)
    }
}

impl ModelCard {
    pub fn model(weights: &[u8]) -> Result<Model> {
        if weights.is_empty() {
            return Err(Problem::invalid("the network's weights have been deleted"));
        }
        Model::from_bytes(weights).map_err(Problem::invalid)
    }
}
