//! The pieces that a game's text is made of.

use kingmoot_rules::Square;

use crate::GameResult;

/// A stretch of one game's text, which the size limit keeps within 32 bits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    /// Both, and all between them. Down a table's columns, a later token may stand earlier.
    pub fn through(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn of(self, text: &str) -> &str {
        &text[self.start()..self.end()]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
    /// What lies between it and the token before.
    pub gap: Gap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    None,
    Space,
    Line,
    Paragraph,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    Tag(Tag),
    UnclosedTag,
    /// `/FEN "…"/`, with the span of what is between the slashes.
    Setup(Span),
    /// In braces or after `%` or `;`, with the span of its text.
    Comment(Span),
    UnclosedComment,
    Number {
        dotted: bool,
    },
    Move(Path),
    Mark,
    Result(GameResult),
    Open,
    Close,
    /// Anything else, up to the next space or bracket, or a stretch of such words.
    Word,
    /// A word that is more likely a move gone wrong, and must not pass for a comment.
    Slip,
    /// What has become part of another token.
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tag {
    /// Empty for a FEN typed with no tag around it.
    pub name: Span,
    pub value: Span,
}

impl Tag {
    pub fn name(self, text: &str) -> &str {
        Some(self.name.of(text)).filter(|name| !name.is_empty()).unwrap_or("FEN")
    }

    pub fn is_named(self, name: &str, text: &str) -> bool {
        self.name(text).eq_ignore_ascii_case(name)
    }
}

/// The first square, and the landing after each of at most nine jumps.
pub(crate) const LONGEST_PATH: usize = 10;

/// The numbers in a written move, which need not be on our board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Path {
    numbers: [u8; LONGEST_PATH],
    length: u8,
}

impl Path {
    pub fn between(from: u8, to: u8) -> Self {
        Self { numbers: [from, to, 0, 0, 0, 0, 0, 0, 0, 0], length: 2 }
    }

    pub fn push(&mut self, number: u8) -> Option<()> {
        *self.numbers.get_mut(usize::from(self.length))? = number;
        self.length += 1;
        Some(())
    }

    pub fn numbers(&self) -> &[u8] {
        &self.numbers[..usize::from(self.length)]
    }

    pub fn squares(&self) -> Option<Vec<Square>> {
        self.numbers().iter().map(|&number| Square::new(number)).collect()
    }

    /// This jump and then the next, if that starts where this one lands.
    #[inline]
    pub fn then(mut self, next: &Self) -> Option<Self> {
        let is_jump = |path: &Self| {
            let rows = |pair: &[u8]| {
                Some(Square::new(pair[0])?.row().abs_diff(Square::new(pair[1])?.row()))
            };
            path.numbers().windows(2).all(|pair| rows(pair) == Some(2))
        };
        let (start, landings) = next.numbers().split_first()?;
        (self.numbers().last() == Some(start) && is_jump(&self) && is_jump(next)).then_some(())?;
        landings.iter().try_for_each(|&landing| self.push(landing))?;
        Some(self)
    }

    /// The same move on a board turned round.
    pub fn flip(&mut self) {
        for number in &mut self.numbers {
            *number = Square::new(*number).map_or(*number, |square| square.flipped().number());
        }
    }

    /// Whether it looks like Red's first move from the usual start.
    pub fn is_opening(&self) -> bool {
        matches!(self.numbers(), [9..=12, 13..=16])
    }

    /// Whether it looks like White's first move from the usual start.
    pub fn is_opening_reply(&self) -> bool {
        matches!(self.numbers(), [21..=24, 17..=20])
    }
}

impl Token {
    pub fn path(&self) -> Option<&Path> {
        if let Kind::Move(path) = &self.kind { Some(path) } else { None }
    }

    pub fn tag(&self) -> Option<Tag> {
        if let Kind::Tag(tag) = self.kind { Some(tag) } else { None }
    }

    pub fn is_first_number(&self, text: &str) -> bool {
        matches!(self.span.of(text), "1" | "1." | "01." | "1)")
    }

    /// Makes it part of a sentence, unless it is a comment already.
    pub fn quote(&mut self) {
        if !matches!(self.kind, Kind::Comment(_)) {
            self.kind = Kind::Word;
        }
    }

    pub fn is_tag(&self) -> bool {
        matches!(self.kind, Kind::Tag(_) | Kind::UnclosedTag)
    }
}
