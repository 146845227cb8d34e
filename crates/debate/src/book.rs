//! What a book's values mean, and which of its moves the engine plays.

use kingmoot_openings::Book;
use kingmoot_openings::book::{Branch, Entry};
use kingmoot_rules::{Move, Position};
use kingmoot_search::Score;

use crate::outlook::Outlook;

/// Moves this close to the first choice are as good, unless the settings say otherwise.
pub const MARGIN: Score = Score(3 * Score::HUNDREDTH);
/// A move is sound if it is less than this far behind, and fails from the next.
const SOUND: i32 = 15 * Score::HUNDREDTH;
const FAILS: i32 = 30 * Score::HUNDREDTH;

/// A position's search takes about this many times its stated limit.
const EFFORT: u64 = 4;
/// Side lines end sooner than the main one, so no book is taken to be worth more than this many
/// doublings of that.
const MOST_DOUBLINGS: usize = 10;
/// A line is followed no further than this, since it may go round.
const MOST_PLIES: usize = 40;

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
        margin: Score,
        lot: Option<u64>,
    ) -> Option<Self> {
        let entry = book.entry(&position)?;
        // A few moves that each give up a little would spend the whole lead of a ballot.
        let is_level = score(entry.best()).0.abs() <= margin.0;
        let margin = if is_level { margin } else { Score::DRAW };
        let choice = (worth_in_nodes(book, position) >= search_nodes).then(|| {
            let equals = equals(book, position, &entry, margin);
            equals[(lot.unwrap_or(0) % equals.len() as u64) as usize]
        });
        Some(Self { entry, choice })
    }
}

pub fn score(branch: &Branch) -> Score {
    Score(i32::from(branch.value) * Score::HUNDREDTH)
}

pub fn is_sound(score: Score, best: Score) -> bool {
    score > best - SOUND
}

/// Whether a move is sound, and is either known from the games or as good as the best.
pub fn is_book_move(entry: &Entry, branch: &Branch) -> bool {
    let (score, best) = (score(branch), score(entry.best()));
    is_sound(score, best) && (branch.results.games > 0 || score >= best - MARGIN.0)
}

/// Whether a move is clearly worse than the best, in a way that matters to the result.
pub fn fails(score: Score, best: Score) -> bool {
    let still_wins = Outlook::of(score) == Outlook::Winning;
    let is_clearly_worse = score <= best - FAILS || outlook(score, best) < Outlook::of(best);
    is_clearly_worse && Outlook::of(best) > Outlook::Losing && !still_wins
}

/// A sound move shares the best one's outlook, though a boundary lies between their scores.
pub fn outlook(score: Score, best: Score) -> Outlook {
    Outlook::of(if is_sound(score, best) { best } else { score })
}

/// The first choice, then the moves within a margin of it. Those must stay in the book, since
/// any other has had only a short search.
pub fn equals(book: &Book, position: Position, entry: &Entry, margin: Score) -> Vec<Move> {
    let ranked = entry.ranked();
    let is_equal = |branch: &&Branch| {
        score(branch) >= score(&ranked[0]) - margin.0 && book.contains(&position.after(branch.mv))
    };
    ranked[..1].iter().chain(ranked[1..].iter().filter(is_equal)).map(|branch| branch.mv).collect()
}

/// The entries along the first choices from a position.
pub fn main_line(book: &Book, start: Position) -> impl Iterator<Item = Entry> {
    let first = book.entry(&start).map(|entry| (start, entry));
    let next = |(position, entry): &(Position, Entry)| {
        let after = position.after(entry.best().mv);
        Some((after, book.entry(&after)?))
    };
    std::iter::successors(first, next).take(MOST_PLIES).map(|(_, entry)| entry)
}

/// About how many nodes a search would need to see as far as the book does from a position. Each
/// choice on the main line before its end doubles that.
fn worth_in_nodes(book: &Book, position: Position) -> u64 {
    let line: Vec<Entry> = main_line(book, position).collect();
    let Some((last, earlier)) = line.split_last() else { return 0 };
    let choices = earlier.iter().filter(|entry| entry.branches.len() > 1).count();
    last.nodes.saturating_mul(EFFORT << choices.min(MOST_DOUBLINGS))
}
