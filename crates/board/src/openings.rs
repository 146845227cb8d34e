//! The three-move openings that a short search finds playable.

use std::collections::HashSet;

use kingmoot::{Game, Limits, Move, Stop};
use serde::Serialize;
use ts_rs::TS;

use crate::engine::engine;
use crate::problem::Result;

const PLIES: usize = 3;
const NODES: u64 = 25_000;
/// An opening is dropped if the search puts either side this many men behind.
const MOST_DEFICIT: f64 = 0.4;

/// Three plies from the usual start.
#[derive(Serialize, TS)]
pub struct Opening {
    #[ts(type = "string[]")]
    moves: Vec<Move>,
}

/// The openings that pass, in the order of their moves. The same build always finds the same ones.
pub fn playable() -> Result<Vec<Opening>> {
    let mut engine = engine(Limits::nodes(NODES), &Stop::new(), |own| own.hash_megabytes = 4)?;
    let mut games = distinct();
    games.retain(|game| {
        engine.search_move(game).is_some_and(|line| line.score.men().abs() < MOST_DEFICIT)
    });
    Ok(games.iter().map(|game| Opening { moves: game.moves().into() }).collect())
}

/// The first order of moves that reaches each position.
fn distinct() -> Vec<Game> {
    let mut games = vec![Game::new()];
    for _ in 0..PLIES {
        games = games.iter().flat_map(continuations).collect();
    }
    let mut seen = HashSet::new();
    games.retain(|game| seen.insert(game.position()));
    games
}

fn continuations(game: &Game) -> impl Iterator<Item = Game> {
    game.position().legal_moves().into_iter().map(|mv| {
        let mut longer = game.clone();
        longer.push(mv);
        longer
    })
}
