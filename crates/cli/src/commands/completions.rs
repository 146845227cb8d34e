//! `kingmoot completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Kingmoot, output};

/// Print a script that completes Kingmoot's commands in a shell
///
/// For bash, add this line to ~/.bashrc: source <(kingmoot completions bash)
#[derive(clap::Args)]
pub struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        // The generator panics if it cannot write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Kingmoot::command(), "kingmoot", &mut script);
        output::line(String::from_utf8_lossy(&script).trim_end())
    }
}
