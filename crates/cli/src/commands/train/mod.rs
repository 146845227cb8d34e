//! `kingmoot train`

mod mlp;
mod net;

#[derive(clap::Subcommand)]
pub enum Command {
    Mlp(mlp::Args),
    Net(net::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Mlp(args) => args.run(),
            Self::Net(args) => args.run(),
        }
    }
}
