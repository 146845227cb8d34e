//! Tunes the numbers in the search's `tuning.rs`, or tests some against the engine's own.
//!
//! `cargo run --release --example tune -- --seconds 0.05 --pairs 5000`
//!
//! Each line that it prints holds the arguments that go on from there.

use std::error::Error;
use std::time::Duration;

use clap::Parser;
use kingmoot::Limits;
use kingmoot_lab::statistics::Samples;
use kingmoot_lab::tune::{Board, Tune, Values};
use kingmoot_search::Tuning;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

const PAIRS_BETWEEN_LINES: u64 = 20;

/// Tune the search's numbers by pairs of games, on every core
#[derive(Parser)]
struct Args {
    /// Values to start from, such as singular_margin=12 [default: the engine's own]
    values: Vec<String>,
    /// The time for each move
    #[arg(long, default_value_t = 0.05)]
    seconds: f64,
    /// Nodes for each move, instead of time. They repeat exactly, but hide what a node costs
    #[arg(long, conflicts_with = "seconds")]
    nodes: Option<u64>,
    /// The pairs of games played so far
    #[arg(long, default_value_t = 0)]
    done: u64,
    /// The pairs to have played in the end
    #[arg(long)]
    pairs: u64,
    /// The share of a step that the values move for each game won
    #[arg(long, default_value_t = 0.02)]
    rate: f64,
    /// Change nothing, and play the values against the engine's own
    #[arg(long)]
    test: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Args { values, seconds, nodes, done, pairs, rate, test } = Args::parse();
    if pairs <= done {
        return Err("--pairs must be more than --done".into());
    }
    let values = Values::with(values.iter().map(String::as_str))?;
    let limits = nodes.map_or(Limits::time(Duration::try_from_secs_f64(seconds)?), Limits::nodes);
    if test {
        let board = || Board::new(limits.clone()).expect("there is memory");
        let sides = [values.tuning(), Tuning::default()];
        // From the far end, so that no start is one that the values were tuned on.
        let chance = |number: u64| ChaCha8Rng::seed_from_u64(!number);
        let play = |board: &mut Board, number| board.play_pair(sides, &mut chance(number));
        report(&(done..pairs).into_par_iter().map_init(board, play).collect::<Vec<_>>());
    } else {
        let tune = Tune { limits, pairs: done..pairs, rate, jobs: rayon::current_num_threads() };
        tune.run(values, |done, values| {
            if done.is_multiple_of(PAIRS_BETWEEN_LINES) || done == pairs {
                println!("--done {done} {values}");
            }
        })?;
    }
    Ok(())
}

fn report(leads: &[i32]) {
    let samples = Samples(
        [-2, -1, 0, 1, 2].map(|lead| leads.iter().filter(|&&own| own == lead).count() as u64),
    );
    let mean = 50.0 + 25.0 * f64::from(leads.iter().sum::<i32>()) / leads.len() as f64;
    let (low, high) = samples.interval();
    println!("{mean:.1}% ({:.1} to {:.1}) in {} pairs", 100.0 * low, 100.0 * high, leads.len());
}
