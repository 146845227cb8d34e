//! `kingmoot merge`

use std::path::PathBuf;

use anyhow::{Context, ensure};
use kingmoot_lab::matches::{self, Files, SavedMatch};
use kingmoot_lab::selfplay;

use crate::gate::{self, Out};
use crate::output;

/// Join the shards of a match or of self-play into what one run would have given
#[derive(clap::Args)]
pub struct Args {
    /// Every shard, in any order: the files of --out, or what `match --shard K/N --json` printed
    #[arg(value_name = "FILE", required = true)]
    shards: Vec<PathBuf>,
    /// The file that one run's --out would have made. Self-play needs it
    #[arg(long, value_name = "FILE", value_parser = Out::parser(&[], Some("shards")))]
    out: Option<Out>,
    /// Save a match's games in this file, replacing it
    #[arg(long, value_name = "FILE")]
    pdn: Option<Out>,
    /// Print a match's report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let is_selfplay = self.shards.iter().any(|path| gate::holds_games(path));
        if is_selfplay { self.merge_selfplay() } else { self.merge_match() }
    }

    fn merge_selfplay(&self) -> anyhow::Result<()> {
        ensure!(self.pdn.is_none() && !self.json, "--pdn and --json are only for a match's shards");
        let out = self.out.as_ref().context("shards of self-play need --out FILE")?.for_selfplay();
        let tally = selfplay::merge(&self.shards, out)?;
        output::line(format_args!("{} holds {tally}", out.display()))
    }

    fn merge_match(&self) -> anyhow::Result<()> {
        let mut parts = Vec::new();
        for path in &self.shards {
            let (input, name) = gate::open(path)?;
            parts.extend(
                SavedMatch::read(&name, input)?.into_iter().map(|part| (name.clone(), part)),
            );
        }
        let mut pdn = self.pdn.as_ref().map(Out::claim).transpose()?;
        let mut out = self.out.as_ref().map(Out::claim).transpose()?;
        let files = Files { pdn: pdn.as_deref_mut(), out: out.as_deref_mut() };
        let (report, saved) = matches::merge(&parts, files)?;
        let printed = if self.json { output::json(&report) } else { output::line(&report) };
        saved?;
        printed
    }
}
