//! Rust's side of `tests/package/measure_speed.py`.
//!
//! Each line of input is a node limit and some FENs. It analyses them in turn with one engine, and
//! prints the seconds and the nodes that they took.

use std::error::Error;
use std::time::Instant;

use kingmoot::{Engine, Game, Limits, Settings};

fn main() -> Result<(), Box<dyn Error>> {
    let mut engine = Engine::try_new(Settings::default())?;
    for line in std::io::stdin().lines() {
        let line = line?;
        let mut words = line.split_whitespace();
        engine.set_limits(Limits::nodes(words.next().unwrap_or_default().parse()?));
        let (start, mut nodes) = (Instant::now(), 0);
        for fen in words {
            nodes += engine.analyze(&Game::from_position(fen.parse()?)).search.nodes;
        }
        println!("{} {nodes}", start.elapsed().as_secs_f64());
    }
    Ok(())
}
