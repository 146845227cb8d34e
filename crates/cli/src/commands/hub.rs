//! `kingmoot hub`

use std::io;

/// Be an engine for programs that speak the Hub protocol, such as pydraughts
///
/// It reads commands from standard input until "quit". To try it, type "pos start", then
/// "level move-time=1", then "go think".
#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        kingmoot_protocols::hub::serve(io::stdin(), io::stdout());
        Ok(())
    }
}
