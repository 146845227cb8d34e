//! `kingmoot pdn`

use std::io::{self, Write};
use std::path::PathBuf;

use kingmoot::Position;
use kingmoot::pdn::{GameResult, Record, Writer};
use kingmoot_rules::counted;

use crate::games::Games;
use crate::output;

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
        let mut out = output::results();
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
    let (total, good) = (counted(games.total, "game", "games"), games.total - games.bad);
    Ok(writeln!(out, "{total}: {good} good, with {}", counted(plies, "ply", "plies"))?)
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
            warnings: games.reader().warnings().iter().map(ToString::to_string).collect(),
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
            Err(_) => writer.pass_through(games.reader())?,
        }
    }
    Ok(())
}
