//! What the book says of each move.

use kingmoot_openings::book::Entry;
use kingmoot_rules::{Move, Position};
use kingmoot_search::Budget;

use super::{Findings, Tools, values};
use crate::opening::advice;
use crate::{Book, Score};

/// The book's entry for a position, as the engine means to use it.
pub struct Reading {
    pub entry: Entry,
    /// The move to play, if the book has looked further than the search will.
    pub choice: Option<Move>,
}

impl Reading {
    /// `lot` picks among the moves within `margin`, or among the best alone once a side leads by
    /// more than that. With none, the choice is the first.
    pub fn new(
        book: &Book,
        position: Position,
        search_nodes: u64,
        (margin, lot): (Score, Option<u64>),
    ) -> Option<Self> {
        let entry = book.entry(&position)?;
        // A few moves that each give up a little would spend the whole lead of a ballot.
        let is_level = advice::score(entry.best()).0.abs() <= margin.0;
        let margin = if is_level { margin } else { Score::DRAW };
        let choice = (advice::worth_in_nodes(book, position) >= search_nodes).then(|| {
            let equals = advice::equals(book, position, &entry, margin);
            equals[(lot.unwrap_or(0) % equals.len() as u64) as usize]
        });
        Some(Self { entry, choice })
    }
}

/// Values the book's choice as deeply as the leader, so that the search can object to it.
pub fn test_choice(findings: &mut Findings, tools: &mut Tools, budget: &mut Budget) {
    if let Some(choice) = findings.book.and_then(|reading| reading.choice) {
        values::rival(findings, choice, 0, tools, budget);
    }
}
