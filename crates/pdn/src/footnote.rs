//! Notes as books print them: a letter beside a move, and its text below the game.
//!
//! ```text
//! 11-15 23-19 8-11(A) 22-17.
//!
//! A - 9-14 is just as sound.
//! ```

use kingmoot_rules::is_dash;

use crate::lexer::{Lexer, is_blank, is_line_end};
use crate::token::{Gap, Kind, Path, Span, Token};

/// More than a book gives one game. The bound keeps reading linear.
const MOST_REFERENCES: usize = 256;

/// A label lies within this many bytes of its line's start.
const LONGEST_LABEL: usize = 24;

/// The words that may stand before a note's letter.
const LABEL_WORDS: [&str; 3] = ["note", "variation", "var"];

/// The letters that stand beside the moves read so far.
#[derive(Default)]
pub(crate) struct References<'a>(Vec<Reference<'a>>);

struct Reference<'a> {
    key: &'a str,
    /// Its tokens, with any brackets.
    first: usize,
    last: usize,
}

/// The start of a line such as `A - …`, `(A) …` or `Note 1: …`.
struct Label<'a> {
    key: &'a str,
    /// Whether it is a label even with no reference, and no wrapped reference or side to move.
    stands_alone: bool,
}

impl<'a> References<'a> {
    /// Takes note of the latest token if it is the `A` of `8-11(A)`, `8-11---A` or `8-11 [A]`.
    pub fn notice(&mut self, tokens: &[Token], text: &'a str) {
        let (word, length) = match tokens {
            [.., Token { kind: Kind::Open, .. }, word, Token { kind: Kind::Close, .. }] => {
                (word, 3)
            }
            [.., word @ Token { kind: Kind::Word, gap: Gap::None | Gap::Space, .. }] => (word, 1),
            _ => return,
        };
        let key = word.span.of(text).trim_matches(['[', ']', '.', ';', '-']);
        let (first, last) = (tokens.len() - length, tokens.len() - 1);
        let follows_move = first.checked_sub(1).is_some_and(|before| {
            matches!(tokens[before].kind, Kind::Move(_) | Kind::Mark)
                || self.0.last().is_some_and(|other| other.last == before)
        });
        // A letter that stands by itself may be a word or a side, unless `A` has come first.
        let is_loose = length == 1
            && text[..word.span.start()].ends_with(is_blank)
            && !word.span.of(text).starts_with('[');
        let is_letter = is_key(key) && (!is_loose || key == "A" || !self.0.is_empty());
        if is_letter && follows_move && self.0.len() < MOST_REFERENCES {
            self.0.push(Reference { key, first, last });
        }
    }

    /// Whether this token starts the note of one of the letters.
    pub fn start_at(&self, token: Token, text: &str) -> bool {
        !self.0.is_empty()
            && token.gap >= Gap::Line
            && label(&text[token.span.start()..]).is_some_and(|label| self.find(&label).is_some())
    }

    fn find(&self, label: &Label<'_>) -> Option<usize> {
        self.0.iter().position(|reference| reference.key.eq_ignore_ascii_case(label.key))
    }

    /// Reads the notes from `first` to the end of the game. Each takes the place of its letter.
    pub fn read_notes(&mut self, first: Token, lexer: &mut Lexer<'a>, tokens: &mut Vec<Token>) {
        let text = lexer.text;
        let (end, doubt) = find_end(first, lexer);
        let mut place = |reference: Option<Reference<'_>>, span: Span| match reference {
            Some(Reference { first, last, .. }) => {
                tokens[first..=last].iter_mut().for_each(|token| token.kind = Kind::Nothing);
                tokens[first].kind = Kind::Comment(span);
            }
            None => tokens.push(Token { kind: Kind::Title, span, gap: Gap::Line }),
        };
        // A note that no move refers to belongs to the one above it.
        let (mut owner, mut note) = (None, None::<Span>);
        lexer.rewind(first.span.start());
        while let Some((_, line)) = next_line(lexer).filter(|(_, line)| line.end() <= end) {
            if let Some(found) = label(line.of(text)).and_then(|label| self.find(&label)) {
                let finished = owner.replace(self.0.remove(found));
                note.take()
                    .into_iter()
                    .zip([finished])
                    .for_each(|(span, owner)| place(owner, span));
            }
            note = Some(note.map_or(line, |note| note.through(line)));
        }
        note.into_iter().zip([owner]).for_each(|(span, owner)| place(owner, span));
        let last = |kind, span| Token { kind, span, gap: Gap::Line };
        tokens.extend(doubt.map(|span| last(Kind::MovesInNote, span)));
        tokens.push(last(Kind::Nothing, Span::new(end, end)));
    }
}

/// Whether a paragraph is a note with a move in it, although no move has its letter.
pub(crate) fn is_unreferenced_note(token: Token, text: &str) -> bool {
    let line = || text[token.span.start()..].split(is_line_end).next().unwrap_or_default();
    token.gap == Gap::Paragraph
        && label(&text[token.span.start()..]).is_some_and(|label| label.stands_alone)
        && first_move(line()).is_some()
}

/// Where the notes end, and the first line in them that could instead be moves to play.
fn find_end(first: Token, lexer: &mut Lexer<'_>) -> (usize, Option<Span>) {
    let text = lexer.text;
    lexer.rewind(first.span.start());
    let (mut end, mut doubt) = (first.span.end(), None);
    // The end of the notes, if the paragraph since then turns out to head the next game.
    let mut before_title = None;
    while let Some((gap, span)) = next_line(lexer) {
        let line = span.of(text);
        if label(line).is_some() {
            before_title = None;
        } else {
            let mut tokens = Lexer::new(line);
            let head = tokens.next();
            let is_numbered = line.starts_with("1.") || line.starts_with("1)");
            if gap == Gap::Paragraph {
                before_title = Some(end);
            }
            let leads = if is_numbered { tokens.next() } else { head };
            let leads = leads.and_then(|token| token.path().copied());
            let opens = leads.as_ref().is_some_and(Path::is_opening)
                && tokens
                    .find_map(|token| token.path().copied())
                    .is_none_or(|reply| reply.is_opening_reply());
            let is_tag =
                head.is_some_and(|head| head.is_tag()) || lexer.tag_starts_at(span.start());
            if is_tag || opens && (is_numbered || before_title.is_some()) {
                let end = before_title.unwrap_or(end);
                return (end, doubt.filter(|doubt: &Span| doubt.end() <= end));
            }
            let names_opening =
                first_move(line).is_some_and(|first| first.path().is_some_and(Path::is_opening));
            if opens || gap == Gap::Paragraph && (leads.is_some() || names_opening) {
                doubt.get_or_insert(span);
            }
            if first_move(line).is_some() && gap == Gap::Paragraph {
                before_title = None;
            }
        }
        end = span.end();
    }
    (end, doubt)
}

/// The next line that is not blank, without the white space around it.
fn next_line(lexer: &mut Lexer<'_>) -> Option<(Gap, Span)> {
    let blanks = lexer.eat_while(is_blank).of(lexer.text);
    let gap = if crate::source::count_lines(blanks) > 1 { Gap::Paragraph } else { Gap::Line };
    let line = lexer.eat_while(|c| !is_line_end(c));
    let length = line.of(lexer.text).trim_end_matches(is_blank).len();
    (length > 0).then(|| (gap, Span::new(line.start(), line.start() + length)))
}

fn first_move(line: &str) -> Option<Token> {
    Lexer::new(line).find(|token| token.path().is_some())
}

/// A letter, the same letter twice, or a small number.
fn is_key(key: &str) -> bool {
    match key.as_bytes() {
        [only] => only.is_ascii_alphanumeric(),
        [one, two] => {
            one.is_ascii_digit() && two.is_ascii_digit() || one.is_ascii_uppercase() && one == two
        }
        _ => false,
    }
}

fn label(text: &str) -> Option<Label<'_>> {
    let start = text[..text.floor_char_boundary(LONGEST_LABEL)].split(is_line_end).next()?;
    let after_word = LABEL_WORDS.iter().find_map(|word| {
        let (head, rest) = start.split_at_checked(word.len())?;
        let is_word = head.eq_ignore_ascii_case(word) && rest.starts_with(['.', ' ']);
        is_word.then(|| rest.trim_start_matches(['.', ' ']))
    });
    let start = after_word.unwrap_or(start);
    let inside = start.strip_prefix(['(', '[']);
    let start = inside.unwrap_or(start);
    let (key, rest) =
        start.split_at(start.find(|c: char| !c.is_alphanumeric()).unwrap_or(start.len()));
    let is_number = key.starts_with(|c: char| c.is_ascii_digit());
    let next = rest.trim_start_matches(is_blank).chars().next();
    let is_punctuated =
        next.is_some_and(|c| is_dash(c) || matches!(c, '.' | ':' | ')' | ']' | '='));
    let is_label = match (after_word, inside) {
        (_, Some(_)) => rest.starts_with([')', ']']),
        (Some(_), None) => true,
        (None, None) => {
            !is_number
                && (is_punctuated || next.is_none_or(|c| c.is_ascii_digit() || c.is_uppercase()))
        }
    };
    let stands_alone = after_word.is_some() || is_punctuated && key.eq_ignore_ascii_case("A");
    (is_key(key) && is_label).then_some(Label { key, stands_alone })
}
