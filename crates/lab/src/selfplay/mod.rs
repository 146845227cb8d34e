//! The search plays itself, to make games to learn from.

mod file;
mod merge;
pub(crate) mod opening;
mod play;
mod recipe;
mod record;

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use kingmoot::Tables;
use kingmoot_search::{Network, Searcher, Stop};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

pub(crate) use file::games_in;
pub use file::{FORMAT, GameReader};
pub use merge::merge;
pub use record::{GameRecord, Ply};

use crate::Shard;
use crate::parallel::in_order;
use file::GameWriter;
use play::Player;
use recipe::Recipe;

/// A megabyte of hash table is enough for a search of this many nodes.
const NODES_PER_MEGABYTE: u64 = 20_000;
const MOST_HASH_MEGABYTES: u64 = 64;
/// A network that learns from larger tables plays worse, probably because it forgets which draws
/// are hard to hold.
const MOST_TABLE_PIECES: u32 = 6;

/// What to play.
#[derive(Clone, Debug)]
pub struct Selfplay {
    /// How many games the whole run should have in the end.
    pub games: u64,
    /// Each game follows from this and its own number.
    pub seed: u64,
    /// The nodes of a move's search, on average.
    pub nodes: u64,
    /// The evaluation.
    pub network: Network,
    /// They give the scores in endings, and the result of a game that reaches them.
    pub tables: Tables,
    /// How many games are played at once. It does not change them.
    pub jobs: usize,
    /// The part of the games that this file holds.
    pub shard: Shard,
}

/// How much a file holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Display)]
#[display("{games} games, {positions} positions")]
pub struct Tally {
    /// Whole games.
    pub games: u64,
    /// Their moves.
    pub positions: u64,
}

impl Tally {
    fn add(&mut self, plies: usize) {
        self.games += 1;
        self.positions += plies as u64;
    }
}

impl Selfplay {
    /// Adds games to a file until it holds enough or `stop` is raised, and reports after each.
    /// A file that was interrupted ends up just as one that was not.
    pub fn run(&self, path: &Path, stop: &Stop, mut report: impl FnMut(Tally)) -> Result<Tally> {
        let tables = self.tables.up_to(MOST_TABLE_PIECES);
        let recipe = Recipe {
            seed: self.seed,
            nodes: self.nodes,
            network: self.network.checksum(),
            table_pieces: tables.most_pieces(),
            shard: self.shard,
            release: Recipe::this_release(),
        };
        let (mut writer, mut tally) = GameWriter::open(path, recipe)?;
        report(tally);
        let megabytes = (self.nodes / NODES_PER_MEGABYTE).clamp(1, MOST_HASH_MEGABYTES) as usize;
        let searcher =
            |_| Ok(Searcher::new(self.network.clone(), megabytes, 1)?.with_tables(tables.clone()));
        let searchers = (0..self.jobs.max(1)).map(searcher).collect::<Result<_>>()?;
        let play = |searcher: &mut Searcher, number| {
            let mut chance = ChaCha8Rng::seed_from_u64(self.seed);
            chance.set_stream(number);
            Player { searcher, chance, nodes: self.nodes }.play(number)
        };
        let places = tally.games..self.shard.share_of(self.games);
        let numbers = places.map(|place| self.shard.piece(place));
        let ended = in_order(numbers, searchers, stop, play, |record| {
            if let Err(error) = writer.append(&record) {
                return ControlFlow::Break(error);
            }
            tally.add(record.plies.len());
            report(tally);
            ControlFlow::Continue(())
        });
        ended.break_value().map_or(Ok(tally), |error| Err(error.into()))
    }
}
