//! Moves in a row, and how much they look like those of the game.

use crate::phrase::Phrase;
use crate::piece::{Piece, Scanner, Voice};
use crate::token::{Gap, Kind, Path, Span, Token};
use crate::{GameResult, MAX_TOKENS};

/// The words that make a move the subject of a sentence.
const VERBS: [&str; 9] = ["is", "was", "would", "might", "may", "could", "can", "also", "instead"];

/// A sentence seldom quotes this many moves in a row.
pub(crate) const LONG_RUN: usize = 4;

/// Moves with their numbers and notes, and no word between. It starts and ends at these indices.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub start: usize,
    pub end: usize,
    pub first: Token,
    pub moves: usize,
    pub voice: Voice,
    pub look: Look,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Look {
    /// It follows the result.
    Text,
    /// `Some prefer 25-22 here.`
    Quoted,
    /// It is played if it is legal.
    Likely,
    /// It is played even if it is not, unless it could replace the last move.
    Firm,
    /// It stands alone.
    Alone,
}

impl Scanner<'_> {
    pub fn run(&mut self, first: Token) -> Piece {
        let (text, start, mut moves) = (self.lexer.text, self.tokens.len(), 0);
        let (is_numbered, opens_line) = (first.path().is_none(), first.gap >= Gap::Line);
        if is_numbered && self.voice < Voice::Heading && self.follows_stop() {
            self.voice = Voice::Moves;
        }
        self.has_numbers |= is_numbered;
        self.next = Some(first);
        while let Some(next) = self.next.filter(|_| self.tokens.len() <= MAX_TOKENS) {
            let is_sequel = || self.wraps(next) || self.is_below && next.gap == Gap::Line;
            let is_onward = || next.path().is_some_and(|path| !path.is_opening());
            let goes_on = next.gap < Gap::Line || is_sequel() && is_onward();
            if moves > 0 && (!goes_on || self.follows_stop()) {
                break;
            }
            let (token, index) = (self.mend(next), self.tokens.len());
            self.next = Some(token);
            match token.kind {
                Kind::Move(_) => moves += 1,
                Kind::Number { .. } if is_numbered || self.voice == Voice::Moves => {}
                Kind::Mark | Kind::Comment(_) | Kind::Open => {}
                Kind::Word if self.references.notice(token.span, index..index + 1, text) => {}
                _ => break,
            }
            self.take(token);
            self.references.notice_in(token, index, &mut self.tokens, text);
            if self.voice == Voice::Moves && token.path().is_some() {
                moves += self.lexer.clean_moves(&mut self.tokens);
            }
            self.next = self.lexer.next();
        }
        let (next, is_stopped) = (self.next.filter(|it| it.gap < Gap::Line), self.follows_stop());
        let word = next.filter(|next| matches!(next.kind, Kind::Word) && next.gap == Gap::Space);
        let is_result = |word: &Token| Phrase::new(&text[word.span.start()..]).result().is_some();
        let word =
            word.filter(|it| !is_stopped && !is_result(it)).map_or("", |it| it.span.of(text));
        let goes_on = moves < LONG_RUN && word.starts_with(char::is_lowercase);
        let is_ballot = moves < LONG_RUN && word.starts_with(char::is_uppercase) && !self.has_moves;
        let (is_subject, is_lone) = (VERBS.contains(&word), moves == 1 && !is_numbered);
        let is_paragraph = first.gap == Gap::Paragraph && !is_numbered;
        let is_aside = goes_on && opens_line && self.has_numbers && !is_numbered;
        let look = match self.voice {
            Voice::Moves if is_subject && is_lone => Look::Quoted,
            Voice::Moves if (is_subject || is_aside) && is_paragraph => Look::Quoted,
            Voice::Moves if self.is_below && (is_subject || !is_numbered) => Look::Likely,
            Voice::Moves if is_subject || is_aside || is_ballot => Look::Firm,
            Voice::Moves => Look::Alone,
            Voice::Remark if goes_on && is_subject => Look::Quoted,
            Voice::Remark if goes_on || is_lone && (is_stopped || !opens_line) => Look::Likely,
            Voice::Remark => Look::Firm,
            Voice::Prose if self.has_numbers && !is_numbered && moves < LONG_RUN => Look::Quoted,
            _ if goes_on || moves == 1 && (is_stopped || next.is_some()) => Look::Quoted,
            _ => Look::Likely,
        };
        let (end, voice) = (self.tokens.len(), self.voice);
        self.voice = if look == Look::Firm { Voice::Moves } else { voice };
        self.is_below &= look < Look::Alone;
        self.is_quoting = look == Look::Quoted;
        self.has_moves |= look > Look::Quoted;
        let first = self.tokens[start..].iter().copied().find(|token| token.path().is_some());
        let Some(first) = first else { return Piece::Words };
        Piece::Moves(Run { start, end, first, moves, voice, look })
    }

    /// Reads the number `1)`, and a star that marks an only move and does not end the game.
    pub fn mend(&mut self, mut token: Token) -> Token {
        if matches!(token.kind, Kind::Number { dotted: false }) && self.lexer.eat(|c| c == ')') {
            token.span = Span::new(token.span.start(), self.lexer.at);
            token.kind = Kind::Number { dotted: true };
        } else if matches!(token.kind, Kind::Result(GameResult::Unknown)) {
            let next = self.lexer.look(Iterator::next).filter(|next| !next.is_tag());
            token = next.map_or(token, |next| self.star(token, next));
        }
        token
    }

    fn star(&mut self, star: Token, next: Token) -> Token {
        let last = self.tokens.last().filter(|_| star.gap < Gap::Line).map(|last| last.kind);
        let follows_move = matches!(last, Some(Kind::Move(_) | Kind::Mark));
        let is_mark = match next.kind {
            _ if follows_move && star.gap == Gap::None => true,
            Kind::Move(_) if next.gap == Gap::None || matches!(last, Some(Kind::Number { .. })) => {
                self.lexer.rewind(next.span.end());
                return Token { span: star.span.through(next.span), gap: star.gap, ..next };
            }
            _ if !follows_move || next.gap == Gap::Paragraph => false,
            Kind::Number { .. } => !next.is_first_number(self.lexer.text),
            Kind::Move(_) => self.opening(next).is_empty(),
            kind => next.gap < Gap::Line && matches!(kind, Kind::Word | Kind::Open),
        };
        if is_mark { Token { kind: Kind::Mark, ..star } } else { star }
    }

    /// The first few moves from this one on, if they look like the start of a game.
    pub fn opening(&mut self, first: Token) -> Vec<Path> {
        let is_play = |it: &Token| !matches!(it.kind, Kind::Tag(_) | Kind::Result(_) | Kind::Word);
        let moves: Vec<Path> = self.lexer.look(|lexer| {
            lexer.rewind(first.span.end());
            let tokens = [first].into_iter().chain(lexer.take(12).take_while(is_play));
            tokens.filter_map(|token| token.path().copied()).collect()
        });
        let opens = moves[0].is_opening() && moves.get(1).is_none_or(Path::is_opening_reply);
        if opens { moves } else { Vec::new() }
    }
}
