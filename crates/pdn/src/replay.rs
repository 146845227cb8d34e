//! The tokens below the tags to a tree of legal moves.

use kingmoot_rules::{FenError, MoveError, Position, Setup, is_dash};

use crate::enclosed::unify_line_ends;
use crate::error::{Fault, Turn};
use crate::line::move_number;
use crate::route::{choose, only_route, routes};
use crate::token::{Gap, Kind, Path, Span, Token};
use crate::warning::Warnings;
use crate::{ErrorKind, GameResult, Line, MAX_NESTING, MAX_NOTES, Mark, Note, WarningKind};

/// The words with which books end a game. Typed moves may hold no others.
const CLOSING_WORDS: [&str; 11] =
    ["red", "black", "white", "wins", "win", "won", "draw", "draws", "drawn", "resigns", "etc"];

pub(crate) struct Replay<'a> {
    pub text: &'a str,
    /// The tokens not yet read.
    pub tokens: &'a [Token],
    /// Whether nobody would see a warning, so that a set-up must not be repaired.
    pub is_typed: bool,
    /// Whether stray words are errors too, as they are in typed text with no tags.
    pub strict: bool,
    pub start: Position,
    pub warnings: &'a mut Warnings,
    /// The results that follow the main line, each with its offset.
    pub results: Vec<(usize, GameResult)>,
    /// How many tags and notes there have been.
    pub notes: usize,
}

/// Where a line hangs in the tree.
#[derive(Clone, Copy, Default)]
pub(crate) struct Branch {
    /// The plies between the start of the game and the start of the line.
    plies: usize,
    depth: usize,
    /// The offset of its `(`.
    opened: usize,
}

impl Replay<'_> {
    /// Reads on to the end of the variation, or of the game.
    pub fn extend(&mut self, line: &mut Line, branch: Branch) -> Result<(), Fault> {
        // Whether words with no braces have come since the last line end.
        let mut after_words = false;
        while let Some((token, rest)) = self.tokens.split_first() {
            self.tokens = rest;
            let (offset, text) = (token.span.start(), token.span.of(self.text));
            after_words &= token.gap < Gap::Line;
            self.notes += usize::from(token.is_note());
            if self.notes > MAX_NOTES {
                return Err(Fault::new(offset, ErrorKind::TooManyParts));
            }
            match token.kind {
                Kind::Move(ref path) => {
                    let position = line.game().position();
                    let mv = match only_route(position, path) {
                        Some(mv) => mv,
                        None => choose(position, path, text, own_moves(rest))
                            .map_err(|error| self.refuse(offset, error, line, branch))?,
                    };
                    let is_trunk = branch.depth == 0 && line.plies() > 0;
                    if is_trunk && (after_words || self.opens_sentence(token)) {
                        self.warnings.add(offset, WarningKind::MoveInProse(text.into()));
                    }
                    after_words = false;
                    line.push(mv);
                }
                Kind::MovesInNote => {
                    self.warnings.add(offset, WarningKind::MovesInNote(text.into()))
                }
                Kind::Number { dotted: true } => after_words = false,
                Kind::Nothing => {}
                Kind::Number { .. }
                    if text.len() <= 3 && rest.first().and_then(Token::path).is_some() => {}
                Kind::Number { .. } | Kind::Word | Kind::Title => {
                    let span = self.prose(token);
                    if self.is_mistyped(token, span) {
                        let error =
                            MoveError::unreadable(span.of(self.text), line.game().position());
                        return Err(self.refuse(offset, error, line, branch));
                    }
                    // What is glued to a move, or ends a sentence, does not lead up to the next.
                    after_words =
                        token.gap > Gap::None && !span.of(self.text).ends_with(['.', '!']);
                    self.notes += usize::from(!token.is_note());
                    self.stray(span, line);
                }
                Kind::Comment(span) => self.comment(token, span, line),
                Kind::Mark => {
                    line.annotate(
                        Mark::parse(text).map_or_else(|| Note::Comment(text.into()), Note::Mark),
                    );
                }
                Kind::Result(result) if branch.depth == 0 => self.results.push((offset, result)),
                Kind::Result(_) => line.annotate(Note::Comment(text.into())),
                Kind::Open => self.brackets(token, line, branch)?,
                Kind::Close if branch.depth > 0 => return Ok(()),
                Kind::Close => return Err(Fault::new(offset, ErrorKind::UnopenedVariation)),
                Kind::Setup(_) if line.plies() > 0 => {
                    return Err(Fault::new(offset, ErrorKind::LateSetup));
                }
                Kind::Setup(fen) => self.set_up(fen, line, branch)?,
                Kind::UnclosedComment => {
                    return Err(Fault::new(offset, ErrorKind::UnclosedComment));
                }
                Kind::Tag(_) | Kind::UnclosedTag => unreachable!("tags come before the moves"),
            }
        }
        if branch.depth > 0 {
            return Err(Fault::new(branch.opened, ErrorKind::UnclosedVariation));
        }
        Ok(())
    }

    /// Whether a move starts a paragraph and a word follows it, as in `9-14 is just as sound`.
    fn opens_sentence(&self, token: &Token) -> bool {
        token.gap == Gap::Paragraph
            && self
                .tokens
                .first()
                .is_some_and(|next| matches!(next.kind, Kind::Word) && next.gap == Gap::Space)
    }

    /// Brackets hold a variation or, if they have words and their moves make none, a remark.
    fn brackets(&mut self, open: &Token, parent: &mut Line, branch: Branch) -> Result<(), Fault> {
        let (inside, warnings, notes) = (self.tokens, self.warnings.mark(), self.notes);
        let fault = match self.variation(open, parent, branch) {
            Err(fault) if matches!(fault.kind, ErrorKind::Move(_)) => fault,
            read => return read,
        };
        let is_word = |token: &Token| {
            let word = token.span.of(self.text);
            matches!(token.kind, Kind::Word)
                && word.len() > 1
                && !word.contains(|c: char| c.is_ascii_digit())
        };
        let length = with_depths(inside).count();
        let has_words = with_depths(inside).any(|(depth, token)| depth == 0 && is_word(token));
        let Some(close) = inside.get(length).filter(|_| has_words) else { return Err(fault) };
        let remark = unify_line_ends(open.span.through(close.span).of(self.text));
        (self.tokens, self.notes) = (&inside[length + 1..], notes);
        self.warnings.undo(warnings);
        self.warnings.add(open.span.start(), WarningKind::NoVariation(remark.clone()));
        parent.annotate(Note::Comment(remark));
        Ok(())
    }

    fn variation(&mut self, open: &Token, parent: &mut Line, branch: Branch) -> Result<(), Fault> {
        let opened = open.span.start();
        if branch.depth == MAX_NESTING {
            return Err(Fault::new(opened, ErrorKind::TooDeep));
        }
        let is_prose = |token: &&Token| {
            matches!(token.kind, Kind::Word | Kind::Number { .. } | Kind::Mark | Kind::Result(_))
        };
        let words = self.tokens.iter().take_while(is_prose).count();
        if let Some((Token { kind: Kind::Close, span, .. }, rest)) =
            self.tokens[words..].split_first()
        {
            // A remark in brackets, such as `(best)` or a footnote's `(A)`.
            self.tokens = rest;
            self.stray(open.span.through(*span), parent);
            return Ok(());
        }

        let (game, plies) = (parent.game(), parent.plies().saturating_sub(1));
        let mut line = Line::new(game.positions()[plies]);
        let first = self.tokens.iter().find(|token| {
            matches!(token.kind, Kind::Move(_) | Kind::Setup(_) | Kind::Open | Kind::Close)
        });
        if let Some((path, &played)) = first.and_then(Token::path).zip(game.moves().last())
            && routes(line.game().start(), path).is_empty()
            && !routes(game.position(), path).is_empty()
        {
            line.push(played);
            self.warnings.add(opened, WarningKind::Continuation);
        }
        self.extend(
            &mut line,
            Branch { plies: branch.plies + plies, depth: branch.depth + 1, opened },
        )?;
        parent.annotate(Note::Variation(line));
        Ok(())
    }

    fn set_up(&mut self, fen: Span, line: &mut Line, branch: Branch) -> Result<(), Fault> {
        let start = self.position(fen)?;
        let notes = std::mem::take(line.notes_mut(0));
        *line = Line::new(start);
        *line.notes_mut(0) = notes;
        if branch.depth == 0 {
            self.start = start;
        }
        Ok(())
    }

    /// Reads a FEN, and crowns the men that should be kings.
    pub fn position(&mut self, fen: Span) -> Result<Position, Fault> {
        let fault = |error| Fault::new(fen.start(), ErrorKind::Fen(error));
        let mut setup: Setup = fen.of(self.text).parse().map_err(fault)?;
        if !self.is_typed {
            for square in setup.crown_arrivals() {
                self.warnings.add(fen.start(), WarningKind::Crowned(square));
            }
        }
        match setup.position() {
            // Collections hold a problem's place with an empty board.
            Err(FenError::EmptyBoard) if !self.is_typed => {
                self.warnings.add(fen.start(), WarningKind::EmptyBoard);
                Ok(setup.unchecked())
            }
            checked => checked.map_err(fault),
        }
    }

    pub fn comment(&mut self, token: &Token, span: Span, line: &mut Line) {
        let text = span.of(self.text);
        if token.span.of(self.text).starts_with('{') && text.contains('{') && !text.contains('}') {
            self.warnings.add(span.start(), WarningKind::OpenBrace);
        }
        line.annotate(Note::Comment(unify_line_ends(text)));
    }

    pub fn stray(&mut self, span: Span, line: &mut Line) {
        let text = unify_line_ends(span.of(self.text));
        self.warnings.add(span.start(), WarningKind::StrayText(text.clone()));
        line.annotate(Note::Comment(text));
    }

    /// Takes the words and numbers that go on from `first` on its line.
    fn prose(&mut self, first: &Token) -> Span {
        let mut span = first.span;
        while let [next, rest @ ..] = self.tokens {
            let goes_on = match next.kind {
                Kind::Number { dotted: true } => rest.first().and_then(Token::path).is_none(),
                Kind::Number { .. } | Kind::Word => true,
                _ => false,
            };
            if !goes_on || next.gap >= Gap::Line {
                break;
            }
            (span, self.tokens) = (span.through(next.span), rest);
        }
        span
    }

    /// Whether prose is more likely a move gone wrong, which must never pass for a comment.
    fn is_mistyped(&self, first: &Token, prose: Span) -> bool {
        let word = first.span.of(self.text);
        let is_digit = |c: char| c.is_ascii_digit();
        let is_ordinal = matches!(word.trim_start_matches(is_digit), "st" | "nd" | "rd" | "th");
        let joins = word.contains(|c| is_dash(c) || matches!(c, 'x' | 'X' | '×'));
        let is_word = !matches!(first.kind, Kind::Title);
        if is_word
            && (word.starts_with(is_digit) && !is_ordinal || word.contains(is_digit) && joins)
        {
            return true;
        }
        let is_glued = first.gap == Gap::None && first.span.start() > 0 && word.len() > 2;
        let is_closing = |word: &str| {
            word.is_empty() || CLOSING_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
        };
        self.strict && !is_glued && !prose.of(self.text).split([' ', '.', ',', '!']).all(is_closing)
    }

    fn refuse(&self, offset: usize, error: MoveError, line: &Line, branch: Branch) -> Fault {
        let plies = branch.plies + line.plies();
        let turn = Turn {
            ply: plies + 1,
            number: move_number(self.start, plies),
            color: line.game().position().turn(),
            in_variation: branch.depth > 0,
        };
        Fault { offset, turn: Some(turn), kind: ErrorKind::Move(error), hint: None }
    }
}

/// The moves up to the end of the present line, without those of its variations.
pub(crate) fn own_moves(tokens: &[Token]) -> impl Iterator<Item = Path> {
    with_depths(tokens)
        .filter(|&(depth, _)| depth == 0)
        .filter_map(|(_, token)| token.path().copied())
}

/// The tokens up to the end of the present line, each with how deep in its variations it lies.
fn with_depths(tokens: &[Token]) -> impl Iterator<Item = (usize, &Token)> {
    tokens.iter().scan(0_usize, |depth, token| {
        match token.kind {
            Kind::Open => *depth += 1,
            Kind::Close => *depth = depth.checked_sub(1)?,
            _ => {}
        }
        Some((*depth, token))
    })
}
