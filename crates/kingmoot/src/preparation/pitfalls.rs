//! The positions of the lines where a player can go wrong, and what then happens.

use std::collections::HashSet;

use kingmoot_debate::{Outlook, Point};
use kingmoot_openings::Book;
use kingmoot_rules::{Game, Move, Position, counted};
use kingmoot_words::{Explanation, Phrase, lines, phrase};

use super::MainLine;
use crate::engine::Engine;
use crate::opening::{BookMove, Opening};

const KEY_POSITIONS: usize = 12;
/// The traps of a key position that get a search for their reason. The others have the book's.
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
    /// What goes wrong. It follows the headline. The next best move has none until it is explained.
    pub reason: Option<Phrase>,
}

impl Pitfall {
    /// The pitfall that a game has reached, if it is one.
    pub fn of(game: &Game, book: &Book) -> Option<Self> {
        let mut opening = Opening::of(game, Some(book));
        opening.refute_traps(book);
        let best = opening.moves.first()?.clone();
        let traps = opening.moves.into_iter().filter(|book_move| book_move.trap);
        let mut failures: Vec<Failure> =
            traps.map(|trap| Failure::of(&game.position(), trap)).collect();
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

impl Failure {
    /// A trap, with the reason that the book's line gives.
    fn of(
        position: &Position,
        BookMove { mv, outlook, results, refutation, .. }: BookMove,
    ) -> Self {
        let how = match lines::loss(position, &[&[mv], &refutation[..]].concat()) {
            Some(loss) => phrase![", as it ", loss],
            None if refutation.is_empty() => Phrase::default(),
            None => phrase![": ", Phrase::replies(mv, &refutation)],
        };
        let reason = phrase![
            format!("The book finds that it leaves {} {outlook}", position.turn()),
            how,
            "."
        ];
        Self { mv, trap: Some(outlook), games: results.games, refutation, reason: Some(reason) }
    }

    /// One trap, explained, or `None` if the book does not mark the move as one.
    pub fn of_trap(engine: &mut Engine, game: &Game, book: &Book, mv: Move) -> Option<Self> {
        let mut opening = Opening::of(game, Some(book));
        let best = opening.moves.first()?.mv;
        opening.moves.retain(|book_move| book_move.mv == mv && book_move.trap);
        opening.refute_traps(book);
        let mut trap = Self::of(&game.position(), opening.moves.pop()?);
        trap.explain(engine, game, best);
        Some(trap)
    }

    /// Searches for the reason, and makes the refutation the line that it quotes.
    fn explain(&mut self, engine: &mut Engine, game: &Game, best: Move) {
        let Explanation { text, claim, refutation, .. } = engine.explain_move(game, self.mv, best);
        let shows_loss = matches!(claim, Some(Point::Pieces { change: ..0, .. } | Point::Outcome));
        // The book sees further than one search, which may have missed the punishment.
        if self.trap.is_none()
            || shows_loss
            || (claim.is_some() && refutation.first() == self.refutation.first())
        {
            (self.refutation, self.reason) = (refutation, Some(text.with_pronoun(self.mv)));
        }
    }

    /// "9-13 is a trap, played in 3 master games."
    pub fn headline(&self) -> Phrase {
        match (self.trap, self.games) {
            (None, _) => phrase!["The next best is ", self.mv, "."],
            (_, 0) => phrase![self.mv, " is a trap."],
            (_, games) => phrase![
                self.mv,
                " is a trap, played in ",
                counted(games, "master game", "master games"),
                "."
            ],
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
