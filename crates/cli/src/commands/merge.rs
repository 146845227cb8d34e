//! `kingmoot merge`

use std::path::PathBuf;

use anyhow::{Context, ensure};
use kingmoot_files::is_same_file;
use kingmoot_lab::matches::{self, SavedMatch};
use kingmoot_lab::{holds_games, selfplay};

use crate::{arguments, output};

/// Join the shards of a match or of self-play into what one run would have given
#[derive(clap::Args)]
pub struct Args {
    /// Every shard, in any order: the files of --out, or what `match --shard K/N --json` printed
    #[arg(value_name = "FILE", required = true)]
    shards: Vec<PathBuf>,
    /// The file that one run's --out would have made. Self-play needs it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Save a match's games in this file, replacing it
    #[arg(long, value_name = "FILE")]
    pdn: Option<PathBuf>,
    /// Print a match's report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let is_selfplay = self.shards.iter().any(|path| holds_games(path));
        if is_selfplay { self.merge_selfplay() } else { self.merge_match() }
    }

    fn merge_selfplay(&self) -> anyhow::Result<()> {
        ensure!(self.pdn.is_none() && !self.json, "--pdn and --json are only for a match's shards");
        let out = self.out.as_ref().context("shards of self-play need --out FILE")?;
        let tally = selfplay::merge(&self.shards, out)?;
        output::line(format_args!("{} holds {tally}", out.display()))
    }

    fn merge_match(&self) -> anyhow::Result<()> {
        if let Some(pdn) = &self.pdn {
            let clash = self.shards.iter().chain(&self.out).any(|path| is_same_file(path, pdn));
            ensure!(!clash, "--pdn would replace the match in {}", pdn.display());
        }
        let mut parts = Vec::new();
        for path in &self.shards {
            let (input, name) = arguments::open(path)?;
            parts.extend(
                SavedMatch::read(&name, input)?.into_iter().map(|part| (name.clone(), part)),
            );
        }
        let (report, saved) = matches::merge(&parts, self.pdn.as_deref(), self.out.as_deref())?;
        let printed = if self.json { output::json(&report) } else { output::line(&report) };
        saved?;
        printed
    }
}
