//! A fixed piece of search, for measuring speed and for noticing any change in play.

use kingmoot_rules::Game;
use kingmoot_tables::Tables;
use serde::Serialize;
use web_time::Instant;

use crate::network::instruction_set;
use crate::{Budget, HashError, Network, Searcher};

const HASH_MEGABYTES: usize = 64;
const DEPTH: u32 = 21;

/// From the opening to an ending of kings.
const POSITIONS: [&str; 8] = [
    "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12",
    "B:W17,19,21,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,9,10,11,12,15",
    "W:W18,20,21,23,25,26,27,28,30,31,32:B1,2,3,5,6,7,9,10,11,12,16",
    "B:W19,20,21,22,23,26,27,30,32:B1,3,6,7,9,10,11,12,14",
    "B:W10,13,21,24,27,28,32:B1,2,3,8,12,18,20",
    "W:W13,19,21,23,28,30:B3,5,10,12,14,K22",
    "B:WK6,18,21,28,32:B4,12,13,20,K25",
    "W:WK10,K14,20,29:B12,K23,K27,13",
];

/// The work and time of one run.
#[derive(Clone, Debug, Serialize)]
pub struct Bench {
    /// With one thread, the same on every machine.
    pub nodes: u64,
    /// The time spent searching.
    pub seconds: f64,
    /// Nodes a second.
    pub nps: u64,
    /// The instruction set in use.
    pub simd: &'static str,
    /// The threads used.
    pub threads: usize,
}

/// Searches fixed positions to a fixed depth, each with an empty hash table.
pub fn bench(threads: usize, tables: Tables) -> Result<Bench, HashError> {
    let mut searcher =
        Searcher::new(Network::embedded(), HASH_MEGABYTES, threads)?.with_tables(tables);
    let (mut budget, mut seconds) = (Budget::nodes(u64::MAX), 0.0);
    for fen in POSITIONS {
        let game = Game::from_position(fen.parse().expect("the bench positions are valid"));
        searcher.clear();
        let start = Instant::now();
        searcher.search(&game, DEPTH, &mut budget);
        seconds += start.elapsed().as_secs_f64();
    }
    let nodes = budget.spent();
    let nps = (nodes as f64 / seconds) as u64;
    Ok(Bench { nodes, seconds, nps, simd: instruction_set(), threads })
}
