//! Fits the curve that turns a review's scores into shares of a game, to the results of a PDN file.
//!
//! `cargo run --release --example fit_share -- GAMES.pdn`
//!
//! One position stands for each game, since those of a game share one result. It gets a plain
//! search, since a review's value has seen how the game ends.

use std::error::Error;
use std::fs::File;

use kingmoot::pdn::{GameResult, Reader, Record};
use kingmoot::{Engine, Game, Limits, Settings};

const NODES: u64 = 200_000;
/// The players did not choose these.
const BALLOT_PLIES: usize = 3;
const BANDS: [f64; 9] = [0.0, 0.04, 0.1, 0.2, 0.3, 0.45, 0.7, 1.0, f64::INFINITY];

/// The advantage in men of the side that is ahead, and the points that it scored.
type Sample = (f64, f64);

fn main() -> Result<(), Box<dyn Error>> {
    let file = File::open(std::env::args().nth(1).ok_or("name a PDN file")?)?;
    let mut settings = Settings::default();
    settings.limits = Limits::nodes(NODES);
    let mut engine = Engine::try_new(settings)?;
    let samples: Vec<Sample> =
        Reader::new(file).flatten().filter_map(|record| sample(&mut engine, &record)).collect();

    let share = |men: f64, scale: f64| 1.0 / (1.0 + (-men / scale).exp());
    let error = |&scale: &f64| -> f64 {
        samples.iter().map(|&(men, points)| (share(men, scale) - points).powi(2)).sum()
    };
    let scales = (5..100).map(|hundredths| f64::from(hundredths) / 100.0);
    let scale = scales.min_by(|one, other| error(one).total_cmp(&error(other))).unwrap_or(1.0);
    println!("{} positions fit a scale of {scale}", samples.len());
    for band in BANDS.windows(2) {
        let within = || samples.iter().filter(|(men, _)| (band[0]..band[1]).contains(men));
        let count = within().count();
        let scored = 100.0 * within().map(|(_, points)| points).sum::<f64>() / count as f64;
        let fitted =
            100.0 * within().map(|&(men, _)| share(men, scale)).sum::<f64>() / count as f64;
        println!("from {:.2}: {count} positions scored {scored:.0}%, fitted {fitted:.0}%", band[0]);
    }
    Ok(())
}

fn sample(engine: &mut Engine, record: &Record) -> Option<Sample> {
    let whole = record.game();
    let chosen = whole.moves().len().checked_sub(BALLOT_PLIES)? as u64;
    let ply = BALLOT_PLIES + whole.position().key().checked_rem(chosen)? as usize;
    let position = whole.positions()[ply];
    let points = match record.result() {
        _ if position.legal_moves().len() < 2 => return None,
        GameResult::Win(winner) => f64::from(winner == position.turn()),
        GameResult::Draw => 0.5,
        GameResult::DoubleForfeit | GameResult::Unknown => return None,
    };
    engine.new_game();
    let men = engine.search_move(&Game::from_position(position))?.score.men();
    Some(if men < 0.0 { (-men, 1.0 - points) } else { (men, points) })
}
