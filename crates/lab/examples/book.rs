//! Measures an opening book.
//!
//! `cargo run --release --example book -- BOOK MEASURE`, where `BOOK` is a file or `built-in`:
//!
//! - `depth GAMES.pdn`: for how many plies those games stay in it.
//! - `choices COUNT NODES SEED`: how many first choices, drawn by lot, a longer search finds wrong.
//! - `ballots`: the ballots from the most lopsided to the least.

use std::error::Error;
use std::fs::File;

use kingmoot::pdn::Reader;
use kingmoot::{Book, Game, Network, Position, Score, Tables};
use kingmoot_openings::Ballot;
use kingmoot_search::{Budget, MAX_DEPTH, Searcher};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

/// A choice is wrong if it is this far behind the best.
const WRONG: i32 = Score::MAN * 15 / 100;
const HASH_MEGABYTES: usize = 256;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let book = Book::named(arguments.first().ok_or("name a book")?)?.ok_or("name a book")?;
    match arguments[1..] {
        ["depth", games] => depth(&book, File::open(games)?),
        ["choices", count, nodes, seed] => {
            choices(&book, count.parse()?, nodes.parse()?, seed.parse()?)
        }
        ["ballots"] => ballots(&book),
        _ => return Err("ask for depth GAMES.pdn, choices COUNT NODES SEED, or ballots".into()),
    }
    Ok(())
}

fn depth(book: &Book, games: File) {
    let stay =
        |game: &Game| game.positions()[1..].iter().take_while(|at| book.contains(at)).count();
    let mut plies: Vec<usize> =
        Reader::new(games).flatten().map(|game| stay(game.game())).collect();
    plies.sort_unstable();
    let quartiles = [1, 2, 3].map(|quarter| plies.get(plies.len() * quarter / 4).unwrap_or(&0));
    println!("{} games: the quartiles of their plies in book are {quartiles:?}", plies.len());
}

fn choices(book: &Book, count: usize, nodes: u64, seed: u64) {
    let mut positions: Vec<Position> = book.entries().into_keys().collect();
    positions.sort_by_key(Position::key);
    positions.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    positions.truncate(count);
    let drawn = positions.len();
    positions.retain(|position| position.move_count() > 1);
    let is_wrong = |position: &&Position| loss(book, **position, nodes) >= WRONG;
    let wrong = positions.iter().par_bridge().filter(is_wrong).count();
    println!("{wrong} of {drawn} are wrong. {} had only one move", drawn - positions.len());
}

/// How far the book's choice is behind the search's, when both are searched as deeply.
fn loss(book: &Book, position: Position, nodes: u64) -> i32 {
    let choice = book.entry(&position).expect("it was drawn from the book").best().mv;
    let searcher = Searcher::new(Network::embedded(), HASH_MEGABYTES, 1).expect("there is memory");
    let (mut searcher, game) =
        (searcher.with_tables(Tables::embedded()), Game::from_position(position));
    let best = searcher.search(&game, MAX_DEPTH, &mut Budget::nodes(nodes)).expect("it has a move");
    let own = match best.best == choice {
        true => Some(best),
        false => searcher.search_among(&game, &[choice], best.depth, &mut Budget::nodes(nodes)),
    };
    let own = own.expect("it has a move").score;
    println!("{position}: {choice} {own}, and the search's {} {}", best.best, best.score);
    best.score.0 - own.0
}

fn ballots(book: &Book) {
    let valued =
        |ballot: &'static Ballot| Some((book.entry(&ballot.game.position())?.best().value, ballot));
    let mut ballots: Vec<_> = Ballot::all().iter().filter_map(valued).collect();
    ballots.sort_by_key(|(value, _)| -value.abs());
    for (rank, (value, ballot)) in (1..).zip(ballots) {
        let (men, moves) = (f64::from(value) / 100.0, ballot.game.moves());
        println!(
            "{rank:>3}. {men:+.2} for White: ballot {}, {moves:?}, {:?}",
            ballot.number, ballot.deck
        );
    }
}
