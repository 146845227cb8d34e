//! `kingmoot pdn`

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use kingmoot::Position;
use kingmoot::pdn::{self, GameResult, Reader, Record, Writer};

use crate::output;

/// A large collection may repeat one habit in every game, and errors must not drown in it.
const MOST_WARNINGS: usize = 100;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Replay every game and variation in a file, and report each game that is wrong
    Check {
        /// The PDN file, or - for standard input
        file: PathBuf,
        /// Print each game's plies, last position and result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Print a file as clean PDN 3.0, leaving any game that is wrong as it is
    Format {
        /// The PDN file, or - for standard input
        file: PathBuf,
    },
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        let (Self::Check { file, .. } | Self::Format { file }) = &self;
        let mut games = Games::open(file)?;
        let mut out = BufWriter::new(io::stdout().lock());
        let done = match self {
            Self::Check { json: false, .. } => check(&mut games, &mut out),
            Self::Check { json: true, .. } => check_as_json(&mut games, &mut out),
            Self::Format { .. } => format(&mut games, &mut out),
        };
        out.flush()?;
        done.and_then(|()| games.finish())
    }
}

fn check(games: &mut Games, out: &mut impl Write) -> anyhow::Result<()> {
    let mut plies = 0;
    while let Some(game) = games.next()? {
        plies += game.map_or(0, |record| record.main_line.plies());
    }
    let (total, good) = (count(games.total, "game", "games"), games.total - games.bad);
    Ok(writeln!(out, "{total}: {good} good, with {}", count(plies, "ply", "plies"))?)
}

#[derive(serde::Serialize)]
struct Checked {
    ok: bool,
    plies: usize,
    fen: Option<Position>,
    result: Option<GameResult>,
    error: Option<String>,
    warnings: Vec<String>,
}

/// Prints each game as it is read, so that memory does not grow with the file.
fn check_as_json(games: &mut Games, out: &mut impl Write) -> anyhow::Result<()> {
    out.write_all(b"{\"games\":[")?;
    let ending = loop {
        let game = match games.next() {
            Ok(Some(game)) => game,
            ending => break ending,
        };
        let record = game.as_ref().ok();
        let checked = Checked {
            ok: game.is_ok(),
            plies: record.map_or(0, |record| record.main_line.plies()),
            fen: record.map(|record| record.game().position()),
            result: record.map(Record::result),
            error: game.as_ref().err().map(ToString::to_string),
            warnings: games.reader.warnings().iter().map(ToString::to_string).collect(),
        };
        out.write_all(if games.total == 1 { b"\n" } else { b",\n" })?;
        serde_json::to_writer(&mut *out, &checked).map_err(io::Error::from)?;
    };
    let error = ending.as_ref().err().map(|error| format!("{error:#}"));
    writeln!(out, "\n],\"error\":{}}}", serde_json::to_string(&error)?)?;
    ending.map(drop)
}

fn format(games: &mut Games, out: &mut impl Write) -> anyhow::Result<()> {
    let mut writer = Writer::new(out);
    while let Some(game) = games.next()? {
        match game {
            Ok(record) => writer.write(&record)?,
            Err(_) => writer.pass_through(&mut games.reader)?,
        }
    }
    Ok(())
}

/// A file's games, whose errors and warnings are shown as they are read.
pub struct Games {
    reader: Reader<Box<dyn Read>>,
    name: String,
    total: usize,
    bad: usize,
    warnings: usize,
}

impl Games {
    pub fn open(file: &Path) -> anyhow::Result<Self> {
        let (input, name): (Box<dyn Read>, _) = if file == "-" {
            (Box::new(io::stdin()), "standard input".into())
        } else {
            let name = file.display().to_string();
            (Box::new(File::open(file).with_context(|| format!("cannot read {name}"))?), name)
        };
        Ok(Self { reader: Reader::new(input), name, total: 0, bad: 0, warnings: 0 })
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

    /// Fails if any game was bad.
    pub fn finish(self) -> anyhow::Result<()> {
        if self.warnings > MOST_WARNINGS {
            let more = count(self.warnings - MOST_WARNINGS, "more warning", "more warnings");
            output::note(format_args!("{more} not shown: `pdn check --json` lists them all"));
        }
        match (self.bad, self.total) {
            (0, _) => Ok(()),
            (_, 1) => bail!("the game could not be read"),
            (bad, total) => bail!("{bad} of {total} games could not be read"),
        }
    }
}

fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
