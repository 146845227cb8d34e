//! A match between two players.

mod books;
mod merge;
mod report;
mod saved;
mod terms;
mod text;

use std::ops::ControlFlow;

use anyhow::Result;
use kingmoot_files::{Target, WriteError};
use kingmoot_players::Repeatability;
use kingmoot_rules::{Color, Position};
use kingmoot_search::Stop;

pub use merge::merge;
pub use report::{MatchReport, MatchTime};
pub use saved::SavedMatch;

use crate::Shard;
use crate::arena::{Arena, DEFAULT_PLY_CAP, Fixture};
use crate::openings::Openings;
use crate::spec::PlayerSpec;
use crate::statistics::Sprt;
use books::Books;
use terms::Terms;

/// The most games in a match.
pub const MOST_GAMES: u64 = 10_000_000;

const ADVICE_ON_STREAMS: &str = "From one position, a player that draws lots goes on with one \
    stream, so every earlier game must be played too. With --openings each game stands alone.";

/// What to play.
#[derive(Clone, Debug)]
pub struct Match {
    /// The measured player, which is Red in the first game.
    pub red: PlayerSpec,
    /// Its opponent.
    pub white: PlayerSpec,
    /// Where the games start.
    pub start: Start,
    /// How many games. By default one, or every opening with both colours.
    pub games: Option<u64>,
    /// It orders the openings and seeds the players that draw lots.
    pub seed: u64,
    /// The plies after which a game is given up.
    pub ply_cap: u32,
    /// How many games are played at once. It does not change them. By default, enough to
    /// fill the cores.
    pub jobs: Option<usize>,
    /// A test that may end the match early. It counts pairs, so it needs openings.
    pub sprt: Option<Sprt>,
    /// Play only this part of the games, and report enough to [`merge`] it.
    pub shard: Option<Shard>,
}

/// The files of a match.
#[derive(Debug, Default)]
pub struct Files<'a> {
    /// Where to save the games.
    pub pdn: Option<&'a mut Target>,
    /// Where to keep the match as it goes. The games that are already there are not played again.
    pub out: Option<&'a mut Target>,
}

/// Where the games of a match start.
#[derive(Clone, Debug)]
pub enum Start {
    /// Every game here, with the same colours.
    Position(Position),
    /// Each opening twice, with the colours swapped.
    Openings(Openings),
}

/// News from a match in progress.
#[derive(Debug)]
pub enum Event<'a> {
    /// Something to know before waiting for the games.
    Advice(String),
    /// A game has been added to the report, whose `strength` is filled in only at the end.
    Game(&'a MatchReport),
}

impl Match {
    /// One game from the usual start, with seed 0.
    pub fn new(red: PlayerSpec, white: PlayerSpec) -> Self {
        Self {
            red,
            white,
            start: Start::Position(Position::START),
            games: None,
            seed: 0,
            ply_cap: DEFAULT_PLY_CAP,
            jobs: None,
            sprt: None,
            shard: None,
        }
    }

    /// The games that it plays unless it ends early.
    pub fn game_count(&self) -> u64 {
        self.terms(false).games_of(self.shard.unwrap_or(Shard::WHOLE)).count() as u64
    }

    /// Plays until the games are done, the test has decided or `stop` is raised.
    /// If the games could not be saved, that comes with the report and does not replace it.
    pub fn run(
        &self,
        files: Files,
        stop: &Stop,
        mut tell: impl FnMut(Event),
    ) -> Result<(MatchReport, Result<(), WriteError>)> {
        let mut arena = Arena::new([&self.red, &self.white])?;
        let terms = self.terms(arena.repeatability() == [Repeatability::Always; 2]);
        if terms.last_new_game.is_some_and(|last| terms.games > last) {
            tell(Event::Advice(self.advice_on_repeats()));
        }
        let mut books = Books::open(terms.clone(), self.shard, files)?;
        let wanted = books.missing();
        books.catch_up(wanted.first().copied().unwrap_or(u64::MAX));
        let Some(&last) = wanted.last().filter(|_| !books.is_decided()) else {
            return Ok(books.close());
        };
        let openings = match &self.start {
            Start::Position(_) => Vec::new(),
            Start::Openings(openings) => openings.shuffled(self.seed),
        };
        // A stream that runs on from game to game must have them all, one after another.
        let runs_on = openings.is_empty() && arena.repeatability().contains(&Repeatability::BySeed);
        if !runs_on {
            arena = arena.with_jobs(self.jobs, wanted.len() as u64)?;
        } else if last > wanted.len() as u64 {
            tell(Event::Advice(ADVICE_ON_STREAMS.into()));
        }

        let is_wanted = |number: &u64| wanted.binary_search(number).is_ok();
        let numbers = (1..=last).filter(|number| runs_on || is_wanted(number));
        let fixture = |number| self.fixture(number, terms.color_in(number), &openings);
        arena.play(numbers, fixture, stop, |game| {
            if is_wanted(&game.number) {
                books.add(&game);
                tell(Event::Game(books.report()));
            }
            if books.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        Ok(books.close())
    }

    fn terms(&self, players_repeat: bool) -> Terms {
        let (openings, starts) = match &self.start {
            Start::Position(start) => (None, std::slice::from_ref(start)),
            Start::Openings(openings) => (Some(openings.name().into()), openings.positions()),
        };
        let starts: String = starts.iter().map(|start| format!("{start}\n")).collect();
        Terms {
            red: self.red.to_string(),
            white: self.white.to_string(),
            seed: self.seed,
            openings,
            starts: crc32fast::hash(starts.as_bytes()),
            games: self.games.unwrap_or(self.different_games()),
            ply_cap: self.ply_cap,
            sprt: self.sprt,
            last_new_game: players_repeat.then(|| self.different_games()),
            players: [self.red.checksum(), self.white.checksum()],
            program: env!("CARGO_PKG_VERSION").into(),
        }
    }

    fn fixture(&self, number: u64, color: Color, openings: &[Position]) -> Fixture {
        let seeds = [self.seed, self.seed.wrapping_add(1)];
        let (start, seeds) = match self.start {
            Start::Position(start) => (start, seeds.map(|seed| (number == 1).then_some(seed))),
            Start::Openings(_) => (
                openings[((number - 1) / 2 % openings.len() as u64) as usize],
                seeds.map(|seed| Some(seed.wrapping_add(number << 32))),
            ),
        };
        Fixture { number, start, color, seeds, ply_cap: self.ply_cap }
    }

    /// The games before the starts and colours come round again.
    fn different_games(&self) -> u64 {
        match &self.start {
            Start::Position(_) => 1,
            Start::Openings(openings) => 2 * openings.positions().len() as u64,
        }
    }

    fn advice_on_repeats(&self) -> String {
        let consequence = match self.start {
            Start::Position(_) => "from one position they repeat one game. \
                Add --openings two-move for different games"
                .into(),
            Start::Openings(_) => format!(
                "after {} games they repeat the same ones. \
                 Give --openings a larger set for more different games",
                self.different_games()
            ),
        };
        format!("Both players always make the same moves, so {consequence}.")
    }
}
