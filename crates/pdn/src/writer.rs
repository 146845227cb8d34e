//! Records as PDN 3.0.

use std::fmt::{self, Write as _};
use std::io::{self, Read, Write};

use kingmoot_rules::{Color, Position};

use crate::enclosed::unify_line_ends;
use crate::lexer::is_blank;
use crate::line::move_number;
use crate::{GameResult, Line, Note, Reader, Record, signed};

const GAME_TYPE: &str = "21,B,8,8,N1,0";

/// CheckerBoard takes these bytes for quotes, even escaped or within UTF-8's `–`, `Ó` or `Д`. After
/// an odd number of them it finds no more games.
const CHECKERBOARD_QUOTES: [u8; 3] = [b'"', 0x93, 0x94];

/// The tag that makes their number even again, with a `–` of its own. Reading drops it.
pub(crate) const PADDING_TAG: &str = "CheckerBoardPadding";

/// Moves are wrapped at this column. A comment never is, since that would change its text.
const WIDTH: usize = 80;

/// Writes games to a file as PDN 3.0 in UTF-8, each followed by a blank line.
///
/// It does not buffer, and makes one write for each record.
///
/// ```
/// # mod kingmoot { pub use {kingmoot_pdn as pdn, kingmoot_rules::*}; }
/// use kingmoot::pdn::{Reader, Writer};
///
/// let mut reader = Reader::new("11-15,22-18 *  1. 11-17 *".as_bytes());
/// let mut writer = Writer::new(Vec::new());
/// while let Some(game) = reader.next() {
///     match game {
///         Ok(record) => writer.write(&record)?,
///         Err(_) => writer.pass_through(&mut reader)?,
///     }
/// }
/// assert!(writer.into_inner().ends_with(b"1. 11-15 22-18 *\n\n1. 11-17 *\n\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    output: W,
}

impl<W: Write> Writer<W> {
    /// A writer to this output.
    pub fn new(output: W) -> Self {
        Self { output }
    }

    /// Writes one record.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        self.output.write_all(format!("{record}\n").as_bytes())
    }

    /// Copies the text of the game that `reader` read last, changing only its encoding.
    /// This keeps a bad game, however large, in a file that is being rewritten.
    pub fn pass_through(&mut self, reader: &mut Reader<impl Read>) -> io::Result<()> {
        if reader.drain_game(&mut self.output)? {
            self.output.write_all(b"\n\n")?;
        }
        Ok(())
    }

    /// The output, which the caller should flush.
    pub fn into_inner(self) -> W {
        self.output
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tags = self.tags.clone();
        // A result in someone's own words stays as it is.
        if tags.get("Result").is_none_or(|value| GameResult::parse(value).is_some()) {
            tags.set("Result", self.result().as_str());
        }
        // Other programs take a game with no type for international draughts.
        if tags.get("GameType") != Some("21") {
            tags.set("GameType", GAME_TYPE);
        }
        let start = self.game().start();
        if start != Position::START || tags.get("FEN").is_some_and(|fen| !fen.is_empty()) {
            tags.set("FEN", start.to_string());
        }
        let has_black = tags.iter().any(|(name, _)| name == "Black");
        for (name, value) in tags.iter().filter(|(name, _)| !name.eq_ignore_ascii_case(PADDING_TAG))
        {
            // CheckerBoard knows no `Red`.
            let name = if name == "Red" && !has_black { "Black" } else { name };
            let value = visible(value).replace('\\', "\\\\").replace('"', "\\\"");
            let tag = format!("[{name} \"{value}\"]");
            writeln!(f, "{tag}")?;
            if tag.bytes().filter(|byte| CHECKERBOARD_QUOTES.contains(byte)).count() % 2 == 1 {
                writeln!(f, "[{PADDING_TAG} \"–\"]")?;
            }
        }
        let mut moves = MoveText::new(start);
        moves.line(&self.main_line, 0)?;
        // PDN 3.0 ends every game so, and keeps the result in its tag.
        moves.word.push('*');
        writeln!(f, "\n{}", moves.finish())
    }
}

impl fmt::Display for Line {
    /// Prints the moves and notes, numbered from 1.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut moves = MoveText::new(self.game().start());
        moves.line(self, 0)?;
        f.write_str(&moves.finish())
    }
}

struct MoveText {
    start: Position,
    text: String,
    column: usize,
    /// What must stay on one line, and is not yet placed.
    word: String,
}

impl MoveText {
    fn new(start: Position) -> Self {
        Self { start, text: String::new(), column: 0, word: String::new() }
    }

    /// Writes a line that starts after `before` plies of the game.
    fn line(&mut self, line: &Line, before: usize) -> fmt::Result {
        self.notes(line, 0, before)?;
        let game = line.game();
        for (index, (mv, position)) in game.moves().iter().zip(game.positions()).enumerate() {
            let number = move_number(self.start, before + index);
            // White's number is not repeated after a note: pydraughts drops moves if it is.
            match position.turn() {
                Color::Red => write!(self.word, "{number}. ")?,
                Color::White if index == 0 => write!(self.word, "{number}... ")?,
                Color::White => {}
            }
            write!(self.word, "{mv}")?;
            self.notes(line, index + 1, before)?;
        }
        Ok(())
    }

    fn notes(&mut self, line: &Line, ply: usize, before: usize) -> fmt::Result {
        let mut notes = line.notes(ply);
        if ply > 0 {
            if let Some(mark) = notes.first().and_then(Note::judgement) {
                write!(self.word, "{mark}")?;
                notes = &notes[1..];
            }
            self.place();
        }
        for note in signed::arrange(notes) {
            match &*note {
                Note::Mark(mark) => write!(self.word, "${}", mark.0)?,
                Note::Comment(text) => write!(self.word, "{{{}}}", escape_comment(text))?,
                Note::Variation(variation) => {
                    let replaced = ply.saturating_sub(1);
                    let expected = line.game().positions()[replaced];
                    self.variation(variation, expected, before + replaced)?;
                }
            }
            self.place();
        }
        Ok(())
    }

    fn variation(&mut self, line: &Line, expected: Position, before: usize) -> fmt::Result {
        self.word.push('(');
        if line.game().start() != expected {
            write!(self.word, "/FEN \"{}\"/", line.game().start())?;
            self.place();
        } else if line.plies() == 0
            && line.notes(0).iter().all(|note| matches!(note, Note::Mark(_)))
        {
            // PDN has no empty variation.
            self.word.push_str("{}");
            self.place();
        }
        self.line(line, before)?;
        self.text.push(')');
        self.column += 1;
        Ok(())
    }

    fn place(&mut self) {
        if self.word.is_empty() {
            return;
        }
        let width = |line: Option<&str>| line.map_or(0, |line| line.chars().count());
        if self.column > 0 {
            let fits = self.column + 1 + width(self.word.split('\n').next()) < WIDTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.column = if fits { self.column + 1 } else { 0 };
        }
        if self.word.contains('\n') {
            self.column = 0;
        }
        self.column += width(self.word.rsplit('\n').next());
        self.text.push_str(&self.word);
        self.word.clear();
    }

    fn finish(mut self) -> String {
        self.place();
        self.text
    }
}

/// Control characters become their pictures, such as `␀`, or a short file would pass for binary.
fn visible(text: &str) -> String {
    const PICTURES: u32 = 0x2400;
    let picture = |character| match character {
        '\t' | '\n' | '\r' | ' '.. => character,
        _ => char::from_u32(PICTURES + u32::from(character)).unwrap_or(character),
    };
    text.chars().map(picture).collect()
}

/// PDN has no escape in a comment, so braces that would end it become their full-width twins.
fn escape_comment(text: &str) -> String {
    let text = visible(&unify_line_ends(text));
    // After a line of tags, `{` would look like a comment of the next game.
    let quotes_tags =
        || text.lines().skip(1).any(|line| line.trim_start_matches(is_blank).starts_with('['));
    if text.contains('}') || text.contains('{') && quotes_tags() {
        return text.replace('{', "｛").replace('}', "｝");
    }
    text
}
