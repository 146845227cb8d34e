//! A user's file of problems: PDN, which may be just a FEN on each line.

use std::io::Read;

use kingmoot::pdn::{GameResult, Reader, Record};
use kingmoot::{Game, Position};

/// One record or line of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Its place in the file, from 1.
    pub number: usize,
    /// What the file calls it, or else its number.
    pub title: String,
    /// Its start, and any moves that the file gives.
    pub game: Game,
    /// The win or draw that the file states.
    pub published: Option<GameResult>,
}

impl Problem {
    /// The problem of a file's record, counted from 1.
    pub fn new(number: usize, record: Record) -> Self {
        let is_stated = |result: &_| matches!(result, GameResult::Win(_) | GameResult::Draw);
        let (title, published) = (title(&record, number), Some(record.result()).filter(is_stated));
        Self { number, title, published, game: record.into() }
    }

    /// Whether it begins from a position of its own.
    pub fn is_set_up(&self) -> bool {
        self.game.start() != Position::START
    }

    /// The position that it poses: its set-up if it has one, and otherwise its last position.
    pub fn position(&self) -> Position {
        if self.is_set_up() { self.game.start() } else { self.game.position() }
    }
}

/// Each problem of a file as it is read, or what is wrong with it. A bad one costs only itself.
pub fn read(input: impl Read) -> impl Iterator<Item = Result<Problem, String>> {
    let records = Reader::new(input).map(|record| record.map_err(|error| error.to_string()));
    (1..).zip(records).map(|(number, record)| Ok(Problem::new(number, record?)))
}

/// A game goes by its players, and a problem by its event.
fn title(record: &Record, number: usize) -> String {
    let tag = |name| {
        let value = record.tags.get(name)?.replace(char::is_control, " ");
        Some(value.trim().to_owned()).filter(|value| !matches!(&value[..], "" | "?"))
    };
    let is_game = record.game().start() == Position::START;
    match (tag("Black"), tag("White"), tag("Event")) {
        (Some(red), Some(white), _) if is_game => format!("{red} – {white}"),
        (.., Some(event)) => event,
        _ => format!("{} {number}", if is_game { "Game" } else { "Position" }),
    }
}
