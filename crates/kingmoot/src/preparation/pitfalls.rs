//! The positions of the lines where a player can go wrong, and what then happens.

use std::collections::HashSet;

use kingmoot_rules::{Game, Move, Position, counted};

use super::MainLine;
use crate::opening::{BookMove, Opening};
use crate::{Book, Engine, Outlook, Point, words};

const KEY_POSITIONS: usize = 12;
/// The traps of a key position that get a reason.
const EXPLAINED_TRAPS: usize = 2;

/// A position with an only move, or traps, or both.
#[derive(Clone, Debug)]
pub struct Pitfall {
    /// The moves that reach it.
    pub game: Game,
    /// The book's first choice.
    pub best: BookMove,
    /// The traps, those that caught most masters first. If there are none, it is the next best move.
    pub failures: Vec<Failure>,
    chance: f64,
}

/// A move that the book finds clearly worse than the best.
#[derive(Clone, Debug)]
pub struct Failure {
    /// The move.
    pub mv: Move,
    /// For a trap, how its player then stands.
    pub trap: Option<Outlook>,
    /// The masters' games in which it was played.
    pub games: u32,
    /// The reply, and the play after it.
    pub refutation: Vec<Move>,
    /// What goes wrong, once it has been explained. It follows the headline.
    pub reason: Option<String>,
}

impl Pitfall {
    /// The pitfall that a game has reached, if it is one.
    pub fn of(game: &Game, book: &Book) -> Option<Self> {
        let mut opening = Opening::of(game, Some(book));
        opening.refute_traps(book);
        let best = opening.moves.first()?.clone();
        let traps = opening.moves.into_iter().filter(|book_move| book_move.trap);
        let mut failures: Vec<Failure> = traps.map(Failure::from).collect();
        failures.sort_by_key(|trap| std::cmp::Reverse(trap.games));
        if failures.is_empty() && best.only {
            let mv = book.entry(&game.position())?.ranked()[1].mv;
            failures.push(Failure {
                mv,
                trap: None,
                games: 0,
                refutation: Vec::new(),
                reason: None,
            });
        }
        (!failures.is_empty()).then(|| Self { game: game.clone(), best, failures, chance: 1.0 })
    }

    pub(super) fn explain(&mut self, engine: &mut Engine) {
        for failure in self.failures.iter_mut().take(EXPLAINED_TRAPS) {
            failure.explain(engine, &self.game, self.best.mv);
        }
    }

    /// A mistake that masters have made matters most, and a choice between two jumps least.
    fn weight(&self) -> f64 {
        let caught: u32 = self.failures.iter().map(|failure| failure.games).sum();
        let has_trap = self.failures[0].trap.is_some();
        let marks = f64::from(u8::from(self.best.only) + u8::from(has_trap));
        let plainness = if self.game.position().must_capture() { 10.0 } else { 1.0 };
        f64::from(caught) + marks * self.chance / plainness
    }
}

impl From<BookMove> for Failure {
    fn from(BookMove { mv, outlook, results, refutation, .. }: BookMove) -> Self {
        Self { mv, trap: Some(outlook), games: results.games, refutation, reason: None }
    }
}

impl Failure {
    /// One trap, explained, or `None` if the book does not mark the move as one.
    pub fn of_trap(engine: &mut Engine, game: &Game, book: &Book, mv: Move) -> Option<Self> {
        let mut opening = Opening::of(game, Some(book));
        let best = opening.moves.first()?.mv;
        opening.moves.retain(|book_move| book_move.mv == mv && book_move.trap);
        opening.refute_traps(book);
        let mut trap = Self::from(opening.moves.pop()?);
        trap.explain(engine, game, best);
        Some(trap)
    }

    /// Finds the reason, and makes the refutation the line that it quotes.
    pub fn explain(&mut self, engine: &mut Engine, game: &Game, best: Move) {
        let explanation = engine.explain_move(game, self.mv, best);
        let replies = explanation.refutation.get(1..).unwrap_or_default();
        let shows_loss =
            matches!(explanation.claim, Some(Point::Pieces { change: ..0, .. } | Point::Outcome));
        // The book sees further than one search, which may have missed the punishment.
        if let Some(outlook) = self.trap
            && !shows_loss
            && replies.first() != self.refutation.first()
        {
            let (side, line) = (game.position().turn(), words::line(&self.refutation));
            self.reason = Some(format!("The book finds that it leaves {side} {outlook}: {line}."));
            return;
        }
        let is_quoted =
            replies.get(..2).is_some_and(|start| explanation.text.contains(&words::line(start)));
        if is_quoted || self.refutation.is_empty() {
            self.refutation = replies.into();
        }
        let predicate = explanation.text.strip_prefix(&format!("{} ", self.mv));
        self.reason = Some(predicate.map_or(explanation.text.clone(), |rest| format!("It {rest}")));
    }

    /// "9-13 is a trap, played in 3 master games."
    pub fn headline(&self) -> String {
        match (self.trap, self.games) {
            (None, _) => format!("The next best is {}.", self.mv),
            (_, 0) => format!("{} is a trap.", self.mv),
            (_, games) => format!(
                "{} is a trap, played in {}.",
                self.mv,
                counted(games, "master game", "master games")
            ),
        }
    }
}

/// The pitfalls of some lines, in the order in which they come.
pub fn find<'a>(book: &Book, lines: impl Iterator<Item = &'a MainLine>) -> Vec<Pitfall> {
    let (mut seen, mut pitfalls) = (HashSet::new(), Vec::new());
    for line in lines {
        let mut game = line.game.clone();
        line.steps.iter().for_each(|_| _ = game.undo());
        for step in &line.steps {
            if seen.insert(step.position) {
                let pitfall = Pitfall::of(&game, book);
                pitfalls.extend(pitfall.map(|pitfall| Pitfall { chance: step.chance, ..pitfall }));
            }
            game.push(step.played.mv);
        }
    }
    pitfalls
}

/// The positions of those that matter most, in their own order.
pub fn weightiest(pitfalls: &[Pitfall]) -> Vec<Position> {
    let mut places: Vec<usize> = (0..pitfalls.len()).collect();
    places.sort_by(|&one, &other| pitfalls[other].weight().total_cmp(&pitfalls[one].weight()));
    places.truncate(KEY_POSITIONS);
    places.sort_unstable();
    places.into_iter().map(|place| pitfalls[place].game.position()).collect()
}
