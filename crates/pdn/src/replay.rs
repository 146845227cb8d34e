//! The tokens below the tags to a tree of legal moves.

use kingmoot_rules::{FenError, MoveError, Position, Setup};

use crate::enclosed::unify_line_ends;
use crate::error::{Fault, Turn};
use crate::line::move_number;
use crate::phrase::result_in;
use crate::route::{choose, only_route, routes};
use crate::token::Kind::{self, Number, Slip, Word};
use crate::token::{Gap, Path, Span, Token};
use crate::warning::Warnings;
use crate::{ErrorKind, GameResult, Line, MAX_NESTING, MAX_NOTES, Mark, Note, WarningKind};

/// The words with which books end a game. Typed moves may hold no others.
const CLOSING_WORDS: [&str; 12] =
    ["red", "black", "white", "wins", "win", "won", "draw", "draws", "drawn", "resigns", "etc", ""];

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
    /// The lines of words above the first move.
    pub heading: Vec<Span>,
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
        while let Some((token, rest)) = self.tokens.split_first() {
            self.tokens = rest;
            let (offset, text) = (token.span.start(), token.span.of(self.text));
            let fault = |kind| Err(Fault::new(offset, kind));
            let is_play = matches!(token.kind, Kind::Move(_) | Number { .. } | Kind::Close);
            self.notes += usize::from(!is_play);
            if self.notes > MAX_NOTES {
                return fault(ErrorKind::TooManyParts);
            }
            let position = line.game().position();
            match token.kind {
                Kind::Move(ref path) => {
                    let mv = match only_route(position, path) {
                        Some(mv) => mv,
                        None => choose(position, path, text, own_moves(rest))
                            .map_err(|error| self.refuse(offset, error, line, branch))?,
                    };
                    self.results.retain(|_| branch.depth > 0);
                    line.push(mv);
                    if text.starts_with('*') {
                        line.annotate(Note::Mark(Mark::FORCED));
                    }
                }
                Number { dotted: true } | Kind::Tag(_) | Kind::Nothing => {}
                Number { .. }
                    if text.len() <= 3 && rest.first().and_then(Token::path).is_some() => {}
                Number { .. } | Word | Slip => {
                    let span = self.prose(token, line.plies() > 0);
                    if !self.is_remark(token, span) {
                        let error = MoveError::unreadable(span.of(self.text), position);
                        return Err(self.refuse(offset, error, line, branch));
                    }
                    self.stray(span, line, branch);
                }
                Kind::Comment(span) => {
                    let inside = span.of(self.text);
                    if text.starts_with('{') && inside.contains('{') && !inside.contains('}') {
                        self.warnings.add(span.start(), WarningKind::OpenBrace);
                    }
                    line.annotate(Note::Comment(unify_line_ends(inside)));
                }
                Kind::Mark if let Some(mark) = Mark::parse(text) => line.annotate(Note::Mark(mark)),
                Kind::Result(result) if branch.depth == 0 => self.results.push((offset, result)),
                Kind::Result(_) | Kind::Mark => line.annotate(Note::Comment(text.into())),
                Kind::Open => self.brackets(token, line, branch)?,
                Kind::Close if branch.depth > 0 => return Ok(()),
                Kind::Close => return fault(ErrorKind::UnopenedVariation),
                Kind::Setup(_) if line.plies() > 0 => return fault(ErrorKind::LateSetup),
                Kind::Setup(fen) => self.set_up(fen, line, branch)?,
                Kind::UnclosedComment => return fault(ErrorKind::UnclosedComment),
                Kind::UnclosedTag => return fault(ErrorKind::UnclosedTag),
            }
        }
        if branch.depth > 0 {
            return Err(Fault::new(branch.opened, ErrorKind::UnclosedVariation));
        }
        Ok(())
    }

    /// Brackets hold a variation or, if their moves make none, a remark.
    fn brackets(&mut self, open: &Token, parent: &mut Line, branch: Branch) -> Result<(), Fault> {
        let (inside, warnings, notes) = (self.tokens, self.warnings.mark(), self.notes);
        let is_plain =
            |kind| matches!(kind, Word | Slip | Number { .. } | Kind::Result(_) | Kind::Mark);
        let first = inside.iter().take_while(|token| is_plain(token.kind)).count();
        if let [Token { kind: Kind::Close, span, .. }, rest @ ..] = &inside[first..] {
            // Such as `(best)`.
            self.tokens = rest;
            self.stray(open.span.through(*span), parent, branch);
            return Ok(());
        }
        let Err(fault) = self.variation(open, parent, branch) else { return Ok(()) };
        let ErrorKind::Move(error) = &fault.kind else { return Err(fault) };
        let is_word =
            |token: &Token| matches!(token.kind, Word) && token.span.of(self.text).len() > 1;
        let has_words = with_depths(inside).any(|(depth, token)| depth == 0 && is_word(token));
        let rest = &inside[with_depths(inside).count()..];
        let Some(close) = rest.first().filter(|_| has_words || !self.strict) else {
            return Err(fault);
        };
        let remark = unify_line_ends(open.span.through(close.span).of(self.text));
        (self.tokens, self.notes) = (&rest[1..], notes);
        self.warnings.undo(warnings);
        match has_words {
            true => self.warnings.add(open.span.start(), WarningKind::NoVariation(remark.clone())),
            false => self.warnings.add(fault.offset, WarningKind::BadVariation(error.clone())),
        }
        parent.annotate(Note::Comment(remark));
        Ok(())
    }

    fn variation(&mut self, open: &Token, parent: &mut Line, branch: Branch) -> Result<(), Fault> {
        let opened = open.span.start();
        if branch.depth == MAX_NESTING {
            return Err(Fault::new(opened, ErrorKind::TooDeep));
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
        let inner = Branch { plies: branch.plies + plies, depth: branch.depth + 1, opened };
        self.extend(&mut line, inner)?;
        parent.annotate(Note::Variation(line));
        Ok(())
    }

    fn set_up(&mut self, fen: Span, line: &mut Line, branch: Branch) -> Result<(), Fault> {
        let start = position(self.text, fen, (!self.is_typed).then_some(self.warnings))?;
        let notes = std::mem::take(line.notes_mut(0));
        *line = Line::new(start);
        *line.notes_mut(0) = notes;
        if branch.depth == 0 {
            self.start = start;
        }
        Ok(())
    }

    fn stray(&mut self, span: Span, line: &mut Line, branch: Branch) {
        let text = unify_line_ends(span.of(self.text));
        if branch.depth == 0 && line.plies() == 0 {
            self.heading.push(span);
        } else if let Some(result) = result_in(&text).filter(|_| branch.depth == 0) {
            self.results.push((span.start(), result));
        } else {
            self.warnings.add(span.start(), WarningKind::StrayText(text.clone()));
        }
        line.annotate(Note::Comment(text));
    }

    /// Takes the words and numbers that go on from `first`, on its line or, if it `wraps`, below.
    fn prose(&mut self, first: &Token, wraps: bool) -> Span {
        let mut span = first.span;
        while let [next, rest @ ..] = self.tokens {
            let goes_on = match next.kind {
                Word if wraps => next.gap < Gap::Paragraph,
                _ if next.gap >= Gap::Line => false,
                Number { dotted: true } => rest.first().and_then(Token::path).is_none(),
                kind => matches!(kind, Number { .. } | Word | Slip),
            };
            if !goes_on {
                break;
            }
            (span, self.tokens) = (span.through(next.span), rest);
        }
        Span::new(span.start(), span.end() + usize::from(self.text[span.end()..].starts_with('.')))
    }

    /// Whether words may pass for a comment.
    fn is_remark(&self, first: &Token, prose: Span) -> bool {
        let is_glued = first.gap == Gap::None && first.span.of(self.text).len() > 2;
        let is_closing = |word: &str| CLOSING_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word));
        let mut words = prose.of(self.text).split([' ', '.', ',', '!', '\r', '\n']);
        matches!(first.kind, Word) && (!self.strict || is_glued || words.all(is_closing))
    }

    fn refuse(&self, offset: usize, error: MoveError, line: &Line, branch: Branch) -> Fault {
        let plies = branch.plies + line.plies();
        let (number, color) = (move_number(self.start, plies), line.game().position().turn());
        let turn = Turn { ply: plies + 1, number, color, in_variation: branch.depth > 0 };
        Fault { offset, turn: Some(turn), kind: ErrorKind::Move(error), hint: None }
    }
}

/// Reads a FEN. Given somewhere to warn of it, this crowns the men that should be kings.
pub fn position(text: &str, fen: Span, log: Option<&mut Warnings>) -> Result<Position, Fault> {
    let fault = |error| Fault::new(fen.start(), ErrorKind::Fen(error));
    let mut setup: Setup = fen.of(text).parse().map_err(fault)?;
    let Some(warnings) = log else { return setup.position().map_err(fault) };
    for square in setup.crown_arrivals() {
        warnings.add(fen.start(), WarningKind::Crowned(square));
    }
    match setup.position() {
        // Collections hold a problem's place with an empty board.
        Err(FenError::EmptyBoard) => {
            warnings.add(fen.start(), WarningKind::EmptyBoard);
            Ok(setup.unchecked())
        }
        checked => checked.map_err(fault),
    }
}

/// The moves up to the end of the present line, without those of its variations.
pub(crate) fn own_moves(tokens: &[Token]) -> impl Iterator<Item = Path> {
    with_depths(tokens).filter_map(|(depth, token)| token.path().copied().filter(|_| depth == 0))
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
