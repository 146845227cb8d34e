//! What is wrong with a game, and what was doubtful about one that could be read.

use std::{fmt, io};

use kingmoot_rules::{Color, FenError, MoveError, Square, quote};

use crate::{GameResult, MAX_GAME_BYTES, MAX_NESTING, Tags};

/// Why a game, or a whole file, cannot be read. It prints the place and then the cause.
#[derive(Debug)]
pub struct Error(pub(crate) Box<Details>);

#[derive(Debug)]
pub(crate) struct Details {
    pub kind: ErrorKind,
    /// A guess at what the writer meant.
    pub hint: Option<&'static str>,
    pub line: Option<usize>,
    pub game: Option<usize>,
    pub turn: Option<Turn>,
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
        &self.0.kind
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
        self.0.turn.map(|turn| turn.ply)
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
        let (excerpt, tags) = Default::default();
        Self(Box::new(Details {
            kind,
            hint: None,
            line: None,
            game: None,
            turn: None,
            excerpt,
            tags,
        }))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut place = Vec::new();
        place.extend(self.line().map(|line| format!("line {line}")));
        place.extend(self.game().map(|game| format!("game {game}")));
        place.extend(self.0.turn.map(|Turn { ply, number, color, in_variation }| {
            let within = if in_variation { " in a variation" } else { "" };
            format!("{color}'s move {number} (ply {ply}){within}")
        }));
        if !place.is_empty() {
            write!(f, "{}: ", place.join(", "))?;
        }
        self.kind().fmt(f)?;
        self.0.hint.map_or(Ok(()), |hint| write!(f, ". {hint}"))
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
}

/// Something that the reader had to guess or repair. It prints the place and then the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The line, counting from 1.
    pub line: usize,
    /// The game, counting from 1.
    pub game: usize,
    /// What was found.
    pub kind: WarningKind,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, game {}: {}", self.line, self.game, self.kind)
    }
}

/// The cause of a [`Warning`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WarningKind {
    /// Words stand outside braces.
    #[error("the text {} has no braces, and is kept as a comment", quote(.0))]
    StrayText(String),
    /// A man was set up on its crowning row.
    #[error("the man on {0} stands on its crowning row, and is read as a king")]
    Crowned(Square),
    /// The set-up has no pieces.
    #[error("the FEN sets up an empty board")]
    EmptyBoard,
    /// A comment holds a `{`, so an earlier `}` may be missing.
    #[error("this comment holds a {{: if a }} is missing before it, moves were read as text")]
    OpenBrace,
    /// A variation goes on from the move before it, where it should replace that move.
    #[error(
        "this variation goes on from the move before it, and is read as starting with that move"
    )]
    Continuation,
    /// Two results disagree.
    #[error("the result is given as both {kept} and {other}: {kept} counts")]
    #[non_exhaustive]
    TwoResults {
        /// The tag's, or else the first.
        kept: GameResult,
        /// The other, which becomes a comment.
        other: GameResult,
    },
    /// A game with no tags and no result is taken to end at a blank line.
    #[error("the game is taken to end here, since the next paragraph only fits a new game")]
    GuessedEnd,
    /// The file is not valid UTF-8. This is said once, at the first game that shows it.
    #[error("the text is not UTF-8, and is read as Windows-1252")]
    Windows1252,
}

/// A fault at an offset in a game's text, not yet placed in the file.
pub(crate) struct Fault {
    pub offset: usize,
    pub turn: Option<Turn>,
    pub kind: ErrorKind,
    pub hint: Option<&'static str>,
}

impl Fault {
    pub fn new(offset: usize, kind: ErrorKind) -> Self {
        Self { offset, turn: None, kind, hint: None }
    }
}
