//! Notes as books print them: a letter beside a move, and its text below the game.
//!
//! ```text
//! 11-15 23-19 8-11(A) 22-17.
//!
//! A - 9-14 is just as sound.
//! ```

use std::ops::Range;

use kingmoot_rules::is_dash;

use crate::lexer::{Lexer, is_blank, is_line_end};
use crate::phrase::Phrase;
use crate::token::{Gap, Kind, Span, Token};

/// More than a book gives one game. The bound keeps reading linear.
const MOST_REFERENCES: usize = 256;

/// A label lies within this many bytes of its line's start.
const LONGEST_LABEL: usize = 24;

/// The words that may stand before a note's letter.
const LABEL_WORDS: [&str; 3] = ["note", "variation", "var"];

/// The letters that stand beside the moves read so far.
#[derive(Default)]
pub(crate) struct References<'a>(Vec<(&'a str, Range<usize>)>);

/// The start of a line such as `A - …`, `(A) …` or `Note 1: …`.
struct Label<'a> {
    key: &'a str,
    /// Whether it is a label even with no reference, and no wrapped reference or side to move.
    stands_alone: bool,
}

impl<'a> References<'a> {
    /// Takes note of what follows a move if it is the `A` of `8-11(A)`, `8-11---A` or `8-11 [A]`.
    pub fn notice(&mut self, written: Span, tokens: Range<usize>, text: &'a str) -> bool {
        let key = written.of(text).trim_matches(['[', ']', '(', ')', '.', ';', '-']);
        // A letter that stands by itself may be a word or a side, unless `A` has come first.
        let is_loose = written.of(text) == key && text[..written.start()].ends_with(is_blank);
        let is_next = key == "A" || !self.0.is_empty() && !key.starts_with(char::is_lowercase);
        let is_letter = is_key(key) && (!is_loose || is_next);
        self.0.extend(is_letter.then_some((key, tokens)));
        is_letter
    }

    /// The same, for brackets that were just taken from `at` on, and for the move `A-8-11`.
    #[inline]
    pub fn notice_in(&mut self, first: Token, at: usize, tokens: &mut Vec<Token>, text: &'a str) {
        let (start, end) = (first.span.start(), tokens.len());
        let is_lettered =
            || text.as_bytes()[start] > b'9' && text[start + 1..].starts_with(is_dash);
        if matches!(first.kind, Kind::Open) {
            self.notice(first.span.through(tokens[end - 1].span), at..end, text);
        } else if matches!(first.kind, Kind::Move(_)) && is_lettered() {
            self.0.push((&text[start..=start], end..end + 1));
            tokens.push(Token { kind: Kind::Nothing, gap: Gap::None, ..first });
        }
    }

    fn find(&self, label: &Label<'_>) -> Option<usize> {
        self.0.iter().take(MOST_REFERENCES).position(|(key, _)| key.eq_ignore_ascii_case(label.key))
    }

    /// Reads the note that starts here, if one does. It takes the place of its letter.
    pub fn read(&mut self, first: Token, lexer: &mut Lexer<'a>, tokens: &mut Vec<Token>) -> bool {
        let (text, start) = (lexer.text, first.span.start());
        let has_label = !text.as_bytes()[start].is_ascii_digit() && !first.is_tag();
        let Some(own) = has_label.then(|| label(&text[start..])).flatten() else { return false };
        let is_sequel = tokens.last().is_some_and(|last| matches!(last.kind, Kind::Nothing));
        let line = || Lexer::new(text[start..].split(is_line_end).next().unwrap_or_default());
        let has_move = || line().any(|it| it.path().is_some()) && !line().any(|it| it.is_tag());
        let is_unmarked = first.gap == Gap::Paragraph && (own.stands_alone || is_sequel);
        let found = self.find(&own);
        if found.is_none() && !(is_unmarked && has_move()) {
            return false;
        }
        // It goes on to a blank line, or to one that starts something else.
        let span = loop {
            lexer.eat_while(|c| !is_line_end(c));
            let note = text[start..lexer.at].trim_end_matches(is_blank);
            let next = lexer.look(Lexer::next).filter(|next| {
                let rest = &text[next.span.start()..];
                let is_other = next.is_tag()
                    || note.ends_with('.') && rest.starts_with(char::is_numeric)
                    || label(rest).is_some_and(|label| self.find(&label).is_some());
                next.gap == Gap::Line && !is_other && !Phrase::new(rest).is_heading()
            });
            let Some(next) = next else { break Span::new(start, start + note.len()) };
            lexer.rewind(next.span.start());
        };
        tokens.push(Token { kind: Kind::Nothing, span, ..first });
        let Some((_, letter)) = found.map(|found| self.0.remove(found)) else {
            tokens.extend([Kind::Word, Kind::Nothing].map(|kind| Token { kind, span, ..first }));
            return true;
        };
        tokens[letter.clone()].iter_mut().for_each(|token| token.kind = Kind::Nothing);
        tokens[letter.start].kind = Kind::Comment(span);
        true
    }
}

/// A letter, the same letter twice, or a small number.
fn is_key(key: &str) -> bool {
    matches!(key.as_bytes(), [b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z'] | [b'0'..=b'9', b'0'..=b'9'])
        || matches!(key.as_bytes(), [one @ b'A'..=b'Z', two] if one == two)
}

fn label(text: &str) -> Option<Label<'_>> {
    let start = text[..text.floor_char_boundary(LONGEST_LABEL)].split(is_line_end).next()?;
    let is_name = |word: &str| LABEL_WORDS.iter().any(|name| name.eq_ignore_ascii_case(word));
    let named = start.split_once(['.', ' ']).filter(|(word, _)| is_name(word));
    let start = named.map_or(start, |(_, rest)| rest.trim_start_matches(['.', ' ']));
    let inside = start.strip_prefix(['(', '[']);
    let rest = inside.unwrap_or(start).trim_start_matches(char::is_alphanumeric);
    let key = inside.unwrap_or(start).strip_suffix(rest).filter(|key| is_key(key))?;
    let next = rest.trim_start_matches(is_blank).chars().next();
    let is_punctuated = next.is_some_and(|c| is_dash(c) || ".:)]=".contains(c));
    let is_bare = is_punctuated || next.is_none_or(|c| c.is_ascii_digit() || c.is_uppercase());
    let is_label = match inside {
        Some(_) => rest.starts_with([')', ']']),
        None => named.is_some() || is_bare && !key.starts_with(char::is_numeric),
    };
    let stands_alone = named.is_some() || is_punctuated && key.eq_ignore_ascii_case("A");
    is_label.then_some(Label { key, stands_alone })
}
