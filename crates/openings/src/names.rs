//! The traditional names of openings, after Tanner Golden's list.

use std::collections::HashMap;
use std::sync::LazyLock;

use kingmoot_rules::{Game, Position};

use crate::{Ballot, replay, rows};

static NAMES: LazyLock<HashMap<Position, &str>> = LazyLock::new(|| {
    let traditional = rows(include_str!("../data/names.tsv"))
        .map(|[name, moves]| (replay(moves).position(), name));
    let balloted =
        Ballot::all().iter().filter_map(|ballot| Some((ballot.game.position(), ballot.name?)));
    traditional.chain(balloted).collect()
});

/// The name of the last position in a game that has one, which is the most particular.
pub fn name_of(game: &Game) -> Option<&'static str> {
    game.positions().iter().rev().find_map(|position| NAMES.get(position).copied())
}
