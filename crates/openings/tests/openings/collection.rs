//! Finding a position in a file of games.

use std::io;

use kingmoot_openings::{Collection, Found, Results};
use kingmoot_pdn::{GameResult, Record, read_moves};
use kingmoot_rules::{Color, Game, Position};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

/// The collection, and the numbers of its bad games.
fn read(file: &[u8]) -> (Collection, Vec<u32>) {
    let mut bad = Vec::new();
    let collection = Collection::read(file, |number, fault| {
        bad.extend(fault.map(|_| number));
        Ok::<_, io::Error>(())
    });
    (collection.unwrap(), bad)
}

fn after(moves: &str) -> Position {
    read_moves(Position::START, moves).unwrap().position()
}

fn moves(found: &Found) -> Vec<(String, [u32; 4])> {
    let counts =
        |Results { games, red_wins, draws, white_wins }| [games, red_wins, draws, white_wins];
    found.moves().iter().map(|found| (found.mv.to_string(), counts(found.results))).collect()
}

#[test]
fn transpositions_count_and_a_bad_game_costs_only_itself() {
    let (collection, bad) = read(
        b"[Black \"M\xfcller\"] 11-15 23-19 8-11 22-17 9-13 1-0
          [Event \"torn\"] 11-15 23-19 8-11 22-17 4-9 0-1
          [Event \"c\"] 11-15 22-17 8-11 23-19 4-8 (3-8) 1/2-1/2
          [Event \"d\"] 11-15 23-19 8-11 22-17 4-8 *
          [Event \"e\"] 11-15 23-19 8-11 22-17 0-1",
    );
    let found = collection.find(after("11-15 23-19 8-11 22-17"));
    assert_eq!((collection.games(), bad, &found.games), (5, vec![2], &vec![1, 3, 4, 5]));
    assert_eq!(moves(&found), [("4-8".into(), [2, 0, 1, 0]), ("9-13".into(), [1, 1, 0, 0])]);
    assert_eq!(found.results, Results { games: 4, red_wins: 1, draws: 1, white_wins: 1 });
    assert!(collection.find(after("9-13")).games.is_empty());

    assert_eq!(collection.record(1).unwrap().tags.get("Black"), Some("Müller"));
    assert_eq!(collection.record(5).unwrap().tags.get("Event"), Some("e"));
    assert!([0, 2, 6].iter().all(|&number| collection.record(number).is_none()));
}

#[test]
fn a_game_that_repeats_a_position_counts_once_for_each_move() {
    let fen = "B:WK32:BK1";
    let file = format!("[FEN \"{fen}\"] 1-5 32-28 5-1 28-32 1-6 32-28 6-1 28-32 1-5 1/2-1/2");
    let found = read(file.as_bytes()).0.find(fen.parse().unwrap());
    assert_eq!(found.games, [1]);
    assert_eq!(moves(&found), [("1-5".into(), [1, 0, 1, 0]), ("1-6".into(), [1, 0, 1, 0])]);
}

#[test]
fn the_index_finds_what_a_look_through_every_game_finds() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let results = [GameResult::Win(Color::Red), GameResult::Win(Color::White), GameResult::Draw];
    let play = |_| {
        let mut game = Game::new();
        while game.outcome().is_none() {
            game.push(*game.position().legal_moves().choose(&mut random).unwrap());
        }
        let mut record = Record::from(game);
        record.set_result(*results.choose(&mut random).unwrap());
        record
    };
    let records: Vec<Record> = (0..200).map(play).collect();
    let file: String = records.iter().map(|record| format!("{record}\n")).collect();
    let (collection, _) = read(file.as_bytes());
    for &position in records[..10].iter().flat_map(|record| record.game().positions()) {
        let mut found = Found::new(position);
        for (number, record) in (1..).zip(&records) {
            found.add(number, record.game(), record.result());
        }
        assert!(!found.games.is_empty());
        assert_eq!(collection.find(position), found);
    }
    for (number, record) in (1..).zip(&records) {
        assert_eq!(collection.record(number).unwrap().game(), record.game());
    }
}
