//! Sets of positions to start games from.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use kingmoot_rules::{Bitboard, Color, Position, list, pdn};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

const BUILT_IN: [(&str, fn() -> Vec<Position>); 3] =
    [("two-move", two_move), ("three-move", three_move), ("eleven-man", eleven_man)];

/// Different positions, at least one, each with a move to play.
#[derive(Clone, Debug)]
pub struct Openings {
    name: String,
    positions: Vec<Position>,
}

/// Why there is no set of openings.
#[derive(Debug, thiserror::Error)]
pub enum OpeningsError {
    /// It is no built-in set, and no file that can be opened.
    #[error(
        "cannot open the openings {name}: {cause}. Give a PDN file, or {}",
        list(BUILT_IN.map(|(name, _)| name), "or")
    )]
    Unknown {
        /// What was asked for.
        name: String,
        /// Why it does not open as a file.
        cause: io::Error,
    },
    /// The file as a whole cannot be read.
    #[error("cannot read the openings {0}: {1}")]
    File(String, pdn::Error),
    /// None of the file's games can be used.
    #[error("{0} has no opening: no game in it ends in a position with a move to play")]
    Empty(String),
}

/// A game of a file that gives no opening. The others still do.
#[derive(Debug, thiserror::Error)]
pub enum Skipped {
    /// It cannot be read.
    #[error("{0}")]
    Bad(pdn::Error),
    /// Its last position, of the game with this number, has no move.
    #[error("game {0} is already over")]
    Over(usize),
}

impl Openings {
    /// A built-in set, or else the last positions of the games in a PDN file, or `-`.
    pub fn load(name: &Path, skip: impl FnMut(Skipped)) -> Result<Self, OpeningsError> {
        let text = name.display().to_string();
        if let Some((_, positions)) = BUILT_IN.iter().find(|(known, _)| *known == text) {
            return Ok(Self { name: text, positions: positions() });
        }
        if text == "-" {
            return Self::read("standard input", io::stdin().lock(), skip);
        }
        match File::open(name) {
            Ok(file) => Self::read(&text, file, skip),
            Err(cause) => Err(OpeningsError::Unknown { name: text, cause }),
        }
    }

    /// The last positions of the games in PDN text.
    pub fn read(
        name: &str,
        input: impl Read,
        mut skip: impl FnMut(Skipped),
    ) -> Result<Self, OpeningsError> {
        let mut positions = Vec::new();
        for (number, record) in (1..).zip(pdn::Reader::new(input)) {
            match record.map(|record| record.game().position()) {
                Ok(position) if position.can_move() && position.theirs().any() => {
                    positions.push(position);
                }
                Ok(_) => skip(Skipped::Over(number)),
                Err(error) if error.game().is_some() => skip(Skipped::Bad(error)),
                Err(error) => return Err(OpeningsError::File(name.into(), error)),
            }
        }
        if positions.is_empty() {
            return Err(OpeningsError::Empty(name.into()));
        }
        Ok(Self { name: name.into(), positions: distinct(positions) })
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
