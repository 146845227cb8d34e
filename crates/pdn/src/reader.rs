//! Games out of a stream, one at a time.

use std::io::{self, Read, Write};
use std::iter::FusedIterator;
use std::str::FromStr;

use encoding_rs::UTF_8;
use kingmoot_rules::{Game, Position};

use crate::error::{Details, Fault};
use crate::lexer::{LOOKAHEAD, Lexer, is_blank, is_line_end};
use crate::source::{Source, count_lines};
use crate::split::{Passage, first_game};
use crate::warning::Warnings;
use crate::{
    Error, ErrorKind, MAX_GAME_BYTES, MAX_TOKENS, Record, Tags, Warning, WarningKind, parse,
};

/// The text at hand before looking for a game's end. It doubles until the end is in sight.
const FIRST_WINDOW: usize = 16 << 10;
const LAST_WINDOW: usize = MAX_GAME_BYTES + FIRST_WINDOW;

/// The characters of an excerpt on each side of its fault.
const EXCERPT: usize = 36;

/// Reads the games of a PDN file in turn, checking every move, variations included.
///
/// A bad game is an `Err`, and the next game follows it. Only an error with no
/// [game](Error::game) ends the reading early. The reader does its own buffering, and holds one
/// game at a time. It takes UTF-8 and UTF-16, and guesses any other encoding.
pub struct Reader<R> {
    source: Source<R>,
    /// The position that moves typed by hand follow.
    typed: Option<Position>,
    /// Whether the encoding has been warned of.
    is_encoding_named: bool,
    warnings: Vec<Warning>,
    games: usize,
    state: State,
}

/// What the window starts with.
#[derive(Clone, Copy, PartialEq)]
enum State {
    /// The game read last, of this length.
    Game(usize),
    /// A game that is too large, whose end is yet to be found.
    Oversized,
    Finished,
}

impl<R: Read> Reader<R> {
    /// A reader of a file, or of text through `as_bytes()`.
    pub fn new(input: R) -> Self {
        let (typed, is_encoding_named, warnings, games) = Default::default();
        let (source, state) = (Source::new(input), State::Game(0));
        Self { source, typed, is_encoding_named, warnings, games, state }
    }

    /// What had to be guessed or repaired in the game read last.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The line on which the game read last starts, counting from 1, until that game is
    /// [passed through](crate::Writer::pass_through).
    pub fn line(&self) -> usize {
        self.source.line
    }

    /// The encoding that was assumed for text that is not clean Unicode, if there has been any.
    #[doc(hidden)]
    pub fn guessed_encoding(&self) -> Option<&'static str> {
        self.source.guess.map(|guess| guess.name())
    }

    /// Moves past the game read last, copying its text. Says whether there was any.
    pub(crate) fn drain_game(&mut self, output: &mut impl Write) -> io::Result<bool> {
        let length = match self.state {
            State::Game(length) => length,
            State::Oversized => self.drain_oversized(output).map(|()| 0)?,
            State::Finished => return Ok(false),
        };
        output.write_all(&self.source.window().as_bytes()[..length])?;
        self.source.consume(length);
        Ok(std::mem::replace(&mut self.state, State::Game(0)) != State::Game(0))
    }

    /// Copies up to the next line of tags that follows a line of something else.
    fn drain_oversized(&mut self, output: &mut impl Write) -> io::Result<()> {
        let mut in_tags = Lexer::new(self.source.window()).tag_starts_at(0);
        loop {
            self.source.fill(FIRST_WINDOW).map_err(io::Error::other)?;
            let window = self.source.window();
            let text = window.trim_start_matches(is_blank);
            let blanks = window.len() - text.len();
            let starts_line = window[..blanks].contains(is_line_end);
            let is_tag = starts_line && Lexer::new(text).tag_starts_at(0);
            if text.is_empty() && self.source.ended || is_tag && !in_tags {
                return Ok(());
            }
            in_tags &= is_tag || !starts_line;
            let line = text.split(is_line_end).next().unwrap_or(text);
            let length = blanks + line.trim_end_matches(is_blank).len();
            output.write_all(&window.as_bytes()[..length])?;
            self.source.consume(length);
        }
    }

    /// Brings the next game to the start of the window.
    fn find_game(&mut self) -> Result<Option<Passage>, ErrorKind> {
        self.drain_game(&mut io::sink())?;
        let mut wanted = FIRST_WINDOW;
        loop {
            self.source.fill(wanted)?;
            let (window, complete) = (self.source.window(), self.source.ended);
            let blanks = window.len() - window.trim_start_matches(is_blank).len();
            if blanks > 0 {
                self.source.consume(blanks);
                continue;
            }
            let game = first_game(window, complete, self.typed.unwrap_or_default());
            let is_over_limit = window.len() >= LAST_WINDOW || game.tokens.len() > MAX_TOKENS;
            if complete || game.reach + LOOKAHEAD < window.len() || is_over_limit {
                // A rule of dashes may stand under the last game.
                let is_end = complete && game.tokens.is_empty() && self.games > 0;
                return Ok(Some(game).filter(|_| !window.is_empty() && !is_end));
            }
            wanted = (4 * window.len()).min(LAST_WINDOW);
        }
    }

    fn read_game(&mut self, mut game: Passage) -> Result<Record, Error> {
        self.games += 1;
        let (mut tags, mut found) = (Tags::default(), Warnings::default());
        let window = self.source.window();
        let length = match game.tokens.last() {
            Some(last) => last.span.end() + closing_punctuation(&window[last.span.end()..]),
            None => window.trim_end_matches(is_blank).len(),
        };
        let text = &window[..length];
        self.state = State::Oversized;
        let read = if length > MAX_GAME_BYTES {
            Err(Fault::new(0, ErrorKind::TooLarge))
        } else if game.tokens.len() > MAX_TOKENS {
            Err(Fault::new(0, ErrorKind::TooManyParts))
        } else {
            self.state = State::Game(length);
            parse::main_line(text, &mut game, self.typed.is_some(), &mut tags, &mut found)
        };
        let mut found = if read.is_ok() { found.into_list(length) } else { Vec::new() };
        if let Some(guess) = self.source.guess.filter(|_| !self.is_encoding_named) {
            let is_unicode = guess.output_encoding() == UTF_8;
            let offset =
                text.find(|c: char| if is_unicode { c == '\u{fffd}' } else { !c.is_ascii() });
            let kind = match guess.name() {
                name if is_unicode => WarningKind::BadBytes(name),
                "windows-1252" => WarningKind::Windows1252,
                name => WarningKind::Encoding(name),
            };
            self.is_encoding_named = offset.is_some();
            found.extend(offset.map(|offset| (offset, kind)));
        }
        found.extend(game.is_guess.then_some((length, WarningKind::GuessedEnd)));
        found.sort_by_key(|&(offset, _)| offset);
        let (mut line, mut counted) = (self.source.line, 0);
        for (offset, kind) in found {
            line += count_lines(&text[counted..offset]);
            counted = offset;
            self.warnings.push(Warning { line, game: self.games, kind });
        }
        match read {
            Ok(main_line) => Ok(Record { tags, main_line }),
            Err(fault) => {
                let line = Some(self.source.line + count_lines(&text[..fault.offset]));
                let (game, excerpt) = (Some(self.games), excerpt(text, fault.offset));
                Err(Error(Box::new(Details { fault, line, game, excerpt, tags })))
            }
        }
    }

    /// The first game, unless another follows it.
    fn only_game(mut self) -> Result<Option<Record>, Error> {
        let first = self.next().transpose()?;
        if self.next().is_some() {
            let mut error = Error::from(ErrorKind::SecondGame);
            error.0.line = Some(self.line());
            return Err(error);
        }
        Ok(first)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.warnings.clear();
        if matches!(self.state, State::Finished) {
            return None;
        }
        let found = self.find_game();
        self.state = State::Finished;
        found.transpose().map(|found| self.read_game(found?))
    }
}

impl<R: Read> FusedIterator for Reader<R> {}

/// The length of what ends a game's last line and is no token, such as a full stop.
fn closing_punctuation(rest: &str) -> usize {
    let near = &rest[..rest.floor_char_boundary(LOOKAHEAD)];
    let line = &near[..near.find(is_line_end).unwrap_or(near.len())];
    let next = Lexer::new(line).next().map_or(line.len(), |token| token.span.start());
    line[..next].trim_end_matches(is_blank).len()
}

fn excerpt(text: &str, offset: usize) -> String {
    let side = |characters: &mut dyn Iterator<Item = char>| {
        let mut line = characters.take_while(|&c| !is_line_end(c));
        let shown: String = line.by_ref().take(EXCERPT).collect();
        shown.replace(is_blank, " ") + line.next().map_or("", |_| "…")
    };
    let before: String = side(&mut text[..offset].chars().rev()).chars().rev().collect();
    (before + &side(&mut text[offset..].chars())).trim().into()
}

impl FromStr for Record {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Reader::new(text.as_bytes()).only_game()?.ok_or_else(|| ErrorKind::NoGame.into())
    }
}

/// Plays typed or pasted moves from a position: `11-15 23-19`, `1. 11-15, 23-19.` or a whole game.
///
/// It reads what a [`Reader`] does, and drops the notes. Since it cannot warn, a stray word in text
/// with no tags is an error. A FEN in the text counts if `start` is the usual start, and must
/// otherwise agree with it. Empty text is a game with no moves.
///
/// ```
/// # mod kingmoot { pub use {kingmoot_pdn as pdn, kingmoot_rules::*}; }
/// use kingmoot::{Position, pdn};
///
/// let game = pdn::read_moves(Position::START, "11-15, 22-18, 15-22, 25-18.")?;
/// assert_eq!(game.moves()[3].to_string(), "25x18");
/// # Ok::<(), pdn::Error>(())
/// ```
pub fn read_moves(start: Position, text: &str) -> Result<Game, Error> {
    let reader = Reader { typed: Some(start), ..Reader::new(text.as_bytes()) };
    let record = reader.only_game().map_err(|mut error| {
        error.0.game = None;
        error.0.line.take_if(|_| !text.trim().contains(is_line_end));
        error
    })?;
    let game = record.map_or_else(|| Game::from_position(start), Game::from);
    if game.start() != start && start != Position::START {
        return Err(ErrorKind::OtherStart.into());
    }
    Ok(game)
}
