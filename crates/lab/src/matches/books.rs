//! Where a match's games go: the report and the files. Games from an earlier run or from shards
//! come this way too, which is why they give the same results.

use std::collections::VecDeque;
use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::Result;
use kingmoot_files::{SaveClock, Target, WriteError};

use super::report::Scorer;
use super::saved::unusable;
use super::terms::Terms;
use super::{Files, MatchReport, SavedMatch};
use crate::Shard;
use crate::arena::{GameFile, PlayedGame};

pub(super) struct Books<'a> {
    scorer: Scorer,
    pdn: Option<GameFile<'a>>,
    saved: SavedMatch,
    /// Whether the report carries the saved games.
    is_shard: bool,
    out: Option<(&'a mut Target, SaveClock)>,
    /// An earlier run's games, which wait for their turn among the new ones.
    earlier: VecDeque<PlayedGame>,
}

impl<'a> Books<'a> {
    /// Starts from the games that `out` holds, if any.
    pub fn open(terms: Terms, shard: Option<Shard>, Files { pdn, out }: Files<'a>) -> Result<Self> {
        let mut saved = SavedMatch::new(terms, shard.unwrap_or(Shard::WHOLE));
        if let Some(target) = &out {
            saved = resumed(saved, target.name())?;
        }
        Ok(Self {
            scorer: Scorer::new(&saved.terms, saved.shard),
            pdn: pdn.map(GameFile::new),
            is_shard: shard.is_some(),
            out: out.map(|target| (target, SaveClock::default())),
            earlier: saved.games().collect(),
            saved,
        })
    }

    /// The numbers of the games still to play.
    pub fn missing(&self) -> Vec<u64> {
        let SavedMatch { terms, shard, .. } = &self.saved;
        terms.games_of(*shard).filter(|&number| !self.saved.has(number)).collect()
    }

    /// Whether an earlier run played the game of this number in another way.
    pub fn contradict(&self, game: &PlayedGame) -> bool {
        self.earlier
            .binary_search_by_key(&game.number, |earlier| earlier.number)
            .is_ok_and(|place| self.earlier[place].game != game.game)
    }

    pub fn report(&self) -> &MatchReport {
        self.scorer.report()
    }

    pub fn is_decided(&self) -> bool {
        self.scorer.is_decided()
    }

    /// Scores the earlier run's games that come before a number.
    pub fn catch_up(&mut self, number: u64) {
        while let Some(game) = self.earlier.pop_front_if(|game| game.number < number) {
            self.score(&game);
        }
    }

    /// New games come in order.
    pub fn add(&mut self, game: &PlayedGame) {
        self.catch_up(game.number);
        if !self.saved.has(game.number) {
            self.score(game);
        }
        if self.is_shard || self.out.is_some() {
            self.saved.add(game);
        }
        if let Some((target, clock)) = &mut self.out {
            clock.save_if_due(|| self.saved.write(target));
        }
    }

    fn score(&mut self, game: &PlayedGame) {
        if self.is_decided() {
            return;
        }
        if let Some(file) = &mut self.pdn {
            file.add(game, [&self.saved.terms.red, &self.saved.terms.white]);
        }
        self.scorer.add(game);
    }

    pub fn close(mut self) -> (MatchReport, Result<(), WriteError>) {
        self.catch_up(u64::MAX);
        let out = self.out.map_or(Ok(()), |(target, _)| self.saved.write(target));
        let planned = self.saved.terms.games_of(self.saved.shard).count() as u64;
        let mut report = self.scorer.finish(planned);
        let pdn = self.pdn.map_or(Ok(()), |file| file.save(!report.interrupted));
        report.saved = self.is_shard.then_some(self.saved);
        (report, out.and(pdn))
    }
}

fn resumed(fresh: SavedMatch, path: &Path) -> Result<SavedMatch> {
    let name = path.display().to_string();
    let refusal = |fault: &str| unusable(&name, fault);
    let mut saved = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(fresh),
        Err(error) => return Err(refusal(&error.to_string())),
        Ok(file) if file.metadata().is_ok_and(|file| file.len() == 0) => return Ok(fresh),
        Ok(file) => match <[_; 1]>::try_from(SavedMatch::read(&name, file)?) {
            Ok([saved]) => saved,
            Err(_) => return Err(refusal("it holds several shards: use a new file")),
        },
    };
    // A match may be made longer.
    saved.terms.games = saved.terms.games.max(fresh.terms.games);
    match saved.terms.difference(&fresh.terms).or((saved.shard != fresh.shard).then_some("--shard"))
    {
        Some(what) => Err(refusal(&format!("it was begun with another {what}: use a new file"))),
        None => {
            saved.terms = fresh.terms;
            Ok(saved)
        }
    }
}
