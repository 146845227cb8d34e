//! The report of an evaluation, as data and as text.

use std::fmt;

use kingmoot_rules::counted;
use serde::Serialize;

use super::LostGame;
use crate::arena::{GameSummary, PlayedGame, TimeUsed};
use crate::spec::PlayerSpec;
use crate::statistics::{Samples, Strength, Tally};
use crate::table::table;

const VERSION: u32 = 1;

/// How a player did against each baseline.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct EvalReport {
    /// The version of these fields.
    pub version: u32,
    /// The measured player.
    pub player: String,
    /// The evaluation's seed.
    pub seed: u64,
    /// Whether it was stopped from outside before its end.
    pub interrupted: bool,
    /// One for each opponent, `random` first.
    pub matchups: Vec<Matchup>,
    /// Where each loss came from, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost_games: Option<Vec<LostGame>>,
}

/// The games against one opponent.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Matchup {
    /// Its spec.
    pub opponent: String,
    /// The measured player's results.
    #[serde(flatten)]
    pub tally: Tally,
    /// What they show. Each opening is played once, so each game is a sample.
    #[serde(flatten)]
    pub strength: Strength,
    /// The wins, draws and losses as shares of the finished games.
    pub rates: Rates,
    /// Each player's thinking.
    pub time: MatchupTime,
    /// Each game, in order.
    pub games: Vec<GameSummary>,
    #[serde(skip)]
    results: Samples,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Rates {
    pub win: Option<f64>,
    pub draw: Option<f64>,
    pub loss: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct MatchupTime {
    pub player: TimeUsed,
    pub opponent: TimeUsed,
}

impl EvalReport {
    pub(super) fn new(player: &PlayerSpec, seed: u64) -> Self {
        Self { version: VERSION, player: player.to_string(), seed, ..Self::default() }
    }
}

impl Matchup {
    pub(super) fn new(opponent: &PlayerSpec) -> Self {
        Self { opponent: opponent.to_string(), ..Self::default() }
    }

    pub(super) fn add(&mut self, game: &PlayedGame) {
        let summary = game.summary();
        self.tally.add(summary.outcome, summary.plies);
        if let Some(points) = summary.outcome {
            self.results.add_game(points);
        }
        self.strength = Strength::new(&self.tally, &self.results);
        let Tally { wins, draws, losses, .. } = self.tally;
        let [win, draw, loss] = [wins, draws, losses].map(|count| self.tally.rate(count));
        self.rates = Rates { win, draw, loss };
        self.time.player += game.time[0];
        self.time.opponent += game.time[1];
        self.games.push(summary);
    }

    fn row(&self) -> [String; 7] {
        let share = |count: u64| match self.tally.rate(count) {
            Some(rate) => format!("{count} {:>6}", format!("({:.0}%)", 100.0 * rate)),
            None => count.to_string(),
        };
        let Tally { wins, draws, losses, plies, .. } = self.tally;
        [
            self.opponent.clone(),
            share(wins),
            share(draws),
            share(losses),
            plies.to_string(),
            self.strength.score_text(),
            self.strength.elo.to_string(),
        ]
    }
}

impl fmt::Display for EvalReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { player, seed, matchups, .. } = self;
        writeln!(f, "{player} against the baselines, seed {seed}, with 95% intervals")?;
        if self.interrupted {
            writeln!(f, "Interrupted: this is what was finished.")?;
        }
        let headings = ["Opponent", ">Wins", ">Draws", ">Losses", ">Plies", "Score", "Elo"];
        writeln!(f, "\n{}", table(headings, matchups.iter().map(Matchup::row)))?;
        let [mut own, mut theirs] = [TimeUsed::default(); 2];
        for Matchup { opponent, tally, time, games, .. } in matchups {
            own += time.player;
            theirs += time.opponent;
            if tally.unfinished > 0 {
                let games = counted(tally.unfinished, "game", "games");
                writeln!(f, "{games} against {opponent} reached the ply cap, with no result.")?;
            }
            for GameSummary { number, forfeit, .. } in games {
                if let Some(cause) = forfeit {
                    writeln!(f, "Game {number} against {opponent} was forfeited: {cause}.")?;
                }
            }
        }
        write!(f, "Time: {player} {own}, its opponents {theirs}")?;
        match self.lost_games.as_deref() {
            Some([]) if !self.interrupted => write!(f, "\n\nNo game was lost."),
            lost => lost.into_iter().flatten().try_for_each(|game| write!(f, "\n\n{game}")),
        }
    }
}
