//! A PDN file as commands read it.

use std::io::Read;
use std::path::Path;

use anyhow::{bail, ensure};
use kingmoot::pdn::{self, Reader, Record};
use kingmoot_lessons::problem::Problem;
use kingmoot_rules::counted;

use crate::{gate, output};

/// A large collection may repeat one habit in every game, and errors must not drown in it.
const MOST_WARNINGS: usize = 100;

/// A file's games, whose errors and warnings are shown as they are read.
pub struct Games {
    reader: Reader<Box<dyn Read>>,
    pub name: String,
    pub total: usize,
    pub bad: usize,
    warnings: usize,
}

impl Games {
    pub fn open(file: &Path) -> anyhow::Result<Self> {
        let (input, name) = gate::open(file)?;
        Ok(Self::new(input, name))
    }

    pub fn new(input: Box<dyn Read>, name: String) -> Self {
        Self { reader: Reader::new(input), name, total: 0, bad: 0, warnings: 0 }
    }

    /// The next game, good or bad. It fails if the file as a whole is unreadable or empty.
    pub fn next(&mut self) -> anyhow::Result<Option<Result<Record, pdn::Error>>> {
        let name = &self.name;
        let Some(game) = self.reader.next() else {
            ensure!(self.total > 0, "{name} is empty: it holds no games");
            return Ok(None);
        };
        for warning in self.reader.warnings() {
            self.warnings += 1;
            if self.warnings <= MOST_WARNINGS {
                output::warning(format!("{name}: {warning}"));
            }
        }
        if let Err(error) = &game {
            ensure!(error.game().is_some(), "cannot read {name}: {error}");
            output::error(format!("{name}: {error}\n    {}", error.excerpt()));
            self.bad += 1;
        }
        self.total += 1;
        Ok(Some(game))
    }

    /// The next good game, as a problem.
    pub fn problem(&mut self) -> anyhow::Result<Option<Problem>> {
        while let Some(game) = self.next()? {
            if let Ok(record) = game {
                return Ok(Some(Problem::new(self.total, record)));
            }
        }
        Ok(None)
    }

    /// The next game, with nothing said of its faults. It fails if the whole file is unreadable.
    pub fn skip(&mut self) -> anyhow::Result<Option<Result<Record, pdn::Error>>> {
        match self.reader.next() {
            Some(Err(error)) if error.game().is_none() => {
                bail!("cannot read {}: {error}", self.name)
            }
            game => {
                self.total += usize::from(game.is_some());
                Ok(game)
            }
        }
    }

    pub fn reader(&mut self) -> &mut Reader<impl Read + use<>> {
        &mut self.reader
    }

    /// Fails if any game was bad.
    pub fn finish(self) -> anyhow::Result<()> {
        if self.warnings > MOST_WARNINGS {
            let more = counted(self.warnings - MOST_WARNINGS, "more warning", "more warnings");
            output::note(format_args!("{more} not shown: `pdn check --json` lists them all"));
        }
        match (self.bad, self.total) {
            (0, _) => Ok(()),
            (_, 1) => bail!("the game could not be read"),
            (bad, total) => bail!("{bad} of {total} games could not be read"),
        }
    }
}

/// For a command that can do without the bad games: it warns of them, and fails only if all are.
pub fn tolerate_bad_games(name: &str, bad: usize, total: usize) -> anyhow::Result<()> {
    ensure!(bad < total, "{name} holds no game that can be read");
    if bad > 0 {
        output::warning(format_args!(
            "{bad} of {total} games could not be read: `pdn check` lists every fault"
        ));
    }
    Ok(())
}
