//! Makes the built-in puzzles. `docs/reference/puzzles.md` has the recipe.

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;
use kingmoot::Tables;
use kingmoot_files::Target;
use kingmoot_lab::{Shard, puzzles};
use kingmoot_lessons::puzzle::{Maker, file};

#[derive(Parser)]
enum Task {
    /// Play games and keep their puzzles. The same command goes on after a stop
    Mine {
        file: PathBuf,
        #[arg(long)]
        games: u64,
        #[arg(long, default_value_t = 1)]
        seed: u64,
        #[arg(long, value_name = "K/N", default_value = "1/1")]
        shard: Shard,
        /// Look for blocks, and nothing else
        #[arg(long)]
        blocks: bool,
    },
    /// Rate the puzzles of mined files afresh, and choose a set of them
    Select {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[arg(short)]
        n: usize,
        #[arg(long)]
        out: PathBuf,
    },
}

fn main() -> Result<(), Box<dyn Error>> {
    let count = match Task::parse() {
        Task::Mine { file, games, seed, shard, blocks } => {
            puzzles::mine(&file, puzzles::Run { games, seed, shard, blocks }, Tables::find())?.len()
        }
        Task::Select { files, n, out } => {
            let (mut maker, mut mined) = (Maker::new(Tables::embedded()), Vec::new());
            for path in files {
                let read = file::read(&std::fs::read_to_string(path)?)?;
                mined.extend(read.into_iter().map(|puzzle| maker.rated(puzzle)));
            }
            let chosen = puzzles::select(mined, n);
            let columns = "position, last move, goal, basis, solution, threat, rating";
            Target::claim(&out)?.write(file::write(columns, &chosen).as_bytes())?;
            chosen.len()
        }
    };
    println!("{count} puzzles");
    Ok(())
}
