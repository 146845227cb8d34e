//! One game between two players.

use std::ops::AddAssign;
use std::time::Instant;

use kingmoot::pdn::GameResult;
use kingmoot_players::{Forfeit, Player};
use kingmoot_rules::{Color, Game, Outcome, Position, Termination};
use serde::{Deserialize, Serialize};

use crate::statistics::Points;

/// A game still to be played.
#[derive(Clone, Copy, Debug)]
pub struct Fixture {
    /// Its place in the match, from 1.
    pub number: u64,
    /// Where it starts.
    pub start: Position,
    /// The measured player's side.
    pub color: Color,
    /// For each player's [`Player::new_game`], the measured one first.
    pub seeds: [Option<u64>; 2],
    /// The plies after which it is given up.
    pub ply_cap: u32,
}

/// A game that has ended.
#[derive(Clone, Debug)]
pub struct PlayedGame {
    /// Its place in the match, from 1.
    pub number: u64,
    /// The measured player's side.
    pub color: Color,
    /// The moves.
    pub game: Game,
    /// How it ended.
    pub ending: Ending,
    /// Each player's thinking, the measured one first.
    pub time: [TimeUsed; 2],
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// By the rules.
    Rules(Outcome),
    /// This side failed, and loses.
    Forfeit(Color, Forfeit),
    /// It reached the ply cap, and has no result.
    PlyCap,
}

/// How long a player thought, by the wall clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, derive_more::Display)]
#[display("{seconds:.2} s ({:.3} ms a move)", 1000.0 * seconds / self.moves.max(1) as f64)]
pub struct TimeUsed {
    /// In all.
    pub seconds: f64,
    /// The moves that it was asked for.
    pub moves: u64,
}

/// What a report keeps of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GameSummary {
    /// Its place in the match, from 1.
    pub number: u64,
    /// Where it started.
    pub start: Position,
    /// The measured player's side.
    pub color: Color,
    /// The result for the measured player, or `None` at the ply cap.
    pub outcome: Option<Points>,
    /// `terminal`, `no-progress`, `threefold-repetition`, `forfeit` or `ply-cap`.
    pub reason: &'static str,
    /// Who forfeited, and why.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<String>,
    /// The moves of both players.
    pub plies: u64,
}

/// Plays a game, with the measured player first in the pair. It returns `None` if `give_up` says
/// so before a move.
pub fn play_game(
    mut players: [&mut dyn Player; 2],
    fixture: &Fixture,
    give_up: impl Fn() -> bool,
) -> Option<PlayedGame> {
    let &Fixture { number, start, color, seeds, ply_cap } = fixture;
    let (mut game, mut time) = (Game::from_position(start), [TimeUsed::default(); 2]);
    let mut failure = None;
    for ((player, seed), side) in players.iter_mut().zip(seeds).zip([color, !color]) {
        failure = failure.or(player.new_game(seed).err().map(|cause| (side, cause)));
    }
    let ending = loop {
        if let Some(outcome) = game.outcome() {
            break Ending::Rules(outcome);
        } else if give_up() {
            // Ctrl-C also reaches a player's own process, so a failure now is not its fault.
            return None;
        } else if let Some((side, cause)) = failure {
            break Ending::Forfeit(side, cause);
        } else if game.moves().len() >= ply_cap as usize {
            break Ending::PlyCap;
        }
        let side = game.position().turn();
        let (seat, asked) = (usize::from(side != color), Instant::now());
        let answer = players[seat].choose_move(&game);
        time[seat] += TimeUsed { seconds: asked.elapsed().as_secs_f64(), moves: 1 };
        let played = answer.and_then(|mv| {
            game.play(mv).map_err(|_| Forfeit(format!("played {mv}, which is not legal")))
        });
        failure = played.err().map(|cause| (side, cause));
    };
    Some(PlayedGame { number, color, game, ending, time })
}

impl PlayedGame {
    /// The result as PDN states it.
    pub fn result(&self) -> GameResult {
        match self.ending {
            Ending::Rules(outcome) => outcome.into(),
            Ending::Forfeit(side, _) => GameResult::Win(!side),
            Ending::PlyCap => GameResult::Unknown,
        }
    }

    /// The game without its moves.
    pub fn summary(&self) -> GameSummary {
        let outcome = match self.result() {
            GameResult::Win(winner) if winner == self.color => Some(Points::Win),
            GameResult::Win(_) => Some(Points::Loss),
            GameResult::Draw => Some(Points::Draw),
            GameResult::DoubleForfeit | GameResult::Unknown => None,
        };
        let (reason, forfeit) = match &self.ending {
            Ending::Rules(outcome) => match outcome.termination {
                Termination::NoProgress => ("no-progress", None),
                Termination::ThreefoldRepetition => ("threefold-repetition", None),
                _ => ("terminal", None),
            },
            Ending::Forfeit(side, cause) => ("forfeit", Some(format!("{side} {cause}"))),
            Ending::PlyCap => ("ply-cap", None),
        };
        let (start, plies) = (self.game.start(), self.game.moves().len() as u64);
        let Self { number, color, .. } = *self;
        GameSummary { number, start, color, outcome, reason, forfeit, plies }
    }
}

impl AddAssign for TimeUsed {
    fn add_assign(&mut self, other: Self) {
        self.seconds += other.seconds;
        self.moves = self.moves.saturating_add(other.moves);
    }
}
