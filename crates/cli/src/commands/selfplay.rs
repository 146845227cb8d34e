//! `kingmoot selfplay`

use std::path::PathBuf;

use kingmoot_lab::Shard;
use kingmoot_lab::selfplay::{Selfplay, Tally};
use kingmoot_search::Network;

use crate::gate::Out;
use crate::progress::Progress;
use crate::{arguments, interrupt, output};

/// Play the search against itself, to make games to train on
///
/// Each game is saved as it ends. Run the same command again to go on after an interruption, or
/// with a larger --games to add more.
#[derive(clap::Args)]
pub struct Args {
    /// The file of games
    #[arg(long, value_name = "FILE")]
    out: Out,
    /// How many games the file should hold, or all shards together
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10_000)]
    games: u64,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Nodes for each move, on average
    #[arg(long, value_name = "N", default_value_t = 2_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// The network to play with [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
    /// Count material and use no network, to start training from nothing
    #[arg(long, conflicts_with = "net")]
    no_net: bool,
    /// The endgame tables: off, built-in, or a folder [default: the built-in ones, and any you have built]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Games played at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    jobs: Option<usize>,
    /// Play only the Kth of N parts of the games. `kingmoot merge` joins the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let network = match &self.net {
            Some(path) => Network::load(path)?,
            None if self.no_net => Network::material_only(),
            None => Network::embedded(),
        };
        let tables = arguments::tables(self.tables.as_deref())?;
        let jobs = self.jobs.unwrap_or_else(arguments::all_cores);
        let Self { games, seed, nodes, .. } = self;
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        let selfplay = Selfplay { games, seed, nodes, network, tables, jobs, shard };
        let (out, wanted) = (self.out.for_selfplay(), shard.share_of(games));
        let mut progress = Progress::new(wanted);
        let show = move |tally: Tally| progress.show(tally.games, tally);
        let tally = selfplay.run(out, &interrupt::stop_on_ctrl_c()?, show)?;
        if tally.games < wanted {
            output::note("Run the same command again to go on.");
        }
        output::line(format_args!("{} holds {tally}", out.display()))
    }
}
