//! A match between two players.

mod report;
mod text;

use std::ops::ControlFlow;
use std::path::PathBuf;

use kingmoot_players::Repeatability;
use kingmoot_rules::{Color, Position};
use kingmoot_search::Stop;

pub use report::{MatchReport, MatchTime};

use crate::WriteError;
use crate::arena::{Arena, ArenaError, DEFAULT_PLY_CAP, Fixture, GameFile};
use crate::openings::Openings;
use crate::spec::PlayerSpec;
use crate::statistics::Sprt;
use report::Scorer;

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
    /// How many games are played at once. It does not change them. By default, one a core.
    pub jobs: Option<usize>,
    /// A test that may end the match early. It counts pairs, so it needs openings.
    pub sprt: Option<Sprt>,
    /// Where to save the games.
    pub pdn: Option<PathBuf>,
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
            pdn: None,
        }
    }

    /// The games that it plays unless it ends early.
    pub fn game_count(&self) -> u64 {
        self.games.unwrap_or(self.different_games())
    }

    /// Plays until the games are done, the test has decided or `stop` is raised.
    /// If the games could not be saved, that comes with the report and does not replace it.
    pub fn run(
        &self,
        stop: &Stop,
        mut tell: impl FnMut(Event),
    ) -> Result<(MatchReport, Result<(), WriteError>), ArenaError> {
        let (specs, games) = ([&self.red, &self.white], self.game_count());
        let mut file = self.pdn.as_deref().map(GameFile::new).transpose()?;
        let mut arena = Arena::new(specs)?;
        let repeats = arena.repeatability() == [Repeatability::Always; 2];
        if repeats && games > self.different_games() {
            tell(Event::Advice(self.advice_on_repeats()));
        }
        let openings = match &self.start {
            Start::Position(_) => Vec::new(),
            Start::Openings(openings) => openings.shuffled(self.seed),
        };
        // A stream that runs on from game to game must have them one after another.
        if !(openings.is_empty() && arena.repeatability().contains(&Repeatability::BySeed)) {
            arena = arena.with_jobs(self.jobs, games)?;
        }

        let mut scorer = Scorer::new(self, repeats.then(|| self.different_games()));
        let fixture = |number| self.fixture(number, &openings);
        arena.play(1..=games, fixture, stop, |game| {
            if let Some(file) = &mut file {
                file.add(&game, specs);
            }
            scorer.add(&game);
            tell(Event::Game(scorer.report()));
            if scorer.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        Ok((scorer.finish(games), file.map_or(Ok(()), |file| file.save())))
    }

    fn fixture(&self, number: u64, openings: &[Position]) -> Fixture {
        let seeds = [self.seed, self.seed.wrapping_add(1)];
        let (start, color, seeds) = match self.start {
            Start::Position(start) => {
                (start, Color::Red, seeds.map(|seed| (number == 1).then_some(seed)))
            }
            Start::Openings(_) => (
                openings[((number - 1) / 2 % openings.len() as u64) as usize],
                if number % 2 == 1 { Color::Red } else { Color::White },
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
