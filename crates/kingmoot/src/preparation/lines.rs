//! A side's main lines: one move at each of its turns, against the opponent's likeliest ones.

use std::collections::HashMap;

use kingmoot_debate::Outlook;
use kingmoot_openings::Book;
use kingmoot_rules::{Color, Game, Position};
use kingmoot_words::relation::standing;

use crate::opening::{BookMove, Opening};

const LINES: usize = 8;
/// The plies of a line after the opening's own, unless a jump is pending.
const MOST_PLIES: usize = 24;
/// A move's chance goes by the square root of its games, so that a rare turning early on counts for
/// more than a common one deep in the main line. This is added if the book advises it, or does not.
const ADVISED: f64 = 1.0;
const NOT_ADVISED: f64 = 0.25;

/// A line of the book, from the opening on.
#[derive(Clone, Debug)]
pub struct MainLine {
    /// The opening's moves, and then the line's.
    pub game: Game,
    /// The line's moves. There is at least one.
    pub steps: Vec<Step>,
    /// How many of the steps an earlier line has too.
    pub shared: usize,
    /// The number of the line that it runs into, counting from 1.
    pub joins: Option<usize>,
    /// Whether it stops because the book does.
    pub leaves_book: bool,
}

/// One move of a line.
#[derive(Clone, Debug)]
pub struct Step {
    /// The position that it is played in.
    pub position: Position,
    /// What the book says of it.
    pub played: BookMove,
    /// How likely a game is to reach that position.
    pub chance: f64,
}

impl MainLine {
    /// How the line ends: "It joins line 2.", or "Red is better. The book ends here."
    pub fn ending(&self) -> String {
        let Step { position, played, .. } = &self.steps[self.steps.len() - 1];
        let side = if played.outlook < Outlook::Level { !position.turn() } else { position.turn() };
        let standing = standing(side, played.outlook.max(-played.outlook));
        match self.joins {
            Some(line) => format!("It joins line {line}."),
            None if self.leaves_book => format!("{standing}. The book ends here."),
            None => format!("{standing}. The book goes on."),
        }
    }

    /// The plies of the opening, which come before the first step.
    pub fn opening_plies(&self) -> usize {
        self.game.moves().len() - self.steps.len()
    }

    fn play(&mut self, played: BookMove, chance: f64) {
        let position = self.game.position();
        self.game.push(played.mv);
        self.steps.push(Step { position, played, chance });
    }
}

/// Follows the likeliest play to the end of the book, and then again from the likeliest turning
/// that was passed by.
pub fn choose(book: &Book, game: &Game, side: Color) -> Vec<MainLine> {
    let first = MainLine {
        game: game.clone(),
        steps: Vec::new(),
        shared: 0,
        joins: None,
        leaves_book: false,
    };
    let (mut waiting, mut lines) = (vec![(1.0, first)], Vec::new());
    let mut line_of: HashMap<Position, usize> = HashMap::new();
    while lines.len() < LINES
        && let Some((mut chance, mut line)) = waiting.pop()
    {
        while line.steps.len() < MOST_PLIES || line.game.position().must_capture() {
            let position = line.game.position();
            line.joins = line_of.get(&position).copied();
            let choices = choices(book, &line.game, side);
            let Some(((share, likeliest), others)) = choices.split_first() else { break };
            if line.joins.is_some() {
                break;
            }
            line_of.insert(position, lines.len() + 1);
            // A turning is worth a line only if the book has an answer to it.
            for (share, other) in
                others.iter().filter(|(_, other)| book.contains(&position.after(other.mv)))
            {
                let mut turning = MainLine { shared: line.steps.len(), ..line.clone() };
                turning.play(other.clone(), chance);
                waiting.push((chance * share, turning));
            }
            line.play(likeliest.clone(), chance);
            chance *= share;
        }
        line.leaves_book = !book.contains(&line.game.position());
        lines.push(line);
        waiting.sort_by(|(one, _), (other, _)| f64::total_cmp(one, other));
    }
    lines
}

/// The moves to prepare for, the likeliest first, each with its chance. The side that prepares has
/// one: the advised move that the masters played most.
fn choices(book: &Book, game: &Game, side: Color) -> Vec<(f64, BookMove)> {
    let is_own_turn = game.position().turn() == side;
    let mut moves = Opening::of(game, Some(book)).moves;
    moves.retain(|book_move| book_move.advised || !is_own_turn && !book_move.trap);
    let weight = |book_move: &BookMove| {
        f64::from(book_move.results.games).sqrt()
            + if book_move.advised { ADVISED } else { NOT_ADVISED }
    };
    moves.sort_by(|one, other| weight(other).total_cmp(&weight(one)));
    if is_own_turn {
        moves.truncate(1);
    }
    let total: f64 = moves.iter().map(weight).sum();
    moves.into_iter().map(|book_move| (weight(&book_move) / total, book_move)).collect()
}
