//! Where one game ends and the next begins, even when no result parts them.

use kingmoot_rules::Position;

use crate::footnote::{References, is_unreferenced_note};
use crate::lexer::Lexer;
use crate::route::routes;
use crate::token::{Gap, Kind, Path, Tag, Token};
use crate::writer::PADDING_TAG;
use crate::{GameResult, MAX_TOKENS};

/// A line of prose above tags may name this many moves, as an opening's name does.
const MOST_MOVES_IN_TITLE: usize = 6;

/// The lines searched for tags below a game that has no result.
const MOST_LINES_IN_TITLE: usize = 8;

/// Only this many tags are searched for a repeated name, which keeps reading linear.
pub(crate) const TAGS_COMPARED: usize = 64;

/// Why a game ends where it does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Boundary {
    Plain,
    /// Only the moves after a blank line say so.
    Guessed,
}

/// Fills `tokens` with those of the first game. `complete` says that no text follows the lexer's.
pub(crate) fn first_game(
    lexer: &mut Lexer<'_>,
    tokens: &mut Vec<Token>,
    start: Position,
    complete: bool,
) -> Boundary {
    tokens.clear();
    let mut splitter = Splitter {
        lexer,
        tokens,
        tags: Vec::new(),
        block: 0,
        moves: 0,
        has_main_line: false,
        numbered: false,
        depth: 0,
        paragraph: None,
        position: Some(start),
        references: References::default(),
    };
    splitter.run(complete)
}

struct Splitter<'a, 'text> {
    lexer: &'a mut Lexer<'text>,
    tokens: &'a mut Vec<Token>,
    /// The index and name of the first tags.
    tags: Vec<(usize, &'text str)>,
    /// The index at which the latest unbroken run of tags starts.
    block: usize,
    moves: usize,
    /// Whether any of them is outside brackets.
    has_main_line: bool,
    /// Whether a move number has followed the tags.
    numbered: bool,
    depth: usize,
    /// The index after the first blank line since the last move.
    paragraph: Option<usize>,
    /// Where the main line stands in a game with no tags, while its moves are legal.
    position: Option<Position>,
    references: References<'text>,
}

impl Splitter<'_, '_> {
    fn run(&mut self, complete: bool) -> Boundary {
        let text = self.lexer.text;
        while self.tokens.len() <= MAX_TOKENS
            && let Some(mut token) = self.lexer.next()
        {
            if self.depth == 0 && self.references.start_at(token, text) {
                self.references.read_notes(token, self.lexer, self.tokens);
                break;
            }
            if self.moves == 0
                && self.depth == 0
                && (token.gap >= Gap::Line || self.tokens.is_empty())
            {
                token = self.title(token, !self.tags.is_empty());
            }
            if token.gap == Gap::Paragraph {
                if self.moves > 0 && self.heads_next_game(token) {
                    break;
                }
                if self.has_main_line && self.depth == 0 && is_unreferenced_note(token, text) {
                    self.references.read_notes(token, self.lexer, self.tokens);
                    break;
                }
                self.paragraph.get_or_insert(self.tokens.len());
            }
            match token.kind {
                Kind::Move(path) => {
                    if self.depth == 0
                        && let Some((index, boundary)) = self.restart(&path)
                    {
                        self.tokens.truncate(index);
                        return boundary;
                    }
                    self.moves += 1;
                    self.has_main_line |= self.depth == 0;
                    self.paragraph = None;
                }
                Kind::Tag(_) | Kind::UnclosedTag => {
                    if let Some(index) = self.next_header(token) {
                        self.tokens.truncate(index);
                        break;
                    }
                    (self.depth, self.paragraph) = (0, None);
                }
                Kind::Number { .. } => self.numbered = !self.tags.is_empty(),
                Kind::Open => self.depth += 1,
                Kind::Close if self.depth > 0 => {
                    (self.depth, self.paragraph) = (self.depth - 1, None)
                }
                Kind::Close => {
                    // A move number written as `1)`.
                    if token.gap == Gap::None
                        && let Some(Token { kind: Kind::Number { dotted }, span, .. }) =
                            self.tokens.last_mut()
                    {
                        (*dotted, *span) = (true, span.through(token.span));
                        continue;
                    }
                }
                Kind::Result(result) => {
                    let next = self.lexer.look(Lexer::next);
                    if self.is_star(token, result, next) {
                        token.kind = Kind::Mark;
                    } else if self.depth == 0 || next.is_none_or(leaves_variation) {
                        self.tokens.push(token);
                        self.afterword(complete);
                        break;
                    }
                }
                Kind::UnclosedComment => {
                    self.tokens.push(token);
                    break;
                }
                _ => {}
            }
            self.tokens.push(token);
            if self.depth == 0 && matches!(token.kind, Kind::Word | Kind::Close) {
                self.references.notice(self.tokens, text);
            }
        }
        Boundary::Plain
    }

    /// Whether a title and then tags start here, though this game has had no result.
    fn heads_next_game(&mut self, first: Token) -> bool {
        let mut next = Some(first);
        for _ in 0..MOST_LINES_IN_TITLE {
            let Some(token) = next.filter(|token| !token.is_tag()) else { break };
            let title = self.title(token, false);
            let is_title =
                matches!(title.kind, Kind::Title) && !plays_on(title.span.of(self.lexer.text));
            next = if is_title { self.lexer.next() } else { None };
        }
        self.lexer.rewind(first.span.end());
        next.is_some_and(|token| token.is_tag())
    }

    /// Whether this is the star that books print on an only move, not the end of the game.
    fn is_star(&self, token: Token, result: GameResult, next: Option<Token>) -> bool {
        result == GameResult::Unknown
            && token.gap == Gap::None
            && self
                .tokens
                .last()
                .is_some_and(|last| matches!(last.kind, Kind::Move(_) | Kind::Mark))
            && next.is_some_and(|next| !next.is_tag() && next.gap < Gap::Paragraph)
    }

    /// If this tag belongs to the next game, the index at which that game starts.
    fn next_header(&mut self, token: Token) -> Option<usize> {
        let index = self.tokens.len();
        if self.moves > 0 || self.numbered {
            return Some(index);
        }
        if token.gap == Gap::Paragraph || !self.tokens.last().is_some_and(Token::is_tag) {
            self.block = index;
        }
        let name = if let Kind::Tag(tag) = token.kind { tag.name(self.lexer.text) } else { "" };
        // A problem may have neither moves nor a result, so only a repeated name shows its end.
        let earlier = self
            .tags
            .iter()
            .find(|(_, other)| !name.is_empty() && other.eq_ignore_ascii_case(name))
            .map(|&(earlier, _)| earlier);
        match earlier {
            Some(earlier) if earlier < self.block => return Some(self.block),
            Some(_) if name.eq_ignore_ascii_case("FEN") => return Some(index),
            Some(earlier)
                if name.eq_ignore_ascii_case("Event")
                    && earlier + 1 < index
                    && self.heads_another_record() =>
            {
                return Some(index);
            }
            _ if self.tags.len() < TAGS_COMPARED => self.tags.push((index, name)),
            _ => {}
        }
        None
    }

    /// Whether the tags after a second `Event` are another record's: they name another position or
    /// player, or repeat all that came before, or no move follows them.
    fn heads_another_record(&mut self) -> bool {
        let text = self.lexer.text;
        let (later, next) = self.lexer.look(|lexer| {
            let mut later = Vec::new();
            loop {
                match lexer.next() {
                    Some(Token { kind: Kind::Tag(tag), .. }) if later.len() < TAGS_COMPARED => {
                        later.push(tag)
                    }
                    next => break (later, next),
                }
            }
        });
        let earlier = || self.tokens.iter().filter_map(Token::tag).take(TAGS_COMPARED);
        let repeat = |tag: Tag| later.iter().find(|other| other.is_named(tag.name(text), text));
        let is_contradicted = |tag: Tag| {
            ["FEN", "Black", "Red", "White"].iter().any(|name| tag.is_named(name, text))
                && repeat(tag).is_some_and(|other| other.value.of(text) != tag.value.of(text))
        };
        let has_position =
            earlier().chain(later.iter().copied()).any(|tag| tag.is_named("FEN", text));
        let is_other = |tag: &Tag| !tag.is_named("Event", text) && !tag.is_named(PADDING_TAG, text);
        let mut others = earlier().filter(is_other).peekable();
        earlier().any(is_contradicted)
            || !has_position && next.is_none_or(|next| next.is_tag())
            || others.peek().is_some() && others.all(|tag| repeat(tag).is_some())
    }

    /// If this move of the main line opens the next game, the index at which that game starts.
    #[inline]
    fn restart(&mut self, path: &Path) -> Option<(usize, Boundary)> {
        let untagged = self.tags.is_empty();
        if untagged {
            self.position = self.position.and_then(|at| Some(at.after(*routes(at, path).first()?)));
        }
        if !path.is_opening() || !self.has_main_line {
            return None;
        }
        let last = self.tokens.last()?;
        if matches!(last.kind, Kind::Number { dotted: true })
            && last.gap >= Gap::Line
            && matches!(last.span.of(self.lexer.text), "1." | "01." | "1)")
        {
            return Some((self.paragraph.unwrap_or(self.tokens.len() - 1), Boundary::Plain));
        }
        let paragraph = self.paragraph.filter(|_| untagged && self.position.is_none())?;
        let reply =
            self.lexer.look(|lexer| lexer.take(4).find_map(|token| token.path().copied()))?;
        reply.is_opening_reply().then_some((paragraph, Boundary::Guessed))
    }

    /// Takes the remarks after a result: those on its line, in its paragraph, or at the file's end.
    fn afterword(&mut self, complete: bool) {
        let (mut kept, mut widest) = (self.tokens.len(), Gap::None);
        while self.tokens.len() <= MAX_TOKENS
            && let Some(token) = self.lexer.next()
        {
            if self.references.start_at(token, self.lexer.text) {
                return self.references.read_notes(token, self.lexer, self.tokens);
            }
            // Titles start where `run` would start one, or the next game would scan them all again.
            let may_be_title = token.gap >= Gap::Line || kept == self.tokens.len();
            let token = if may_be_title { self.title(token, false) } else { token };
            if token.gap == Gap::Paragraph && widest < Gap::Paragraph {
                kept = self.tokens.len();
            }
            widest = widest.max(token.gap);
            if !matches!(token.kind, Kind::Comment(_) | Kind::Title | Kind::Result(_) | Kind::Mark)
            {
                return self.tokens.truncate(kept);
            }
            self.tokens.push(token);
            if widest < Gap::Line || matches!(token.kind, Kind::Result(_)) {
                kept = self.tokens.len();
            }
        }
        if !complete && self.tokens.len() <= MAX_TOKENS {
            self.tokens.truncate(kept);
        }
    }

    /// The rest of the line as one token if it is prose, whatever numbers it holds; else `first`.
    fn title(&mut self, first: Token, below_tags: bool) -> Token {
        let text = self.lexer.text;
        let mut has_prose = match first.kind {
            Kind::Word => !first.span.of(text).starts_with(|c: char| c.is_ascii_digit()),
            Kind::Number { .. } | Kind::Open => false,
            _ => return first,
        };
        if below_tags && !has_prose {
            return first;
        }
        let (mut last, mut before_last, mut moves) = (first, first, 0);

        let next = loop {
            let Some(token) = self.lexer.next() else { break None };
            match token.kind {
                _ if token.gap >= Gap::Line || token.is_tag() => break Some(token),
                Kind::Comment(_) | Kind::UnclosedComment | Kind::Setup(_) => break Some(token),
                Kind::Move(_) if !has_prose || moves == MOST_MOVES_IN_TITLE => {
                    self.lexer.rewind(first.span.end());
                    return first;
                }
                Kind::Move(_) => moves += 1,
                Kind::Word => has_prose |= token.span.of(text).starts_with(char::is_alphabetic),
                _ => {}
            }
            (before_last, last) = (last, token);
        };
        let above_tags = next.is_some_and(|next| next.is_tag());
        let ends_in_result = matches!(last.kind, Kind::Result(_));
        let is_title = match moves {
            _ if below_tags => moves == 0,
            0 | 1 => above_tags || has_prose,
            _ => above_tags && !ends_in_result,
        };
        if below_tags && ends_in_result && (above_tags || next.is_none()) {
            last = before_last;
        }
        let title = Token { kind: Kind::Title, span: first.span.through(last.span), ..first };
        let token = if is_title { title } else { first };
        self.lexer.rewind(token.span.end());
        token
    }
}

/// Whether this token, after a result inside a variation, shows that the `)` was forgotten.
fn leaves_variation(next: Token) -> bool {
    next.gap >= Gap::Line && !matches!(next.kind, Kind::Close | Kind::Comment(_))
}

/// Whether a line of prose also holds the end of a game.
fn plays_on(line: &str) -> bool {
    let ends = |token: Token| {
        matches!(token.kind, Kind::Result(_) | Kind::Number { dotted: true } | Kind::Close)
    };
    Lexer::new(line).any(ends)
        || Lexer::new(line).filter(|token| token.path().is_some()).count() > 1
}
