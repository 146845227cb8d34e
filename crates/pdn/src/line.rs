//! A line of play with its marks, comments and variations.

use std::fmt;

/// Legal moves from a position, each followed by its notes.
///
/// Notes are found by ply: those at ply 1 follow the first move, and those at ply 0 come before it.
///
/// ```
/// # mod kingmoot { pub use {kingmoot_pdn as pdn, kingmoot_rules::*}; }
/// use kingmoot::pdn::{Line, Note, Record};
///
/// let mut record: Record = "1. 11-15 23-19 {old} (1... 22-18)".parse()?;
/// let before = record.game().positions()[1];
/// let mut instead = Line::new(before);
/// instead.play(before.parse_move("22-17")?)?;
///
/// let notes = record.main_line.notes_mut(2);
/// notes.retain(|note| note.comment() != Some("old"));
/// notes.push(Note::Variation(instead));
/// assert_eq!(record.main_line.to_string(), "1. 11-15 23-19 (1... 22-18) (1... 22-17)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Line {
    game: Game,
    /// The plies that have been annotated, in order, each with its list.
    notes: Vec<(usize, Vec<Note>)>,
}

impl Line {
    /// A line with no moves yet.
    pub fn new(start: Position) -> Self {
        Game::from_position(start).into()
    }

    /// The moves and positions, without the notes.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many moves the line has, which is also the ply of the last.
    pub fn plies(&self) -> usize {
        self.game.moves().len()
    }

    /// Adds a move at the end, if it is legal.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.game.play(mv)
    }

    /// Keeps this many moves, and drops the rest with their notes.
    pub fn truncate(&mut self, plies: usize) {
        while self.plies() > plies {
            self.game.undo();
        }
        self.notes.truncate(self.notes.partition_point(|&(ply, _)| ply <= plies));
    }

    /// The notes after a ply, in their order. There are none past the end of the line.
    pub fn notes(&self, ply: usize) -> &[Note] {
        self.place_of(ply).map_or(&[], |place| &self.notes[place].1)
    }

    /// The notes after a ply, to edit.
    ///
    /// # Panics
    ///
    /// If `ply` is greater than [`Line::plies`].
    pub fn notes_mut(&mut self, ply: usize) -> &mut Vec<Note> {
        assert!(ply <= self.plies(), "the line has no ply {ply}");
        let place = self.place_of(ply).unwrap_or_else(|place| {
            self.notes.insert(place, (ply, Vec::new()));
            place
        });
        &mut self.notes[place].1
    }

    fn place_of(&self, ply: usize) -> Result<usize, usize> {
        self.notes.binary_search_by_key(&ply, |&(annotated, _)| annotated)
    }

    /// The mark that judges a ply: one of `!`, `?`, `!!`, `??`, `!?` and `?!`.
    pub fn mark(&self, ply: usize) -> Option<Mark> {
        self.notes(ply).iter().find_map(Note::judgement)
    }

    /// Replaces or removes the mark that judges a ply. Other notes stay.
    ///
    /// # Panics
    ///
    /// If `ply` is greater than [`Line::plies`].
    pub fn set_mark(&mut self, ply: usize, mark: Option<Mark>) {
        let notes = self.notes_mut(ply);
        notes.retain(|note| {
            note.judgement().is_none() && Some(note) != mark.map(Note::Mark).as_ref()
        });
        notes.splice(..0, mark.map(Note::Mark));
    }

    /// Adds a move that is known to be legal.
    pub(crate) fn push(&mut self, mv: Move) {
        self.game.push(mv);
    }

    pub(crate) fn annotate(&mut self, note: Note) {
        let notes = self.notes_mut(self.plies());
        // Most moves have one note at most, and a note is large.
        notes.reserve_exact(usize::from(notes.is_empty()));
        match note {
            Note::Comment(text) => notes.extend(signed::split(text).into_iter().flatten()),
            note => notes.push(note),
        }
    }
}

impl PartialEq for Line {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game && (0..=self.plies()).all(|ply| self.notes(ply) == other.notes(ply))
    }
}

impl From<Game> for Line {
    fn from(game: Game) -> Self {
        Self { game, notes: Vec::new() }
    }
}

impl From<Line> for Game {
    fn from(line: Line) -> Self {
        line.game
    }
}

/// Something said about a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// A mark such as `!?` or `$7`.
    Mark(Mark),
    /// Text, without its braces. Commands such as `[%eval 0.5]` are part of it.
    Comment(String),
    /// What could have been played instead, so it starts from the position before the move.
    ///
    /// A line from any other position is written with a set-up command, which few programs read.
    Variation(Line),
}

impl Note {
    /// The text, if this is a comment.
    pub fn comment(&self) -> Option<&str> {
        if let Self::Comment(text) = self { Some(text) } else { None }
    }

    /// The line, if this is a variation.
    pub fn variation(&self) -> Option<&Line> {
        if let Self::Variation(line) = self { Some(line) } else { None }
    }

    pub(crate) fn judgement(&self) -> Option<Mark> {
        match *self {
            Self::Mark(mark) if mark.symbol().is_some() => Some(mark),
            _ => None,
        }
    }
}

/// A numeric annotation glyph. The first six print as `!`, `?` and their pairs, the rest as `$7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mark(pub u8);

const SYMBOLS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

impl Mark {
    /// `!`
    pub const GOOD: Self = Self(1);
    /// `?`
    pub const MISTAKE: Self = Self(2);
    /// `!!`
    pub const BRILLIANT: Self = Self(3);
    /// `??`
    pub const BLUNDER: Self = Self(4);
    /// `!?`
    pub const INTERESTING: Self = Self(5);
    /// `?!`
    pub const DUBIOUS: Self = Self(6);
    /// `$7`: the only move that holds, which books print with a star.
    pub const FORCED: Self = Self(7);

    fn symbol(self) -> Option<&'static str> {
        SYMBOLS.get(usize::from(self.0).checked_sub(1)?).copied()
    }

    pub(crate) fn parse(text: &str) -> Option<Self> {
        match text.trim_matches(['(', ')']) {
            "*" => Some(Self::FORCED),
            glyph if glyph.starts_with('$') => glyph[1..].parse().ok().map(Self),
            symbol => (1..=6).map(Self).find(|mark| mark.symbol() == Some(symbol)),
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.symbol() {
            Some(symbol) => f.write_str(symbol),
            None => write!(f, "${}", self.0),
        }
    }
}

/// The number printed for the move that follows `plies` others in a game from `start`.
pub(crate) fn move_number(start: Position, plies: usize) -> usize {
    (plies + usize::from(start.turn() == Color::White)) / 2 + 1
}
use kingmoot_rules::{Color, Game, Move, MoveError, Position};

use crate::signed;
