//! One module for each command.

mod analyze;
mod bench;
mod eval;
mod r#match;
mod pdn;
mod perft;
mod review;
mod selfplay;
mod train;
mod verify;

#[derive(clap::Subcommand)]
pub enum Command {
    Analyze(analyze::Args),
    Verify(verify::Args),
    Review(review::Args),
    /// Check or rewrite a file of games
    #[command(subcommand)]
    Pdn(pdn::Command),
    Match(r#match::Args),
    Eval(eval::Args),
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
            Self::Analyze(args) => args.run(),
            Self::Verify(args) => args.run(),
            Self::Review(args) => args.run(),
            Self::Pdn(command) => command.run(),
            Self::Match(args) => args.run(),
            Self::Eval(args) => args.run(),
            Self::Selfplay(args) => args.run(),
            Self::Train(command) => command.run(),
            Self::Perft(args) => args.run(),
            Self::Bench(args) => args.run(),
        }
    }
}
