//! A puzzle's rating, from how often players of each level would find the whole solution.

use kingmoot::{Game, Level};
use kingmoot_players::Human;
use kingmoot_search::human::Model;

use super::Puzzle;

/// The rating of a puzzle that every level solves, and what each level's failure adds to it.
const EASIEST: f64 = 400.0;
const PER_LEVEL: f64 = 180.0;
/// The levels see every run of jumps, however long, and however full the board. People do not.
const PER_PLY: f64 = 70.0;
const PER_PIECE: f64 = 14.0;
/// What the simplest shot has of each.
const SIMPLEST: (usize, u32) = (3, 4);

pub struct Rater(Vec<Human>);

impl Rater {
    pub fn new() -> Self {
        Self((1..=Level::MOST).map(|n| Human::new(Model::built_in(), Level::new(n))).collect())
    }

    pub fn rate(&mut self, puzzle: &Puzzle) -> u32 {
        let failures: f64 = self.0.iter_mut().map(|human| 1.0 - chance(human, puzzle)).sum();
        let plies = (puzzle.solution.len() + puzzle.threat.len()).saturating_sub(SIMPLEST.0);
        let pieces = puzzle.position.occupied().count().saturating_sub(SIMPLEST.1);
        let rating =
            EASIEST + PER_LEVEL * failures + PER_PLY * plies as f64 + PER_PIECE * f64::from(pieces);
        (rating / 10.0).round() as u32 * 10
    }
}

fn chance(human: &mut Human, puzzle: &Puzzle) -> f64 {
    let chances = puzzle.turns().map(|(_, position, right)| {
        let chances = human.chances(&Game::from_position(position));
        chances.into_iter().find(|&(mv, _)| mv == right).map_or(0.0, |(_, chance)| chance)
    });
    chances.product()
}
