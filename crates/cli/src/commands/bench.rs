//! `kingmoot bench`

use kingmoot::Tables;

use crate::{arguments, output};

/// Search fixed positions to a fixed depth, and report the nodes and the speed
#[derive(clap::Args)]
pub struct Args {
    /// Search threads. With one, the node count is the same on every machine
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = arguments::threads())]
    threads: usize,
    /// The endgame tables: off, built-in, or a folder
    #[arg(long, value_name = "DIR", default_value = "built-in")]
    tables: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let tables = Tables::named(&self.tables)?;
        let bench = kingmoot_search::bench(self.threads, tables.clone())?;
        output::unusable_tables(tables.problems());
        if self.json {
            return output::json(&bench);
        }
        let kingmoot_search::Bench { nodes, seconds, nps, simd, .. } = bench;
        output::line(format_args!("{nodes} nodes in {seconds:.3} s: {nps} nodes/s ({simd})"))
    }
}
