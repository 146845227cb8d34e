//! `kingmoot train`

mod mlp;
mod net;
mod trust;

#[derive(clap::Subcommand)]
pub enum Command {
    Mlp(mlp::Args),
    Net(net::Args),
    Trust(trust::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Mlp(args) => args.run(),
            Self::Net(args) => args.run(),
            Self::Trust(args) => args.run(),
        }
    }
}
