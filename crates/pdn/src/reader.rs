//! Games out of a stream, one at a time.

use std::io::{self, Read, Write};
use std::iter::FusedIterator;
use std::str::FromStr;

use encoding_rs::WINDOWS_1252;
use kingmoot_rules::{Game, Position};

use crate::error::{Details, Fault};
use crate::lexer::{LOOKAHEAD, Lexer, is_blank, is_line_end};
use crate::source::{Source, count_lines};
use crate::split::{Boundary, first_game};
use crate::token::Token;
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
    tokens: Vec<Token>,
    warnings: Vec<Warning>,
    games: usize,
    state: State,
}

/// What the window starts with.
#[derive(Clone, Copy)]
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
        let (tokens, warnings) = Default::default();
        Self {
            source: Source::new(input),
            typed: None,
            tokens,
            warnings,
            games: 0,
            state: State::Game(0),
        }
    }

    /// What had to be guessed or repaired in the game read last.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The line on which the game read last starts, counting from 1, until that game is
    /// [passed through](crate::Writer::pass_through).
    pub fn line(&self) -> usize {
        self.source.line()
    }

    /// The encoding that was last guessed for text that is not Unicode, if there has been any.
    #[doc(hidden)]
    pub fn guessed_encoding(&self) -> Option<&'static str> {
        self.source.guess()
    }

    /// Moves past the game read last, copying its text. Says whether there was any.
    pub(crate) fn drain_game(&mut self, output: &mut impl Write) -> io::Result<bool> {
        let length = match std::mem::replace(&mut self.state, State::Game(0)) {
            State::Game(length) => length,
            State::Oversized => return self.drain_oversized(output).map(|()| true),
            State::Finished => {
                self.state = State::Finished;
                0
            }
        };
        output.write_all(&self.source.window().as_bytes()[..length])?;
        self.source.consume(length);
        Ok(length > 0)
    }

    /// Copies up to the next line of tags that follows a line of something else.
    fn drain_oversized(&mut self, output: &mut impl Write) -> io::Result<()> {
        let (mut in_tags, mut at_line_start) = (true, true);
        // White space is held back, since that between games is not copied.
        let mut held = String::new();
        loop {
            self.source.fill(FIRST_WINDOW).map_err(io::Error::other)?;
            let window = self.source.window();
            let window = &window[..window.floor_char_boundary(FIRST_WINDOW)];
            let blanks = window.len() - window.trim_start_matches(is_blank).len();
            let length = if blanks > 0 {
                if held.len() > FIRST_WINDOW {
                    output.write_all(std::mem::take(&mut held).as_bytes())?;
                }
                held.push_str(&window[..blanks]);
                at_line_start |= window[..blanks].contains(is_line_end);
                blanks
            } else {
                let is_tag = at_line_start && Lexer::new(window).tag_starts_at(0);
                if window.is_empty() || is_tag && !in_tags {
                    return Ok(());
                }
                in_tags &= is_tag || !at_line_start;
                at_line_start = false;
                let line = &window[..window.find(is_line_end).unwrap_or(window.len())];
                let line = line.trim_end_matches(is_blank);
                output.write_all(held.as_bytes())?;
                output.write_all(line.as_bytes())?;
                held.clear();
                line.len()
            };
            self.source.consume(length);
        }
    }

    /// Brings the next game to the start of the window, and gives its length there.
    fn find_game(&mut self) -> Result<Option<(usize, Boundary)>, ErrorKind> {
        self.drain_game(&mut io::sink())?;
        loop {
            self.source.fill(FIRST_WINDOW)?;
            let window = self.source.window();
            match window.len() - window.trim_start_matches(is_blank).len() {
                0 if window.is_empty() => return Ok(None),
                0 => break,
                blanks => self.source.consume(blanks),
            }
        }
        loop {
            let (window, complete) = (self.source.window(), self.source.is_complete());
            let mut lexer = Lexer::new(window);
            let start = self.typed.unwrap_or_default();
            let boundary = first_game(&mut lexer, &mut self.tokens, start, complete);
            if complete
                || lexer.reach.max(lexer.at) + LOOKAHEAD < window.len()
                || window.len() >= LAST_WINDOW
                || self.tokens.len() > MAX_TOKENS
            {
                let end = match self.tokens.last() {
                    Some(last) => last.span.end() + closing_punctuation(&window[last.span.end()..]),
                    // A rule of dashes under the last game.
                    None if complete && self.games > 0 => return Ok(None),
                    None => window.trim_end_matches(is_blank).len(),
                };
                return Ok(Some((end, boundary)));
            }
            self.source.fill((4 * window.len()).min(LAST_WINDOW))?;
        }
    }

    fn read_game(&mut self, length: usize, boundary: Boundary) -> Result<Record, Error> {
        self.games += 1;
        let (mut tags, mut found) = (Tags::default(), Warnings::default());
        let guesses: Vec<_> = std::iter::from_fn(|| self.source.take_guess(length)).collect();
        let text = &self.source.window()[..length];
        let read = if length > MAX_GAME_BYTES {
            self.state = State::Oversized;
            Err(Fault::new(0, ErrorKind::TooLarge))
        } else if self.tokens.len() > MAX_TOKENS {
            self.state = State::Oversized;
            Err(Fault::new(0, ErrorKind::TooManyParts))
        } else {
            self.state = State::Game(length);
            parse::main_line(text, &mut self.tokens, self.typed, &mut tags, &mut found)
        };
        // The tokens of a huge game would take as much memory as its record.
        self.tokens.clear();
        self.tokens.shrink_to(FIRST_WINDOW);
        let mut found = if read.is_ok() { found.into_list(length) } else { Vec::new() };
        found.extend(guesses.into_iter().map(|(offset, guess)| match guess {
            _ if guess == WINDOWS_1252 => (offset, WarningKind::Windows1252),
            _ => (offset, WarningKind::Encoding(guess.name())),
        }));
        found.extend((boundary == Boundary::Guessed).then_some((length, WarningKind::GuessedEnd)));
        found.sort_by_key(|&(offset, _)| offset);
        let (mut line, mut counted) = (self.source.line(), 0);
        for (offset, kind) in found {
            line += count_lines(&text[counted..offset]);
            counted = offset;
            self.warnings.push(Warning { line, game: self.games, kind });
        }
        match read {
            Ok(main_line) => Ok(Record { tags, main_line }),
            Err(Fault { offset, turn, kind, hint }) => Err(Error(Box::new(Details {
                kind,
                hint,
                line: Some(self.source.line() + count_lines(&text[..offset])),
                game: Some(self.games),
                turn,
                excerpt: excerpt(text, offset),
                tags,
            }))),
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
        match found {
            Ok(game) => game.map(|(length, boundary)| self.read_game(length, boundary)),
            Err(kind) => Some(Err(kind.into())),
        }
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
    fn side(characters: impl Iterator<Item = char>) -> Vec<char> {
        let line = characters.take_while(|&c| !is_line_end(c)).take(EXCERPT + 1);
        let shown = |(index, c)| match c {
            _ if index == EXCERPT => '…',
            _ if is_blank(c) => ' ',
            _ => c,
        };
        line.enumerate().map(shown).collect()
    }
    let (before, after) = text.split_at(offset);
    let line: String =
        side(before.chars().rev()).into_iter().rev().chain(side(after.chars())).collect();
    line.trim().into()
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
