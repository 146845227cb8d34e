//! What was doubtful about a game that could be read.

use std::fmt;

use kingmoot_rules::{MoveError, NAMED_SQUARES, Square, quote};

use crate::{GameResult, MAX_WARNINGS};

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
    /// The same, for text that seems to be in another encoding, which is named.
    #[error("the text is not UTF-8, and is read as {0}")]
    Encoding(&'static str),
    /// Some bytes do not fit the encoding of the rest. It is said once too.
    #[error("some letters are not in {0} as the others are, and are read as �")]
    BadBytes(&'static str),
    /// The set-up gives its squares by name, and no tag says that the game is English.
    #[error("{NAMED_SQUARES}")]
    NamedSquares,
    /// A name stands in two tags of one game, with different values.
    #[error("the tag {} is repeated: both are kept, and the first counts", quote(.0))]
    RepeatedTag(String),
    /// A move stands among words that have no braces, and so might be only mentioned.
    #[error(
        "{} stands among words, and is read as a move of the game: if it belongs to a note, put \
         the note in {{braces}}", quote(.0)
    )]
    MoveInProse(String),
    /// A move among words or notes could be one of the game's, and the game does without it.
    #[error(
        "{} is read as part of a note: if it was played, put it on a line with no words, above \
         the result", quote(.0)
    )]
    MovesInNote(String),
    /// Brackets hold words, and moves that make no variation.
    #[error("the moves in {} make no legal variation, so it is kept as a comment", quote(.0))]
    NoVariation(String),
    /// A variation has a move that cannot be played.
    #[error("a variation is kept as a comment, since {0}")]
    BadVariation(MoveError),
    /// The moves are illegal along the rows, and legal down the columns.
    #[error("the moves are read down their columns, since they are not legal along the rows")]
    Columns,
    /// This many more warnings about the game are not listed.
    #[error("{0} more warnings about this game are not listed")]
    More(usize),
}

/// A game's warnings, each with its offset in the game's text.
#[derive(Default)]
pub(crate) struct Warnings {
    listed: Vec<(usize, WarningKind)>,
    count: usize,
}

impl Warnings {
    pub fn add(&mut self, offset: usize, kind: WarningKind) {
        // No flood of stray words may hide a doubt about the moves.
        let share = if matches!(kind, WarningKind::StrayText(_)) { 2 } else { 1 };
        if self.listed.len() < MAX_WARNINGS / share {
            self.listed.push((offset, kind));
        }
        self.count += 1;
    }

    /// A point to [go back](Self::undo) to.
    pub fn mark(&self) -> (usize, usize) {
        (self.listed.len(), self.count)
    }

    pub fn undo(&mut self, (listed, count): (usize, usize)) {
        self.listed.truncate(listed);
        self.count = count;
    }

    pub fn into_list(mut self, end: usize) -> Vec<(usize, WarningKind)> {
        let more = self.count - self.listed.len();
        self.listed.extend((more > 0).then_some((end, WarningKind::More(more))));
        self.listed
    }
}
