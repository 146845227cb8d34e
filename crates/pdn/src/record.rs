//! One game of a file, and its result.

use std::fmt;

use kingmoot_rules::{Color, Game, Outcome, Position};

use crate::lexer::Lexer;
use crate::token::Kind;
use crate::{Line, Tags};

/// One game or problem: its tags and its tree of moves.
///
/// It parses from the text of a single game, and prints as PDN 3.0. Printing adds the `Result` and
/// `GameType` tags if they are missing, and always takes the `FEN` tag from the main line's start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The event, the players, the result and so on.
    pub tags: Tags,
    /// The moves that were played.
    pub main_line: Line,
}

impl Record {
    /// A record with no tags and no moves.
    pub fn new(start: Position) -> Self {
        Self { tags: Tags::default(), main_line: Line::new(start) }
    }

    /// The main line as a game. Collections hold a problem's place with an empty board, which is
    /// no [`Position`] that a FEN can give.
    pub fn game(&self) -> &Game {
        self.main_line.game()
    }

    /// What the `Result` tag says. Reading fills that tag from a result written after the moves.
    pub fn result(&self) -> GameResult {
        self.tags.get("Result").and_then(GameResult::parse).unwrap_or_default()
    }

    /// Sets the `Result` tag.
    pub fn set_result(&mut self, result: GameResult) {
        self.tags.set("Result", result.as_str());
    }
}

impl From<Game> for Record {
    /// Records a game, with its result if the rules end it there.
    fn from(game: Game) -> Self {
        let outcome = game.outcome();
        let mut record = Self { tags: Tags::default(), main_line: game.into() };
        if let Some(outcome) = outcome {
            record.set_result(outcome.into());
        }
        record
    }
}

impl From<Record> for Game {
    fn from(record: Record) -> Self {
        record.main_line.into()
    }
}

/// The result that a record states, which the moves need not show. It prints as PDN writes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameResult {
    /// `1-0` if Red won and `0-1` if White did, whoever moved first.
    Win(Color),
    /// `1/2-1/2`
    Draw,
    /// `0-0`: both players lost.
    DoubleForfeit,
    /// `*`: unfinished, or not known.
    #[default]
    Unknown,
}

impl GameResult {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Win(Color::Red) => "1-0",
            Self::Win(Color::White) => "0-1",
            Self::Draw => "1/2-1/2",
            Self::DoubleForfeit => "0-0",
            Self::Unknown => "*",
        }
    }

    pub(crate) fn from_points(red: u8, white: u8) -> Option<Self> {
        match (red, white) {
            (1 | 2, 0) => Some(Self::Win(Color::Red)),
            (0, 1 | 2) => Some(Self::Win(Color::White)),
            (1, 1) => Some(Self::Draw),
            (0, 0) => Some(Self::DoubleForfeit),
            _ => None,
        }
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        let mut lexer = Lexer::new(text);
        let Kind::Result(result) = lexer.next()?.kind else { return None };
        lexer.next().is_none().then_some(result)
    }
}

impl From<Outcome> for GameResult {
    fn from(outcome: Outcome) -> Self {
        outcome.winner.map_or(Self::Draw, Self::Win)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl serde::Serialize for GameResult {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}
