//! One player measured against the baselines, as dialectical-checkers measured its own.

mod losses;
mod report;

use std::ops::{ControlFlow, RangeInclusive};

use anyhow::Result;
use kingmoot_files::{Target, WriteError};
use kingmoot_openings::sets::two_move;
use kingmoot_players::Twister;
use kingmoot_rules::{Color, Position};
use kingmoot_search::Stop;

pub use losses::{LostGame, TurningPoint, turning_point};
pub use report::{EvalReport, Matchup};

use crate::arena::{Arena, DEFAULT_PLY_CAP, Fixture, GameFile};
use crate::spec::PlayerSpec;
use crate::statistics::Points;

/// The games against each opponent. Their number is even, and no opening is used twice.
pub const GAMES: RangeInclusive<usize> = 2..=48;
/// Up to this many openings are drawn from the whole list, and more from a shrinking one.
const FEW_GAMES: usize = 4;

/// What to measure.
#[derive(Clone, Debug)]
pub struct Eval {
    /// The measured player.
    pub player: PlayerSpec,
    /// The games against each opponent, held within [`GAMES`]. It is Red in the first half.
    pub games: usize,
    /// It picks the openings and seeds the random opponent.
    pub seed: u64,
    /// The minimax opponents, which follow the random one.
    pub depths: Vec<u32>,
    /// How many games are played at once. It does not change them. By default, one a core.
    pub jobs: Option<usize>,
    /// Whether to find the move that threw away each lost game.
    pub mine_losses: bool,
}

/// News from an evaluation in progress.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A game against this opponent has ended.
    Game(&'a Matchup),
    /// This many of the lost games have been searched, out of so many.
    Mined(usize, usize),
}

impl Eval {
    /// Plays until the games are done or `stop` is raised.
    /// If the games could not be saved, that comes with the report and does not replace it.
    pub fn run(
        &self,
        pdn: Option<&mut Target>,
        stop: &Stop,
        mut tell: impl FnMut(Event),
    ) -> Result<(EvalReport, Result<(), WriteError>)> {
        let games = self.games.clamp(*GAMES.start(), *GAMES.end());
        let opponents = self.opponents()?;
        let mut file = pdn.map(GameFile::new);
        let (mut report, mut lost) = (EvalReport::new(&self.player, self.seed), Vec::new());
        for (place, opponent) in opponents.iter().enumerate().take_while(|_| !stop.is_raised()) {
            let openings = pick_openings(self.seed.wrapping_add(place as u64), games);
            let fixture = |number: u64| Fixture {
                number,
                start: openings[number as usize - 1],
                color: if number as usize <= games / 2 { Color::Red } else { Color::White },
                seeds: [Some(self.seed); 2],
                ply_cap: DEFAULT_PLY_CAP,
            };
            let (specs, mut matchup) = ([&self.player, opponent], Matchup::new(opponent));
            let arena = Arena::new(specs)?.with_jobs(self.jobs, games as u64)?;
            arena.play(1..=games as u64, fixture, stop, |game| {
                if let Some(file) = &mut file {
                    file.add(&game, specs);
                }
                matchup.add(&game);
                tell(Event::Game(&matchup));
                if game.summary().outcome == Some(Points::Loss) {
                    lost.push((place, game));
                }
                ControlFlow::Continue(())
            });
            report.matchups.push(matchup);
        }
        let played: usize = report.matchups.iter().map(|matchup| matchup.games.len()).sum();
        report.interrupted = played < games * opponents.len();
        let saved = file.map_or(Ok(()), |file| file.save(!report.interrupted));
        if self.mine_losses {
            let total = lost.len();
            let lost: Vec<_> =
                lost.iter().map(|(place, game)| (&opponents[*place], game)).collect();
            let mined =
                losses::mine(&lost, self.jobs, stop, |done| tell(Event::Mined(done, total)))?;
            report.interrupted |= mined.len() < total;
            report.lost_games = Some(mined);
        }
        Ok((report, saved))
    }

    fn opponents(&self) -> Result<Vec<PlayerSpec>> {
        let minimax = self.depths.iter().map(|depth| format!("minimax:{depth}").parse());
        ["random".parse()].into_iter().chain(minimax).collect()
    }
}

/// Different two-move openings. The two ways of drawing are those of Python's `random.sample`.
pub fn pick_openings(seed: u64, count: usize) -> Vec<Position> {
    let (mut chance, mut pool, mut picked) = (Twister::new(seed), two_move(), Vec::new());
    while picked.len() < count && !pool.is_empty() {
        let index = chance.below(pool.len());
        if count > FEW_GAMES {
            picked.push(pool.swap_remove(index));
        } else if !picked.contains(&pool[index]) {
            picked.push(pool[index]);
        }
    }
    picked
}
