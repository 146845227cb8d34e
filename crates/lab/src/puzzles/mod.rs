//! Making the built-in puzzles: mining games between human-like players, and choosing a set.

mod blocks;
mod select;

use std::io;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result};
use kingmoot::{Color, Game, Level, Tables};
use kingmoot_files::{SaveClock, Target};
use kingmoot_lessons::puzzle::{Maker, Puzzle, file};
use kingmoot_players::{Forfeit, Human, Player};
use kingmoot_search::human::Model;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub use select::select;

use crate::Shard;

/// The weakest levels give pieces away before anything can be found, and the strongest seldom err.
const LEVELS: RangeInclusive<u8> = 3..=8;
/// Later moves are nearly all kings that wander.
const MOST_PLIES: usize = 76;
/// A game with such a lead holds no more puzzles.
const ROUT: i32 = 3;
/// Blocks take many games to find, so the quickest levels play them.
const BLOCK_LEVELS: RangeInclusive<u8> = 2..=3;
const BLOCK_PLIES: usize = 120;

/// Which games are mined.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    /// How many are played, by all shards.
    pub games: u64,
    /// Each game depends only on this and its number.
    pub seed: u64,
    /// This machine's part.
    pub shard: Shard,
    /// Whether it looks for blocks, and nothing else.
    pub blocks: bool,
}

/// Mines a run into a file, and returns its puzzles. If the file has the start of the same run, it
/// goes on from there.
pub fn mine(path: &Path, run: Run, tables: Tables) -> Result<Vec<Puzzle>> {
    let Run { games, seed, shard, blocks } = run;
    let kind = if blocks { "blocks, " } else { "" };
    let heading = format!("seed {seed}, shard {shard}, {kind}games mined: ");
    let (mut target, mut puzzles, mut done) = (Target::claim(path)?, Vec::new(), 0);
    if target.exists() {
        let text = io::read_to_string(target.read()?)?;
        puzzles = file::read(&text).with_context(|| path.display().to_string())?;
        let count = text.lines().find_map(|line| line.split_once(&heading)?.1.parse().ok());
        done = count.with_context(|| format!("{} is from another run", path.display()))?;
    }
    let mut save = |done: u64, puzzles: &[Puzzle]| {
        target.write(file::write(&format!("{heading}{done}"), puzzles).as_bytes())
    };
    let (mut maker, mut clock) = (Maker::new(tables), SaveClock::default());
    while done < shard.share_of(games) {
        let game = play(run, shard.piece(done))?;
        if blocks {
            puzzles.extend(blocks::mine(&mut maker, &game));
        } else {
            puzzles.extend(maker.mine(&game).into_iter().map(|(_, puzzle)| puzzle));
        }
        done += 1;
        clock.save_if_due(|| save(done, &puzzles));
    }
    save(done, &puzzles)?;
    Ok(puzzles)
}

/// A run's game of this number, between two players of one level.
fn play(run: Run, number: u64) -> Result<Game, Forfeit> {
    let (levels, plies) =
        if run.blocks { (BLOCK_LEVELS, BLOCK_PLIES) } else { (LEVELS, MOST_PLIES) };
    let mut chance = ChaCha8Rng::seed_from_u64(run.seed);
    chance.set_stream(number);
    let mut player = Human::new(Model::built_in(), Level::new(chance.random_range(levels)));
    player.new_game(Some(chance.random()))?;
    let mut game = Game::new();
    let is_rout = |game: &Game| {
        !game.position().must_capture() && game.position().lead(Color::Red).abs() >= ROUT
    };
    while game.outcome().is_none() && game.moves().len() < plies && !is_rout(&game) {
        game.push(player.choose_move(&game)?);
    }
    Ok(game)
}
