//! `kingmoot train`

mod net;

#[derive(clap::Subcommand)]
pub enum Command {
    Net(net::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Net(args) => args.run(),
        }
    }
}
