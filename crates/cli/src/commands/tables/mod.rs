//! `kingmoot tables`

mod build;
mod probe;
mod verify;

use std::path::PathBuf;

use kingmoot::Tables;
use kingmoot_tables::{BUILT_PIECES, Watcher};

use crate::interrupt;
use crate::progress::Progress;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make the tables of up to N pieces, on all cores
    ///
    /// Each part is saved as it is finished, and can be used at once. Run the same command again to
    /// go on after an interruption, or to replace a damaged part.
    Build(build::Args),
    /// Check every file's checksums, then every position against its successors
    Verify(verify::Args),
    /// Look up a position and each of its moves
    Probe(probe::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Build(args) => args.run(),
            Self::Verify(args) => args.run(),
            Self::Probe(args) => args.run(),
        }
    }
}

#[derive(clap::Args)]
struct Folder {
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
    clap::value_parser!(u32)
        .range(i64::from(*BUILT_PIECES.start())..=i64::from(*BUILT_PIECES.end()))
}

/// Makes watchers that show progress, and end the work at Ctrl-C.
fn watchers(doing: &'static str) -> anyhow::Result<impl Fn() -> Box<dyn Watcher>> {
    const STEPS: u64 = 10_000;
    let stop = interrupt::stop_on_ctrl_c()?;
    Ok(move || -> Box<dyn Watcher> {
        let (stop, mut progress) = (stop.clone(), Progress::new(STEPS));
        Box::new(move |share: f64, table: &str| {
            progress.show((share * STEPS as f64) as u64, format_args!("{doing} {table}"));
            !stop.is_raised()
        })
    })
}
