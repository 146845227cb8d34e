//! `kingmoot tables`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, ensure};
use kingmoot::{Move, Position, Tables, view};
use kingmoot_rules::counted;
use kingmoot_tables::{Built, EMBEDDED_PIECES, Estimate, MOST_BUILT_PIECES, Watcher};
use serde::Serialize;

use crate::progress::Progress;
use crate::{arguments, interrupt, output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make the tables of up to N pieces, on all cores
    ///
    /// Each table is saved as it is finished. Run the same command again to go on after an
    /// interruption, or to replace a damaged table.
    Build {
        /// The most pieces on the board
        #[arg(long, value_name = "N", value_parser = pieces())]
        pieces: u32,
        #[command(flatten)]
        folder: Folder,
    },
    /// Check every file's checksums, then every position against its successors
    Verify {
        /// Check positions of up to this many pieces [default: all that there are]
        #[arg(long, value_name = "N", value_parser = pieces())]
        pieces: Option<u32>,
        #[command(flatten)]
        folder: Folder,
    },
    /// Look up a position and each of its moves
    Probe {
        /// The position, such as "B:W30:BK13,25"
        fen: String,
        /// Print JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        folder: Folder,
    },
}

#[derive(clap::Args)]
pub struct Folder {
    /// The folder of tables [default: KINGMOOT_TABLES, or else in your data folder]
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

impl Folder {
    fn path(&self) -> Option<PathBuf> {
        self.dir.clone().or_else(Tables::default_folder)
    }

    fn open(&self) -> anyhow::Result<Tables> {
        Ok(self.dir.as_ref().map_or_else(|| Ok(Tables::find()), Tables::open)?)
    }
}

fn pieces() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(2..=i64::from(MOST_BUILT_PIECES))
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Build { pieces, folder } => build(pieces, folder),
            Self::Verify { pieces, folder } => verify(pieces, &folder),
            Self::Probe { fen, json, folder } => {
                probe(&arguments::position(Some(&fen))?, &folder.open()?, json)
            }
        }
    }
}

fn build(pieces: u32, folder: Folder) -> anyhow::Result<()> {
    let folder =
        folder.path().context("there is no home folder: name one with --dir or KINGMOOT_TABLES")?;
    let Estimate { disk_megabytes, memory_megabytes, seconds } = Estimate::of(pieces);
    output::note(format_args!(
        "From nothing, {pieces} pieces take about {seconds} s, {disk_megabytes} MB of disk and {memory_megabytes} MB of memory."
    ));
    let start = Instant::now();
    let Built { written, kept, missing, bytes } =
        kingmoot_tables::build(&folder, pieces, &mut watcher("solving")?)?;
    ensure!(
        missing == 0,
        "interrupted with {} to go. Run the same command again to go on",
        counted(missing, "file", "files")
    );
    if Tables::default_folder().as_ref() != Some(&folder) && pieces > EMBEDDED_PIECES {
        output::note("To play with them, set KINGMOOT_TABLES to that folder.");
    }
    output::line(format_args!(
        "{} holds the tables of up to {pieces} pieces, {:.1} MB: {} made in {:.0} s, {kept} kept.",
        folder.display(),
        bytes as f64 / 1e6,
        counted(written, "file", "files"),
        start.elapsed().as_secs_f64(),
    ))
}

fn verify(pieces: Option<u32>, folder: &Folder) -> anyhow::Result<()> {
    let tables = &folder.open()?;
    if let Some(folder) = folder.path().filter(|_| !tables.has_files()) {
        output::note(format_args!(
            "{} holds no table, so these are the built-in ones.",
            folder.display()
        ));
    }
    let pieces = pieces.unwrap_or(tables.most_pieces().min(MOST_BUILT_PIECES));
    let counts = kingmoot_tables::audit(tables, pieces, &mut watcher("checking")?)?;
    (2..).zip(counts).try_for_each(|(pieces, count)| {
        output::line(format_args!(
            "{pieces} pieces: all {count} positions agree with their successors"
        ))
    })
}

/// Shows progress, and ends the work at Ctrl-C.
fn watcher(doing: &'static str) -> anyhow::Result<impl Watcher> {
    const STEPS: u64 = 10_000;
    let (stop, mut progress) = (interrupt::stop_on_ctrl_c()?, Progress::new(STEPS));
    Ok(move |share: f64, table: &str| {
        progress.show((share * STEPS as f64) as u64, format_args!("{doing} {table}"));
        !stop.is_raised()
    })
}

#[derive(Serialize)]
struct Probed {
    fen: Position,
    #[serde(flatten)]
    result: Known,
    moves: Vec<ProbedMove>,
}

#[derive(Serialize)]
struct ProbedMove {
    #[serde(rename = "move")]
    mv: Move,
    #[serde(flatten)]
    result: Known,
}

#[derive(Serialize)]
struct Known {
    value: &'static str,
    plies: Option<u32>,
}

impl From<Option<kingmoot::Ending>> for Known {
    fn from(ending: Option<kingmoot::Ending>) -> Self {
        let value = ending.map_or("unknown", |ending| ending.value.name());
        Self { value, plies: ending.and_then(|ending| ending.plies) }
    }
}

fn probe(position: &Position, tables: &Tables, json: bool) -> anyhow::Result<()> {
    output::unusable_tables(tables.check());
    if !json {
        return output::line(view::ending(position, tables));
    }
    let ending = tables.probe(position);
    let moves = ending.iter().flat_map(|_| tables.probe_moves(position));
    let moves = moves.map(|(mv, ending)| ProbedMove { mv, result: ending.into() }).collect();
    output::json(&Probed { fen: *position, result: ending.into(), moves })
}
