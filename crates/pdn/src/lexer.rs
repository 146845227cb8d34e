//! Text to tokens. It never fails: what fits nothing else is a word.

use kingmoot_rules::{Square, is_dash};

use crate::GameResult;
use crate::token::{Gap, Kind, Path, Span, Token};

/// No token depends on text further than this past the lexer's [`Lexer::reach`].
pub(crate) const LOOKAHEAD: usize = 256;

/// The most spaces on either side of a move's separator.
const MOST_PADDING: usize = 4;

#[derive(Default)]
pub(crate) struct Lexer<'a> {
    pub text: &'a str,
    pub at: usize,
    /// How far the text has been searched. Near its end, more text could change the tokens.
    pub reach: usize,
}

/// White space, and the invisible characters that editors and old systems leave behind.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || character.is_control()
        || matches!(character, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}')
}

pub(crate) fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// What people put between moves.
fn is_filler(character: char) -> bool {
    matches!(character, ',' | ';' | '.' | '…' | ':' | '|' | '>' | '`') || is_dash(character)
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, reach: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    #[inline]
    pub fn current(&self) -> Option<char> {
        match *self.text.as_bytes().get(self.at)? {
            byte @ ..0x80 => Some(byte.into()),
            _ => self.rest().chars().next(),
        }
    }

    #[inline]
    pub fn eat(&mut self, wanted: impl Fn(char) -> bool) -> bool {
        self.current().filter(|&next| wanted(next)).map(|next| self.at += next.len_utf8()).is_some()
    }

    #[inline]
    pub fn eat_while(&mut self, wanted: impl Fn(char) -> bool) -> Span {
        let start = self.at;
        while self.eat(&wanted) {}
        Span::new(start, self.at)
    }

    /// Runs a step, and goes back if it finds nothing.
    #[inline(always)]
    pub fn attempt<T>(&mut self, step: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = step(self);
        if found.is_none() {
            self.rewind(start);
        }
        found
    }

    /// Runs a step, and goes back whatever it finds.
    pub fn look<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.at;
        let found = step(self);
        self.rewind(start);
        found
    }

    pub fn rewind(&mut self, to: usize) {
        self.reach = self.reach.max(self.at);
        self.at = to;
    }

    #[inline]
    fn gap(&mut self) -> Gap {
        let start = self.at;
        let mut lines = 0;
        while let Some(next) = self.current() {
            match next {
                '0'..='9' => break,
                ' ' => {}
                '\n' => lines += 1,
                '\r' => lines += usize::from(!self.rest().starts_with("\r\n")),
                ';' if self.is_remark() => break,
                // Bold type, or a rule.
                '*' if self.rest().starts_with("**") || self.text[..self.at].ends_with('*') => {}
                // A quote that opens prose is part of it.
                '"' | '“' | '”' if self.rest().chars().nth(1).is_some_and(char::is_alphabetic) =>
                {
                    break;
                }
                '"' | '“' | '”' => {}
                _ if is_blank(next) || is_filler(next) => {}
                _ => break,
            }
            self.at += next.len_utf8();
        }
        match lines {
            0 if self.at == start => Gap::None,
            0 => Gap::Space,
            1 => Gap::Line,
            _ => Gap::Paragraph,
        }
    }

    /// Whether a `;` starts a comment, as in chess files, and does not just follow a move.
    fn is_remark(&self) -> bool {
        let mut words =
            self.rest()[1..].chars().take(MOST_PADDING).skip_while(|&c| c == ' ').take(2);
        self.text[..self.at].chars().next_back().is_none_or(is_blank)
            && words.clone().count() == 2
            && words.all(char::is_alphabetic)
    }

    /// A square's number. A name that is not on a dark square reads as 0.
    #[inline(always)]
    pub fn square(&mut self) -> Option<u8> {
        let (number, length) = match self.text.as_bytes()[self.at..] {
            [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', ..] => return None,
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', ..] => ((tens - b'0') * 10 + (ones - b'0'), 2),
            [digit @ b'0'..=b'9', ..] => (digit - b'0', 1),
            [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', ..] => {
                (Square::parse(&self.rest()[..2]).map_or(0, Square::number), 2)
            }
            _ => return None,
        };
        self.at += length;
        Some(number)
    }

    fn padding(&mut self, wanted: impl Fn(char) -> bool) -> bool {
        (0..MOST_PADDING).take_while(|_| self.eat(&wanted)).count() > 0
    }

    /// Steps over the separator before another square, and says whether a space led up to it.
    #[inline]
    fn separator(&mut self, spaced_dash: bool) -> Option<bool> {
        let spaced = self.padding(|c| is_blank(c) && !is_line_end(c));
        if (spaced_dash || !spaced) && self.eat(is_dash) {
            self.eat(is_dash);
            self.padding(is_blank);
        } else if self.eat(|c| matches!(c, 'x' | 'X' | '×')) {
            self.padding(is_blank);
        } else if !self.eat(|c| c == ':') && spaced {
            return None;
        }
        // Names of squares need nothing between them.
        matches!(
            self.text.as_bytes()[self.at..],
            [b'0'..=b'9', ..] | [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', ..]
        )
        .then_some(spaced)
    }

    #[inline]
    fn move_or_result(&mut self) -> Option<Kind> {
        let numeric = self.current()?.is_ascii_digit();
        let mut path = Path::default();
        path.push(self.square()?)?;
        // In `11 - 15` the dash joins two squares, and in `11-15 - 23-19` it parts two moves.
        let spaced = self.separator(true)?;
        path.push(self.square()?)?;
        while self.attempt(|lexer| lexer.separator(spaced)).is_some() {
            path.push(self.square()?)?;
        }
        let result = match *path.numbers() {
            [red, white] if numeric => GameResult::from_points(red, white),
            _ => None,
        };
        Some(result.map_or(Kind::Move(path), Kind::Result))
    }

    /// Takes ` 12.` and ` 11-15`, which are nearly all of a collection, and counts the moves.
    pub fn clean_moves(&mut self, tokens: &mut Vec<Token>) -> usize {
        let (mut moves, mut start) = (0, self.at + 1);
        while let Some(kind) = self.attempt(Self::clean_token) {
            tokens.push(Token { kind, span: Span::new(start, self.at), gap: Gap::Space });
            (moves, start) = (moves + usize::from(matches!(kind, Kind::Move(_))), self.at + 1);
        }
        moves
    }

    #[inline(always)]
    fn clean_token(&mut self) -> Option<Kind> {
        matches!(self.text.as_bytes()[self.at..], [b' ', b'1'..=b'9', ..]).then(|| self.at += 1)?;
        let from = self.square()?;
        match self.text.as_bytes()[self.at..] {
            [b'.', b' ' | b'\n', ..] => self.single(Kind::Number { dotted: true }),
            [b'-' | b'x', b'1'..=b'9', ..] => {
                self.at += 1;
                let to = self.square().filter(|&to| to != from)?;
                matches!(self.text.as_bytes()[self.at..], [b' ' | b'\n', b'0'..=b'9', ..])
                    .then(|| Kind::Move(Path::between(from, to)))
            }
            _ => None,
        }
    }

    /// A move with the letter of its note before it, as in `A-8-11`.
    fn lettered_move(&mut self) -> Option<Kind> {
        (self.eat(|c| c.is_ascii_alphabetic()) && self.eat(is_dash)).then_some(())?;
        self.move_or_result().filter(|kind| matches!(kind, Kind::Move(_)))
    }

    fn half(&mut self) -> Option<()> {
        let half = ["1/2", "½", "0.5"].into_iter().find(|half| self.rest().starts_with(half))?;
        self.at += half.len();
        (!self.eat(|c| c.is_ascii_digit())).then_some(())
    }

    fn draw(&mut self) -> Option<Kind> {
        self.half()?;
        self.attempt(|lexer| {
            lexer.padding(is_blank);
            lexer.eat(|c| is_dash(c) || c == ':').then_some(())?;
            lexer.padding(is_blank);
            lexer.half()
        });
        Some(Kind::Result(GameResult::Draw))
    }

    fn number(&mut self) -> Option<Kind> {
        self.eat_while(|c| c.is_ascii_digit());
        let digits_end = self.at;
        self.eat_while(|c| matches!(c, '.' | '…'));
        let dotted = self.at > digits_end;
        (dotted || self.current().is_none_or(|c| ends_word(c) || c == ':'))
            .then_some(Kind::Number { dotted })
    }

    fn mark(&mut self) -> Option<Kind> {
        if self.eat(|c| c == '$') {
            return (!self.eat_while(|c| c.is_ascii_digit()).of(self.text).is_empty())
                .then_some(Kind::Mark);
        }
        let bracketed = self.eat(|c| c == '(');
        let symbols = self.eat_while(|c| matches!(c, '!' | '?')).of(self.text);
        (!symbols.is_empty() && (!bracketed || self.eat(|c| c == ')'))).then_some(Kind::Mark)
    }

    fn word(&mut self) -> Kind {
        let (start, mut previous) = (self.at, ' ');
        while let Some(next) = self.current() {
            self.at += next.len_utf8();
            // A move may be glued on after a label or a sentence.
            let ends_label = matches!(next, '.' | ':' | ']') && previous.is_alphabetic();
            if ends_label || self.current().is_none_or(ends_word) {
                break;
            }
            previous = next;
        }
        let (word, is_digit) = (&self.text[start..self.at], |c: char| c.is_ascii_digit());
        let is_ordinal = matches!(word.trim_start_matches(is_digit), "st" | "nd" | "rd" | "th");
        let joins = word.contains(is_digit) && word.contains(|c| is_dash(c) || "xX×".contains(c));
        if joins || word.starts_with(is_digit) && !is_ordinal { Kind::Slip } else { Kind::Word }
    }

    fn single(&mut self, kind: Kind) -> Option<Kind> {
        self.at += 1;
        Some(kind)
    }
}

fn ends_word(character: char) -> bool {
    is_blank(character) || matches!(character, '{' | '(' | ')' | '[' | ',' | '*')
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        let gap = self.gap();
        let start = self.at;
        let kind = match self.current()? {
            '0'..='9' => self
                .attempt(Self::move_or_result)
                .or_else(|| self.attempt(Self::draw))
                .or_else(|| self.attempt(Self::number)),
            '½' => self.attempt(Self::draw),
            '[' => self.attempt(Self::tag),
            '{' => Some(self.comment()),
            '%' | ';' => Some(self.line_comment()),
            '/' => self.attempt(Self::setup),
            '!' | '?' | '$' => self.attempt(Self::mark),
            '(' => self.attempt(Self::mark).or_else(|| self.single(Kind::Open)),
            ')' => self.single(Kind::Close),
            '*' => self.single(Kind::Result(GameResult::Unknown)),
            _ => [Self::move_or_result, Self::bare_fen, Self::lettered_move]
                .into_iter()
                .find_map(|step| self.attempt(step)),
        };
        let kind = kind.unwrap_or_else(|| self.word());
        Some(Token { kind, span: Span::new(start, self.at), gap })
    }
}
