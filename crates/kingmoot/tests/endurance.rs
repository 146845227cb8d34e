//! Many games on the same two engines. It is a program of its own, so that the memory is its own.

use kingmoot::{Engine, Game, Limits, Settings, Tables};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const GAMES: u64 = 10_000;
/// By then the hash tables and the built-in endgame tables have been paged in.
const WARM_UP: u64 = 1_000;
/// A leak of a few bytes a move would pass this.
const MOST_GROWTH: usize = 2 << 20;

/// Plays a game from a random opening, and returns its plies.
fn play(engines: &mut [Engine; 2], seed: u64) -> usize {
    let (mut chance, mut game) = (ChaCha8Rng::seed_from_u64(seed), Game::new());
    let opening = chance.random_range(2..12);
    for engine in &mut *engines {
        engine.new_game();
        engine.set_limits(Limits::nodes(1 << chance.random_range(0..10)));
    }
    while game.outcome().is_none() {
        let ply = game.moves().len();
        let mv = if ply < opening {
            *game.position().legal_moves().choose(&mut chance).unwrap()
        } else {
            engines[(ply + seed as usize) % 2].choose_move(&game).unwrap().best
        };
        game.play(mv).unwrap_or_else(|error| panic!("game {seed}: {error}"));
    }
    game.moves().len()
}

#[test]
#[ignore = "slow"]
fn ten_thousand_games_bring_no_panic_no_illegal_move_and_no_growth() {
    let mut engines = [Tables::embedded(), Tables::none()].map(|tables| {
        let mut settings = Settings::default();
        settings.tables = tables;
        Engine::new(settings)
    });
    let memory = || memory_stats::memory_stats().unwrap().physical_mem;

    let mut plies: usize = (0..WARM_UP).map(|seed| play(&mut engines, seed)).sum();
    let warm = memory();
    plies += (WARM_UP..GAMES).map(|seed| play(&mut engines, seed)).sum::<usize>();
    let last = memory();
    println!("{plies} plies; {warm} bytes after {WARM_UP} games, and {last} after {GAMES}");
    assert!(last < warm + MOST_GROWTH);
}
