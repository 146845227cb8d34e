//! The manual pages of a release archive.

use std::path::PathBuf;

use anyhow::Context;
use clap::CommandFactory;

use crate::Kingmoot;

/// Write a manual page for each command
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write them in
    folder: PathBuf,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        std::fs::create_dir_all(&self.folder)
            .and_then(|()| clap_mangen::generate_to(Kingmoot::command(), &self.folder))
            .with_context(|| format!("cannot write in {}", self.folder.display()))
    }
}
