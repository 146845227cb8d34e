//! What is wrong with a game.

use std::{fmt, io};

use kingmoot_rules::{Color, FenError, MoveError};

use crate::{MAX_GAME_BYTES, MAX_NESTING, MAX_NOTES, MAX_TOKENS, Tags};

/// Why a game, or a whole file, cannot be read. It prints the place and then the cause.
#[derive(Debug)]
pub struct Error(pub(crate) Box<Details>);

#[derive(Debug)]
pub(crate) struct Details {
    pub fault: Fault,
    pub line: Option<usize>,
    pub game: Option<usize>,
    pub excerpt: String,
    pub tags: Tags,
}

/// The place of a move in its game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    pub ply: usize,
    pub number: usize,
    pub color: Color,
    pub in_variation: bool,
}

impl Error {
    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.fault.kind
    }

    /// The line of the fault, counting from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// Which game of the file is bad, counting from 1, or `None` if the input as a whole is.
    pub fn game(&self) -> Option<usize> {
        self.0.game
    }

    /// The ply of the move that cannot be played, counting from 1 at the start of the game.
    pub fn ply(&self) -> Option<usize> {
        self.0.fault.turn.map(|turn| turn.ply)
    }

    /// The part of the line around the fault, with no control characters. It may be empty.
    pub fn excerpt(&self) -> &str {
        &self.0.excerpt
    }

    /// The bad game's tags, so that a list of games can still name it.
    pub fn tags(&self) -> &Tags {
        &self.0.tags
    }
}

#[doc(hidden)]
impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        let (line, game, excerpt, tags) = Default::default();
        Self(Box::new(Details { fault: Fault::new(0, kind), line, game, excerpt, tags }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut place = Vec::from_iter(self.line().map(|line| format!("line {line}")));
        place.extend(self.game().map(|game| format!("game {game}")));
        place.extend(self.0.fault.turn.map(|Turn { ply, number, color, in_variation }| {
            let within = if in_variation { " in a variation" } else { "" };
            format!("{color}'s move {number} (ply {ply}){within}")
        }));
        if !place.is_empty() {
            write!(f, "{}: ", place.join(", "))?;
        }
        self.kind().fmt(f)?;
        self.0.fault.hint.map_or(Ok(()), |hint| write!(f, ". {hint}"))
    }
}

impl std::error::Error for Error {}

/// The cause of an [`Error`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input failed. Reading ends here.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The input is not plain text. Reading ends here.
    #[error("this is {what}, not PDN text")]
    #[non_exhaustive]
    Binary {
        /// What it seems to be.
        what: &'static str,
    },
    /// The text has neither tags nor moves.
    #[error("no game found: PDN has tags such as [Event \"…\"] or moves such as 11-15")]
    NoGame,
    /// One game was expected, and another follows it.
    #[error("a second game starts here, and only one was expected")]
    SecondGame,
    /// The game is not English draughts.
    #[error("this is {name}, and Kingmoot reads only English draughts (GameType 21)")]
    #[non_exhaustive]
    OtherVariant {
        /// The game that it seems to be.
        name: String,
    },
    /// A move cannot be played.
    #[error("{0}")]
    Move(MoveError),
    /// The starting position is not valid.
    #[error("bad FEN: {0}")]
    Fen(FenError),
    /// The moves were to follow a given position, and their text sets up another.
    #[error("the moves have a FEN of their own, which is not the position given")]
    OtherStart,
    /// A set-up command follows a move.
    #[error("a /FEN/ set-up can only start a game or a variation, not follow a move")]
    LateSetup,
    /// A tag does not end.
    #[error("this tag is not closed: write it as [Name \"value\"]")]
    UnclosedTag,
    /// A comment does not end.
    #[error("the comment that opens here with {{ is never closed with }}")]
    UnclosedComment,
    /// A variation does not end.
    #[error("the variation that opens here with ( is never closed with )")]
    UnclosedVariation,
    /// A variation ends and never began.
    #[error("this ) closes no variation")]
    UnopenedVariation,
    /// Variations nest deeper than [`MAX_NESTING`].
    #[error("variations are nested deeper than the limit of {MAX_NESTING}")]
    TooDeep,
    /// The game is longer than [`MAX_GAME_BYTES`].
    #[error("the game is larger than the limit of {} MiB", MAX_GAME_BYTES >> 20)]
    TooLarge,
    /// The game has more parts than memory should be asked to hold.
    #[error(
        "the game has more than the limit of {MAX_NOTES} tags, marks, comments and variations, \
         or of {MAX_TOKENS} moves, numbers, words and brackets"
    )]
    TooManyParts,
}

/// A fault at an offset in a game's text, not yet placed in the file.
#[derive(Debug)]
pub(crate) struct Fault {
    pub offset: usize,
    pub turn: Option<Turn>,
    pub kind: ErrorKind,
    /// A guess at what the writer meant.
    pub hint: Option<&'static str>,
}

impl Fault {
    pub fn new(offset: usize, kind: ErrorKind) -> Self {
        Self { offset, turn: None, kind, hint: None }
    }
}
