//! A match's report for people: each game, and then the totals.

use std::fmt;

use kingmoot_rules::{Color, counted};

use super::MatchReport;
use crate::statistics::{Points, Tally};
use crate::table::table;

impl fmt::Display for MatchReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.games.is_empty() {
            writeln!(f, "{}", self.game_table())?;
        }
        let Self { red, white, seed, strength, time, .. } = self;
        let Tally { wins, draws, losses, unfinished, plies } = self.tally;
        write!(f, "{red} against {white}: {}", counted(self.games.len() as u64, "game", "games"))?;
        if let Some(openings) = &self.openings {
            write!(f, " from {openings}")?;
        }
        writeln!(f, ", {}, seed {seed}", counted(plies, "ply", "plies"))?;
        if let Some(saved) = &self.saved {
            writeln!(f, "This is shard {} of the match.", saved.shard)?;
        }
        if self.interrupted {
            writeln!(f, "Interrupted: these are the games that were finished.")?;
        }
        let [wins, draws, losses] =
            [(wins, "win", "wins"), (draws, "draw", "draws"), (losses, "loss", "losses")]
                .map(|(count, one, many)| counted(count, one, many));
        writeln!(f, "Result  {wins}, {draws}, {losses} for {red}")?;
        if unfinished > 0 {
            let games = counted(unfinished, "game", "games");
            writeln!(f, "        {games} reached the ply cap, with no result")?;
        }
        let forfeits = self.games.iter().filter(|game| game.forfeit.is_some()).count();
        if forfeits > 0 {
            writeln!(f, "        {} ended in a forfeit", counted(forfeits, "game", "games"))?;
        }
        if strength.score.is_some() {
            writeln!(f, "Score   {}", strength.score_text())?;
            writeln!(f, "Elo     {}", strength.elo)?;
            writeln!(f, "        {}", self.basis())?;
        }
        if let Some(status) = self.sprt {
            writeln!(f, "SPRT    {status}")?;
        }
        write!(f, "Time    {red} {}, {white} {}", time.red, time.white)
    }
}

impl MatchReport {
    fn game_table(&self) -> String {
        let rows = self.games.iter().map(|game| {
            let (red, white) = match game.color {
                Color::Red => (&self.red, &self.white),
                Color::White => (&self.white, &self.red),
            };
            let outcome = match game.outcome {
                Some(Points::Win) => format!("{} wins", game.color),
                Some(Points::Loss) => format!("{} wins", !game.color),
                Some(Points::Draw) => "draw".into(),
                None => "unfinished".into(),
            };
            let reason = match &game.forfeit {
                Some(cause) => format!("{}: {cause}", game.reason),
                None => game.reason.into(),
            };
            let [number, plies] = [game.number, game.plies].map(|count| count.to_string());
            [number, red.clone(), white.clone(), outcome, plies, reason]
        });
        table([">Game", "Red", "White", "Outcome", ">Plies", "Reason"], rows)
    }

    /// What the intervals rest on.
    fn basis(&self) -> String {
        let pairs = self.pentanomial.count();
        let games = counted(self.strength.samples - pairs, "game", "games");
        let samples = match (pairs, self.strength.samples - pairs) {
            (0, _) => games,
            (_, 0) => counted(pairs, "pair", "pairs"),
            _ => format!("{} and {games}", counted(pairs, "pair", "pairs")),
        };
        let repeats = match self.repeats {
            0 => String::new(),
            repeats => format!(", leaving out {}", counted(repeats, "repeat", "repeats")),
        };
        format!("95% intervals from {samples}{repeats}")
    }
}
