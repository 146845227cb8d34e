//! The process in which a match runs a CheckerBoard plug-in.

use std::path::PathBuf;

/// Load a CheckerBoard plug-in, and speak Hub for it
#[derive(clap::Args)]
pub struct Args {
    /// The plug-in's library
    path: PathBuf,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        kingmoot_protocols::host::serve_plugin(&self.path);
        Ok(())
    }
}
