//! Two players, a list of games, and the threads that play them.

mod game;
mod game_file;

use std::ops::ControlFlow;

use anyhow::Result;
use kingmoot_players::{Player, Repeatability};
use kingmoot_search::Stop;

pub use game::{Ending, Fixture, GameSummary, PlayedGame, TimeUsed, play_game};
pub(crate) use game_file::GameFile;

use crate::parallel::in_order;
use crate::spec::PlayerSpec;

/// A game this long is given up, and is neither won, drawn nor lost.
pub const DEFAULT_PLY_CAP: u32 = 2_000;

/// How many jobs to run if each keeps `threads` cores busy.
pub(crate) fn jobs_or_cores(jobs: Option<usize>, threads: usize) -> usize {
    jobs.unwrap_or(std::thread::available_parallelism().map_or(1, usize::from) / threads).max(1)
}

/// A pair of players for each game in progress. In a pair, the measured player comes first.
pub(crate) struct Arena<'a> {
    specs: [&'a PlayerSpec; 2],
    boards: Vec<[Box<dyn Player>; 2]>,
}

impl<'a> Arena<'a> {
    /// An arena with one board.
    pub fn new(specs: [&'a PlayerSpec; 2]) -> Result<Self> {
        Self { specs, boards: Vec::new() }.with_boards(1)
    }

    pub fn repeatability(&self) -> [Repeatability; 2] {
        self.boards[0].each_ref().map(|player| player.repeatability())
    }

    /// Makes room for `jobs` games at once, or by default for as many as leave no thread waiting.
    pub fn with_jobs(self, jobs: Option<usize>, games: u64) -> Result<Self> {
        let threads = self.specs[0].threads().max(self.specs[1].threads());
        self.with_boards((jobs_or_cores(jobs, threads) as u64).min(games) as usize)
    }

    fn with_boards(mut self, count: usize) -> Result<Self> {
        while self.boards.len() < count {
            self.boards.push([self.specs[0].player()?, self.specs[1].player()?]);
        }
        Ok(self)
    }

    /// Plays the games with these numbers, and hands them to `take` in order until it breaks.
    /// Once `stop` is raised, games in progress are dropped and finished ones still handed over.
    pub fn play(
        self,
        numbers: impl Iterator<Item = u64>,
        fixture: impl Fn(u64) -> Fixture + Sync,
        stop: &Stop,
        mut take: impl FnMut(PlayedGame) -> ControlFlow<()>,
    ) {
        let unwanted = Stop::new();
        let give_up = || stop.is_raised() || unwanted.is_raised();
        let play = |[first, second]: &mut [Box<dyn Player>; 2], number| {
            play_game([&mut **first, &mut **second], &fixture(number), give_up)
        };
        let _ = in_order(numbers, self.boards, stop, play, |game| {
            let flow = game.map_or(ControlFlow::Continue(()), &mut take);
            if flow.is_break() {
                unwanted.raise();
            }
            flow
        });
    }
}
