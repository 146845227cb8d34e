//! Sets of positions to start games from.

use std::collections::HashSet;

use kingmoot_rules::{Bitboard, Color, Position};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

type Maker = fn() -> Vec<Position>;

const BUILT_IN: [(&str, Maker); 3] =
    [("two-move", two_move), ("three-move", three_move), ("eleven-man", eleven_man)];

/// Different positions, at least one, each with a move to play.
#[derive(Clone, Debug)]
pub struct Openings {
    name: String,
    positions: Vec<Position>,
}

impl Openings {
    /// The names of the built-in sets.
    pub fn names() -> [&'static str; 3] {
        BUILT_IN.map(|(name, _)| name)
    }

    /// The built-in set with this name.
    pub fn built_in(name: &str) -> Option<Self> {
        let (name, positions) =
            BUILT_IN.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(Self { name: name.into(), positions: positions() })
    }

    /// Some positions less the repeats and those where the game is over, if any are left.
    pub fn new(name: &str, mut positions: Vec<Position>) -> Option<Self> {
        positions.retain(|position| position.can_move() && position.theirs().any());
        (!positions.is_empty()).then(|| Self { name: name.into(), positions: distinct(positions) })
    }

    /// The built-in name, or the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The positions, in a fixed order.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Neighbours in a set are alike, so a short match must not simply take the first few.
    pub(crate) fn shuffled(&self, seed: u64) -> Vec<Position> {
        let mut positions = self.positions.clone();
        positions.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        positions
    }
}

/// The 49 positions after one move each, sorted by their FENs.
pub(crate) fn two_move() -> Vec<Position> {
    after_plies(vec![Position::START], 2)
}

fn three_move() -> Vec<Position> {
    after_plies(vec![Position::START], 3)
}

/// Each side gives up a man that is not on its home row, and then makes a move.
fn eleven_man() -> Vec<Position> {
    let [reds, whites] = [Color::Red, Color::White].map(|color| {
        let men = Position::START.side(color);
        (men - Bitboard::home_row(color)).into_iter().map(move |man| men - Bitboard::from(man))
    });
    let whites: Vec<Bitboard> = whites.collect();
    let starts = reds.flat_map(|red| {
        whites
            .iter()
            .map(move |&white| Position::from_sets(Color::Red, red, white, Bitboard::EMPTY))
    });
    after_plies(starts.collect(), 2)
}

fn after_plies(mut positions: Vec<Position>, plies: u32) -> Vec<Position> {
    for _ in 0..plies {
        let next = |from: Position| from.legal_moves().into_iter().map(move |mv| from.after(mv));
        positions = distinct(positions.into_iter().flat_map(next).collect());
    }
    positions.sort_by_cached_key(Position::to_string);
    positions
}

fn distinct(mut positions: Vec<Position>) -> Vec<Position> {
    let mut seen = HashSet::new();
    positions.retain(|&position| seen.insert(position));
    positions
}
