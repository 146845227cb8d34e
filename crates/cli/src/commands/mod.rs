//! One module for each command.

mod bench;
mod perft;
mod selfplay;
mod train;

#[derive(clap::Subcommand)]
pub enum Command {
    Selfplay(selfplay::Args),
    /// Train a network
    #[command(subcommand)]
    Train(train::Command),
    Perft(perft::Args),
    Bench(bench::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Selfplay(args) => args.run(),
            Self::Train(command) => command.run(),
            Self::Perft(args) => args.run(),
            Self::Bench(args) => args.run(),
        }
    }
}
