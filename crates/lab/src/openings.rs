//! Sets of positions to start games from.

use std::collections::HashSet;

use kingmoot_openings::Ballot;
use kingmoot_openings::sets::{eleven_man, three_move, two_move};
use kingmoot_rules::Position;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

type Maker = fn() -> Vec<Position>;

const BUILT_IN: [(&str, Maker); 5] = [
    ("two-move", two_move),
    ("three-move", three_move),
    ("eleven-man", eleven_man),
    ("acf", || ballots(Ballot::is_in_deck)),
    ("acf-tough", || ballots(|ballot| ballot.is_tough)),
];

/// Different positions, at least one, each with a move to play.
#[derive(Clone, Debug)]
pub struct Openings {
    name: String,
    positions: Vec<Position>,
}

impl Openings {
    /// The names of the built-in sets.
    pub fn names() -> [&'static str; 5] {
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
        let mut seen = HashSet::new();
        positions.retain(|&start| start.can_move() && start.theirs().any() && seen.insert(start));
        (!positions.is_empty()).then(|| Self { name: name.into(), positions })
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

fn ballots(is_wanted: fn(&Ballot) -> bool) -> Vec<Position> {
    let wanted = Ballot::all().iter().filter(|ballot| is_wanted(ballot));
    wanted.map(|ballot| ballot.game.position()).collect()
}
