//! Tokens to the pieces of a page: runs of moves, stretches of words, tags, scores and notes.

use crate::footnote::References;
use crate::lexer::{Lexer, is_blank};
use crate::phrase::Phrase;
use crate::run::Run;
use crate::token::{Gap, Kind, Path, Token};
use crate::{GameResult, MAX_TOKENS};

/// A line this long may have been wrapped.
const FULL_LINE: usize = 40;

pub(crate) enum Piece {
    Tag,
    Moves(Run),
    /// What seems meant as play, and is no move.
    Slip,
    Score,
    ResultInWords,
    Heading,
    Words,
    /// A comment, a variation, or the text of a lettered note.
    Note,
}

/// What the present sentence has held so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Voice {
    #[default]
    Moves,
    /// Moves, and then words.
    Remark,
    /// Words first.
    Prose,
    Heading,
}

#[derive(Default)]
pub(crate) struct Scanner<'text> {
    pub lexer: Lexer<'text>,
    /// Those of the pieces so far.
    pub tokens: Vec<Token>,
    /// The token that ended the last piece, if one had to be read. The lexer stands after it.
    pub next: Option<Token>,
    /// The offset of the present line.
    line: usize,
    pub voice: Voice,
    pub has_moves: bool,
    pub has_numbers: bool,
    /// Whether the latest moves look quoted.
    pub is_quoting: bool,
    /// Whether there has been a result or a note, below which books print variations.
    pub is_below: bool,
    pub references: References<'text>,
}

impl Scanner<'_> {
    pub fn piece(&mut self) -> Option<Piece> {
        let first = self.next.take().or_else(|| self.lexer.next());
        let mut first = first.filter(|_| self.tokens.len() <= MAX_TOKENS)?;
        first.gap = if self.tokens.is_empty() { Gap::Line } else { first.gap };
        if first.gap >= Gap::Line {
            if self.has_moves && self.references.read(first, &mut self.lexer, &mut self.tokens) {
                (self.voice, self.is_below) = (Voice::Moves, true);
                return Some(Piece::Note);
            }
            let voice = if self.wraps(first) { self.voice } else { Voice::Moves };
            // The line above a game's first move is its heading, and no sentence that goes on.
            let is_numbered = matches!(first.kind, Kind::Number { dotted: true });
            let may_open = is_numbered || first.path().is_some_and(Path::is_opening);
            self.voice = if may_open { voice.min(Voice::Remark) } else { voice };
            self.line = first.span.start();
        }
        let first = self.mend(first);
        let piece = match first.kind {
            Kind::Move(_) => return Some(self.run(first)),
            Kind::Number { .. } if self.numbers_move(first) => return Some(self.run(first)),
            Kind::Tag(_) | Kind::UnclosedTag => Piece::Tag,
            Kind::Result(_) => Piece::Score,
            Kind::Comment(_) => Piece::Note,
            Kind::Setup(_) | Kind::UnclosedComment => Piece::Slip,
            Kind::Word | Kind::Slip | Kind::Number { .. } => return Some(self.words(first)),
            _ if self.voice >= Voice::Prose || self.is_below => return Some(self.words(first)),
            _ => Piece::Note,
        };
        self.take(first);
        if matches!(piece, Piece::Tag | Piece::Score) {
            (self.voice, self.is_below) = (Voice::Moves, matches!(piece, Piece::Score));
        }
        Some(piece)
    }

    /// Whether the sentence of the line above goes on to this token.
    pub fn wraps(&self, token: Token) -> bool {
        let above = || self.lexer.text[self.line..token.span.start()].trim_end_matches(is_blank);
        let is_lower =
            |word: &str| self.voice == Voice::Prose && word.starts_with(char::is_lowercase);
        matches!((self.voice, token.gap), (Voice::Remark | Voice::Prose, Gap::Line))
            && !self.follows_stop()
            && (above().len() >= FULL_LINE || above().rsplit(is_blank).next().is_some_and(is_lower))
    }

    pub fn follows_stop(&self) -> bool {
        let is_stop = |offset| self.lexer.text.as_bytes().get(offset) == Some(&b'.');
        self.tokens.last().is_some_and(|last| {
            is_stop(last.span.end())
                || matches!(last.kind, Kind::Word) && is_stop(last.span.end() - 1)
        })
    }

    /// The token after the next, if it is on the same line.
    fn beside(&mut self) -> Option<Token> {
        self.lexer.look(Lexer::next).filter(|next| next.gap < Gap::Line)
    }

    fn numbers_move(&mut self, number: Token) -> bool {
        let text = self.lexer.text;
        (matches!(number.kind, Kind::Number { dotted: true }) || self.voice == Voice::Moves)
            && self.beside().is_some_and(|next| next.path().is_some() || next.span.of(text) == "*")
    }

    /// Takes a token, or a whole variation. That ends early where its `)` was forgotten.
    pub fn take(&mut self, mut token: Token) {
        let mut depth = 0;
        loop {
            depth += i32::from(matches!(token.kind, Kind::Open));
            depth -= i32::from(matches!(token.kind, Kind::Close));
            self.tokens.push(token);
            if depth <= 0 || self.tokens.len() > MAX_TOKENS {
                return;
            }
            let is_over = |it: &Token| matches!(token.kind, Kind::Result(_)) && it.gap >= Gap::Line;
            let is_note = |it: &Token| matches!(it.kind, Kind::Close | Kind::Comment(_));
            let is_inside = |it: &Token| !it.is_tag() && (!is_over(it) || is_note(it));
            let Some(next) = self.lexer.attempt(|it| it.next().filter(is_inside)) else { return };
            token = if matches!(next.kind, Kind::Result(_)) { self.mend(next) } else { next };
        }
    }

    /// Takes the words up to the next move or the end of the line, as one token.
    fn words(&mut self, mut first: Token) -> Piece {
        let (text, opens_line) = (self.lexer.text, first.gap >= Gap::Line);
        let is_number = matches!(first.kind, Kind::Number { .. });
        let word = if is_number { self.beside() } else { Some(first) };
        let written = word.map_or("", |word| word.span.of(text));
        let is_dotted = matches!(first.kind, Kind::Number { dotted: true });
        // Neither a slip nor a move of another game may pass for prose.
        let is_slip = match word.map(|word| word.kind) {
            _ if !is_number => matches!(first.kind, Kind::Slip),
            Some(Kind::Word) if is_dotted => {
                written.contains(char::is_numeric)
                    || !self.has_moves && written.starts_with(char::is_lowercase)
            }
            Some(kind) => matches!(kind, Kind::Slip | Kind::Number { .. }),
            // The number of a page, or of a move on the next line.
            None if is_dotted || first.gap == Gap::Paragraph && first.span.of(text).len() <= 3 => {
                self.take(Token { kind: Kind::Number { dotted: true }, ..first });
                return Piece::Words;
            }
            None => true,
        };
        let follows_move = self.tokens.last().and_then(Token::path).is_some();
        let is_play = self.voice == Voice::Moves && (opens_line || !self.is_below);
        if is_slip && (is_play || follows_move || opens_line && !is_number) {
            self.take(first);
            if let Some(word) = is_dotted.then(|| self.lexer.next()).flatten() {
                self.take(Token { kind: Kind::Slip, ..word });
            }
            return Piece::Slip;
        }
        let phrase = Phrase::new(&text[word.unwrap_or(first).span.start()..]);
        let is_heading = opens_line && phrase.is_heading();
        let is_result = self.has_moves && self.voice < Voice::Heading && phrase.result().is_some();
        let is_result = is_result && (opens_line || !self.is_quoting);
        let voice = if opens_line || self.follows_stop() { Voice::Prose } else { Voice::Remark };
        self.voice = if is_heading { Voice::Heading } else { self.voice.max(voice) };
        self.next = self.lexer.next();
        while let Some(next) = self.next.filter(|next| next.gap < Gap::Line) {
            let is_counted = !is_heading || first.span.of(text).ends_with(char::is_numeric);
            match next.kind {
                Kind::Number { .. } if is_counted && self.numbers_move(next) => break,
                Kind::Word | Kind::Slip | Kind::Number { .. } => {}
                Kind::Result(GameResult::Unknown) => break,
                _ if self.voice < Voice::Prose => break,
                Kind::Open | Kind::Close | Kind::Mark | Kind::Result(_) => {}
                _ => break,
            }
            (first.span, self.next) = (first.span.through(next.span), self.lexer.next());
        }
        self.tokens.push(Token { kind: Kind::Word, ..first });
        self.is_below |= is_result || self.has_numbers && first.span.of(text).ends_with(':');
        let words = if is_result { Piece::ResultInWords } else { Piece::Words };
        if is_heading { Piece::Heading } else { words }
    }
}
