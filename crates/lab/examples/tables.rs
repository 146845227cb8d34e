//! Measures a folder of endgame tables, on random positions with so many pieces a side.
//!
//! `tables probes DIR 4 3` times probes. `tables wins DIR 4 3 [FEN…]` has the engine play won
//! positions out against the tables' longest defence.

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use kingmoot::{
    Color, Engine, Game, Limits, Piece, Position, Role, Settings, Setup, Square, Tables,
};
use kingmoot_tables::Verdict;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [task, folder, red, white, fens @ ..] = &arguments[..] else {
        return Err("usage: tables probes|wins DIR RED WHITE [FEN…]".into());
    };
    let (tables, positions) =
        (Tables::open(folder)?, quiet_positions([red.parse()?, white.parse()?]));
    if task == "probes" {
        probes(&tables, &positions.take(2_000).collect::<Vec<_>>());
        return Ok(());
    }
    let plies = |position: &Position| tables.conversion(position).and_then(|known| known.plies);
    let is_won = |position: &Position| tables.verdict(position) == Some(Verdict::Win);
    let mut wins: Vec<_> = positions.filter(is_won).take(2_000).collect();
    // Most random wins are easy, so the twenty that convert most slowly join the first twenty.
    wins[20..].sort_by_cached_key(|position| std::cmp::Reverse(plies(position)));
    wins.truncate(40);
    wins.extend(fens.iter().map(|fen| fen.parse()).collect::<Result<Vec<Position>, _>>()?);
    let won = wins.iter().filter(|&&start| is_converted(&tables, start)).count();
    println!("{won} of {} won", wins.len());
    Ok(())
}

fn quiet_positions([red, white]: [usize; 2]) -> impl Iterator<Item = Position> {
    let (mut random, mut squares) = (ChaCha8Rng::seed_from_u64(1), Vec::from_iter(Square::all()));
    let draw = move || {
        let mut setup = Setup::new(if random.random() { Color::Red } else { Color::White });
        squares.shuffle(&mut random);
        for (number, &square) in squares[..red + white].iter().enumerate() {
            let color = if number < red { Color::Red } else { Color::White };
            let role = if random.random() { Role::King } else { Role::Man };
            setup.place(square, Piece { color, role }).ok()?;
        }
        setup.position().ok()
    };
    std::iter::repeat_with(draw).flatten().filter(|position| !position.must_capture())
}

fn probes(tables: &Tables, positions: &[Position]) {
    let time = |name: &str, probe: &dyn Fn(&Position) -> bool| {
        let mut times: Vec<Duration> = Vec::new();
        for position in positions {
            let start = Instant::now();
            assert!(black_box(probe(position)), "no table has {position}");
            times.push(start.elapsed());
        }
        times.sort_unstable();
        let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
        println!("{name}: median {median:.1?}, 99th percentile {slow:.1?}");
    };
    time("first probe", &|position| tables.value(position).is_some());
    time("cached probe", &|position| tables.value(position).is_some());
    time("the quickest conversion", &|position| tables.prospects(position, 0).is_some());
}

fn is_converted(tables: &Tables, start: Position) -> bool {
    let mut settings = Settings::default();
    settings.tables = tables.clone();
    let (mut engine, mut game) = (Engine::new(settings), Game::from_position(start));
    engine.set_limits(Limits::time(Duration::from_millis(100)));
    while game.outcome().is_none() {
        let position = game.position();
        game.push(if position.turn() == start.turn() {
            engine.choose_move(&game).expect("the game is not over").best
        } else {
            tables.probe_moves_fully(&position)[0].0
        });
    }
    let is_won = game.outcome().is_some_and(|outcome| outcome.winner == Some(start.turn()));
    let conversion = tables.conversion(&start).and_then(|known| known.plies).unwrap_or(0);
    let result = if is_won { "won" } else { "NOT WON" };
    println!("{start}: conversion in {conversion}, {result} after {} plies", game.moves().len());
    is_won
}
