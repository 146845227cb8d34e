//! `kingmoot tables build`

use std::io::ErrorKind;
use std::time::Instant;

use anyhow::{Context, anyhow, ensure};
use kingmoot::Tables;
use kingmoot_lab::Shard;
use kingmoot_rules::counted;
use kingmoot_tables::{BuildError, Built, EMBEDDED_PIECES, Estimate, Scope};

use super::{Folder, pieces, watchers};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// The most pieces on the board
    #[arg(long, value_name = "N", value_parser = pieces())]
    pieces: u32,
    /// With seven or eight pieces, also make five against two or three
    #[arg(long)]
    lopsided: bool,
    /// Make only the Kth of N parts. All N must run at once, in one shared folder
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Say what the build would take, and stop
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    folder: Folder,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let Self { pieces, lopsided, shard, dry_run, folder } = self;
        let folder = folder
            .path()
            .context("there is no home folder: name one with --dir or KINGMOOT_TABLES")?;
        let shard = shard.unwrap_or(Shard::WHOLE);
        let scope = Scope { pieces, is_lopsided: lopsided, shard: shard.parts() };
        let estimate = Estimate::of(&folder, scope);
        let cost = match estimate.seconds {
            0 => format!("No file of up to {pieces} pieces is missing."),
            _ => format!("What is missing of {pieces} pieces takes {estimate}."),
        };
        if dry_run {
            return output::line(cost);
        }
        output::note(cost);

        let start = Instant::now();
        let built = kingmoot_tables::build(&folder, scope, &mut watchers("solving")?());
        let Built { written, kept, missing, bytes } = built.map_err(|error| match &error {
            BuildError::Write { cause, .. }
                if matches!(cause.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded) =>
            {
                let megabytes = Estimate::of(&folder, scope).disk_megabytes.max(1);
                anyhow!("{error}. Free about {megabytes} MB, and run the same command again")
            }
            _ => error.into(),
        })?;
        ensure!(
            missing == 0,
            "interrupted with {} to go. Run the same command again to go on",
            counted(missing, "file", "files")
        );
        if Tables::default_folder().as_ref() != Some(&folder) && pieces > EMBEDDED_PIECES {
            output::note("To play with them, set KINGMOOT_TABLES to that folder.");
        }
        output::line(format_args!(
            "{} holds {}the tables of up to {pieces} pieces, {:.1} MB: {} made in {:.0} s, {kept} kept.",
            folder.display(),
            if shard == Shard::WHOLE { String::new() } else { format!("part {shard} of ") },
            bytes as f64 / 1e6,
            counted(written, "file", "files"),
            start.elapsed().as_secs_f64(),
        ))
    }
}
