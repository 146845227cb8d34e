//! Words under construction, in which every move keeps its line.

use std::fmt;

use kingmoot_debate::{Span, Step};
use kingmoot_rules::Move;

use crate::english;

/// Joins words, moves and other phrases. A move that is put through `format!` loses its line.
#[macro_export]
macro_rules! phrase {
    ($($part:expr),+ $(,)?) => { $crate::Phrase::default()$(.and($part))+ };
}

/// Some spans. It prints as their text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase(Vec<Span>);

impl Phrase {
    /// Some moves of a line from the board shown.
    pub fn quoting(moves: &[Move], line: impl IntoIterator<Item = Step>) -> Self {
        let span = || Span::new(english::line(moves), line.into_iter().collect());
        Self(Vec::from_iter((!moves.is_empty()).then(span)))
    }

    /// The play that follows a move of the board shown.
    pub fn replies(mv: Move, replies: &[Move]) -> Self {
        Self::quoting(replies, [mv].iter().chain(replies).copied().map(Step::Move))
    }

    /// "9-13, 9-14 and 10-14".
    pub fn list(items: impl IntoIterator<Item = impl Into<Self>>, conjunction: &str) -> Self {
        let (mut items, mut list) = (items.into_iter().peekable(), Self::default());
        while let Some(item) = items.next() {
            list = match (list.is_empty(), items.peek()) {
                (true, _) => item.into(),
                (_, Some(_)) => phrase![list, ", ", item],
                (_, None) => phrase![list, " ", conjunction, " ", item],
            };
        }
        list
    }

    /// This, and then more.
    pub fn and(mut self, more: impl Into<Self>) -> Self {
        for span in more.into().0 {
            match self.0.last_mut() {
                Some(last) if last.line.is_empty() && span.line.is_empty() => {
                    last.text += &span.text
                }
                _ => self.0.push(span),
            }
        }
        self
    }

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The same, with "It" in place of a move that it begins with.
    pub fn with_pronoun(mut self, mv: Move) -> Self {
        if self.0.first().is_some_and(|first| first.line == [Step::Move(mv)]) {
            self.0.remove(0);
            return phrase!["It", self];
        }
        self
    }

    /// The longest real play that it quotes after a move of the board shown.
    pub fn replies_to(&self, mv: Move) -> Vec<Move> {
        let replies = |span: &Span| {
            let rest = span.line.strip_prefix(&[Step::Move(mv)])?;
            rest.iter().map(|step| step.mv()).collect::<Option<Vec<Move>>>()
        };
        self.0.iter().filter_map(replies).max_by_key(Vec::len).unwrap_or_default()
    }

    /// Its spans.
    pub fn spans(&self) -> &[Span] {
        &self.0
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self(Vec::from_iter((!text.is_empty()).then(|| Span::new(text, Vec::new()))))
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

/// A move of the board shown.
impl From<Move> for Phrase {
    fn from(mv: Move) -> Self {
        Self::quoting(&[mv], [Step::Move(mv)])
    }
}

impl From<&[Span]> for Phrase {
    fn from(spans: &[Span]) -> Self {
        Self(spans.into())
    }
}

impl From<Phrase> for Vec<Span> {
    fn from(phrase: Phrase) -> Self {
        phrase.0
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text))
    }
}
