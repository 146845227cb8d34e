//! Where one game ends and the next begins.
//!
//! **A game lasts until something comes that can only start another:** tags after its moves, any
//! move after its score, or opening moves that are marked as a fresh start. The mark is a heading,
//! a result in words, the number 1 or, failing those, that play cannot go on with them. Of the words
//! between two games, the later takes those from its heading down, or else the last paragraph.

use kingmoot_rules::Position;

use crate::lexer::Lexer;
use crate::phrase::Phrase;
use crate::piece::{Piece, Scanner, Voice};
use crate::replay::own_moves;
use crate::route::play;
use crate::run::{LONG_RUN, Look, Run};
use crate::token::{Gap, Kind, Path, Token};
use crate::warning::Warnings;
use crate::writer::PADDING_TAG;
use crate::{MAX_TOKENS, mention};

/// A heading may name this many moves, as an opening's name does.
const MOST_MOVES_IN_HEADING: usize = 6;

/// Only this many tags are searched for a repeated name, which keeps reading linear.
pub(crate) const TAGS_COMPARED: usize = 64;

/// A game of more tokens is not replayed to see whether play can go on, for the same reason.
const LONGEST_REPLAYED: usize = 2000;

/// One game's text, in pieces.
#[derive(Default)]
pub(crate) struct Passage {
    pub tokens: Vec<Token>,
    pub runs: Vec<Run>,
    /// The position that its moves follow, unless it sets up another.
    pub start: Position,
    /// Whether only the moves after it say that it ends.
    pub is_guess: bool,
    /// How far the text was searched for its end.
    pub reach: usize,
}

/// Finds the first game of a text. `complete` says that no more follows.
pub(crate) fn first_game(text: &str, complete: bool, start: Position) -> Passage {
    let mut game = Splitter { start, ..Splitter::default() };
    (game.page.lexer.text, game.page.tokens) = (text, Vec::with_capacity(256));
    let end = game.end(complete);
    let Splitter { page: Scanner { lexer, mut tokens, .. }, mut runs, is_guess, .. } = game;
    tokens.truncate(end);
    runs.retain(|run| run.end <= end);
    Passage { tokens, runs, start, is_guess, reach: lexer.reach.max(lexer.at) }
}

#[derive(Default)]
struct Splitter<'text> {
    page: Scanner<'text>,
    runs: Vec<Run>,
    is_guess: bool,
    start: Position,
    /// The index and name of the first tags.
    tags: Vec<(usize, &'text str)>,
    /// Where the next game starts, if the latest unbroken run of tags is its own.
    block: usize,
    /// The tokens before this index are this game's, whatever follows.
    kept: usize,
    /// The index of a heading since then.
    heading: Option<usize>,
    /// How many moves and slips are among the kept tokens, and whether any stand alone.
    moves: usize,
    has_trunk: bool,
    has_score: bool,
    has_result: bool,
}

impl Splitter<'_> {
    /// The index at which the game's tokens end.
    fn end(&mut self, complete: bool) -> usize {
        loop {
            let first = self.page.tokens.len();
            let Some(piece) = self.page.piece() else {
                let is_cut = !complete || first > MAX_TOKENS;
                break if is_cut && self.has_score { self.kept } else { first };
            };
            let is_kept = match piece {
                Piece::Tag if let Some(head) = self.next_header(first) => break head,
                Piece::Tag => true,
                Piece::Moves(run) if self.restarts(run) => break self.head(first),
                Piece::Moves(run) => self.add(run),
                Piece::Slip if self.has_score => break self.head(first),
                Piece::Slip => {
                    self.moves += usize::from(!self.tags.is_empty());
                    self.is_open()
                }
                // Under a heading, it tells how the game below will end.
                Piece::Score if self.heading.is_some() && !self.has_score => {
                    self.page.tokens[first].quote();
                    false
                }
                Piece::Score | Piece::ResultInWords if self.heading.is_none() => {
                    self.has_score |= matches!(piece, Piece::Score);
                    self.has_result = true;
                    true
                }
                Piece::Heading => {
                    // A line right under a game may be its caption.
                    let is_apart = |index: usize| self.page.tokens[index].gap == Gap::Paragraph;
                    let old = self.heading.filter(|&old| is_apart(old) || !is_apart(first));
                    self.heading = old.or(Some(first));
                    false
                }
                Piece::Note if matches!(self.page.tokens[first].kind, Kind::Nothing) => true,
                Piece::Note => self.is_open() && self.kept > 0,
                _ => false,
            };
            if is_kept {
                (self.kept, self.heading) = (self.page.tokens.len(), None);
            }
        }
    }

    /// Whether nothing says that the game is over.
    fn is_open(&self) -> bool {
        !self.has_result && self.heading.is_none()
    }

    /// Whether all that has come so far may be a heading.
    fn may_be_heading(&self) -> bool {
        self.is_open() && !self.has_trunk && self.moves <= MOST_MOVES_IN_HEADING
    }

    /// Where the next game starts, with the words above it, if this token is its own.
    fn head(&self, first: usize) -> usize {
        let (tokens, text) = (&self.page.tokens, self.page.lexer.text);
        let has = |gap| move |&index: &usize| tokens[index].gap >= gap;
        let line = (self.kept..=first).rfind(has(Gap::Line)).unwrap_or(first);
        let head = self.heading.or((self.kept..line).rfind(has(Gap::Paragraph)));
        let has_terms = |tokens: &[Token]| {
            let terms = |token: &Token| Phrase::new(token.span.of(text)).terms(self.start.turn());
            tokens.iter().take(TAGS_COMPARED).any(|token| terms(token).is_some())
        };
        // Some books print a problem's terms below it.
        let is_late = || !has_terms(&tokens[..self.kept]) && has_terms(&tokens[self.kept..line]);
        let is_below = || tokens[0].is_tag() || self.heading.is_none() && is_late();
        let is_caption = || self.moves == 0 && !self.has_result && is_below();
        match head {
            _ if (head.is_none() || has(Gap::Paragraph)(&line)) && is_caption() => line,
            Some(head) => head.min(line),
            None if has(Gap::Paragraph)(&line) => line,
            None => (self.kept..line).find(has(Gap::Line)).unwrap_or(line),
        }
    }

    /// If this tag belongs to the next game, the index at which that game starts.
    fn next_header(&mut self, index: usize) -> Option<usize> {
        let (token, text) = (self.page.tokens[index], self.page.lexer.text);
        if self.has_result || self.moves > 0 && !(self.tags.is_empty() && self.may_be_heading()) {
            return Some(self.head(index));
        } else if index > self.kept || token.gap == Gap::Paragraph {
            self.block = self.head(index);
        }
        // A problem may have neither moves nor a result, so only a repeated name shows its end.
        let find = |name: &str| self.tags.iter().find(|(_, old)| old.eq_ignore_ascii_case(name));
        let name = token.tag().map_or("", |tag| tag.name(text));
        // A second `Event` is another record's if some other name comes again too.
        let is_again = |lexer: &mut Lexer<'_>| {
            lexer.rewind(token.span.end());
            let mut later = lexer.take(TAGS_COMPARED).map_while(|token| token.tag());
            later.any(|tag| find(tag.name(text)).is_some_and(|(_, name)| *name != PADDING_TAG))
        };
        let is_event = name.eq_ignore_ascii_case("Event");
        match find(name).filter(|_| !name.is_empty()) {
            Some(&(earlier, _)) if earlier < self.block => return Some(self.block),
            Some(_) if name.eq_ignore_ascii_case("FEN") => return Some(index),
            Some(_) if is_event && self.page.lexer.look(is_again) => return Some(index),
            _ if self.tags.len() < TAGS_COMPARED => self.tags.push((index, name)),
            _ => {}
        }
        // Whatever stands above or among the tags is text.
        let above = self.page.tokens[..index].iter_mut().rev().take_while(|token| !token.is_tag());
        above.for_each(Token::quote);
        (self.moves, self.runs, self.page.has_moves) = (0, Vec::new(), false);
        None
    }

    /// Whether a run starts the next game.
    fn restarts(&mut self, run: Run) -> bool {
        let (tokens, text) = (&self.page.tokens, self.page.lexer.text);
        let is_bare = run.voice == Voice::Moves && run.look > Look::Quoted;
        let is_scored = self.has_score && matches!(tokens[self.kept - 1].kind, Kind::Result(_));
        if is_bare && (is_scored || self.has_result && self.heading.is_some()) {
            return true;
        }
        let (lead, first) = (tokens[run.start], run.first);
        let is_plain = is_bare || run.voice == Voice::Heading || run.moves >= LONG_RUN;
        let least = if is_plain || !self.has_trunk { Look::Likely } else { Look::Firm };
        let is_later = lead.path().is_none() && !lead.is_first_number(text);
        if run.look < least || is_later || !first.path().is_some_and(Path::is_opening) {
            return false;
        } else if self.moves == 0 {
            let is_set_up = self.tags.iter().any(|(_, name)| name.eq_ignore_ascii_case("FEN"));
            return is_set_up && self.heading.is_some() && self.page.opening(first).len() > 1;
        }
        let has_break = tokens[self.kept..=run.start].iter().rev().any(|it| it.gap >= Gap::Line);
        let above = &tokens[self.runs.first().map_or(0, |above| above.start)..run.start];
        let ballot: Vec<Path> = own_moves(&above[..above.len().min(LONG_RUN)]).collect();
        let opening = self.page.opening(first);
        let is_echo = self.may_be_heading() && ballot.first() == first.path()
            || self.is_open() && self.moves == 3 && opening.len() > 3 && opening[..3] == ballot;
        if is_echo && lead.gap >= Gap::Line {
            self.runs.iter_mut().for_each(|ballot| ballot.look = Look::Text);
            self.has_trunk = true;
            return false;
        } else if !self.is_open() || lead.path().is_none() && lead.gap >= Gap::Line {
            return true;
        }
        // With no break above them, two moves may be a slip in this game.
        let fewest = if run.start > self.kept || lead.gap == Gap::Paragraph { 2 } else { LONG_RUN };
        let afresh = play(Position::START, &opening).0;
        let is_fresh = self.tags.is_empty() && has_break && afresh >= fewest;
        self.is_guess = is_fresh && self.position().is_none_or(|at| play(at, &opening).0 < afresh);
        self.is_guess
    }

    /// Where the moves so far lead, if they are legal.
    fn position(&self) -> Option<Position> {
        let tokens = Some(&self.page.tokens).filter(|all| all.len() <= LONGEST_REPLAYED)?.clone();
        let (runs, start) = (self.runs.clone(), self.start);
        let mut game = Passage { tokens, runs, start, ..Passage::default() };
        mention::settle(self.page.lexer.text, &mut game, &mut Warnings::default())
    }

    /// Adds a run, and says whether it is surely this game's and no part of the next heading.
    fn add(&mut self, mut run: Run) -> bool {
        let is_own = run.look >= Look::Firm && !self.has_result || run.voice == Voice::Moves;
        if self.has_score || self.has_result && !is_own {
            run.look = Look::Text;
        }
        let is_kept = match run.look {
            Look::Text => false,
            Look::Quoted => self.kept == 0 || self.is_open() && !self.has_trunk,
            _ => is_own || self.moves == 0 || self.is_open(),
        };
        if is_kept {
            (self.moves, self.has_result) = (self.moves + run.moves, false);
            self.has_trunk |= run.look == Look::Alone;
        }
        self.runs.push(run);
        is_kept
    }
}
