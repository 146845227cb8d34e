//! The book's file, and the built-in book.

use std::collections::HashMap;

use kingmoot_openings::book::{Branch, Entry, write};
use kingmoot_openings::{Ballot, Book, Results};
use kingmoot_rules::Position;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Entries along random games, with gaps, so that some positions follow from no other.
fn random_entries(seed: u64) -> HashMap<Position, Entry> {
    let (mut random, mut entries) = (ChaCha8Rng::seed_from_u64(seed), HashMap::new());
    for _ in 0..5 {
        let mut position = Position::START;
        for _ in 0..80 {
            let moves = position.legal_moves();
            let Some(&next) = moves.choose(&mut random) else { break };
            let nodes = random.random_range(0..20) * 10u64.pow(random.random_range(0..9));
            let branch = |mv| {
                let [red_wins, draws, white_wins] = [0; 3].map(|_| random.random_range(0..2));
                let games = red_wins + draws + white_wins;
                let results = Results { games, red_wins, draws, white_wins };
                Branch { mv, value: random.random_range(-1000..=1000), results }
            };
            let branches = moves.into_iter().map(branch).collect();
            if random.random_bool(0.9) {
                entries.insert(position, Entry { nodes, branches });
            }
            position = position.after(next);
        }
    }
    entries
}

#[test]
fn a_file_gives_back_what_was_written() {
    for seed in 0..20 {
        let entries = random_entries(seed);
        assert_eq!(Book::from_bytes(write(&entries)).unwrap().entries(), entries);
    }
}

#[test]
fn any_cut_or_changed_byte_is_refused() {
    let file = write(&random_entries(1));
    for place in (0..40).chain((40..file.len()).step_by(37)) {
        let mut changed = file.clone();
        changed[place] ^= 1;
        assert!(Book::from_bytes(changed).is_err(), "byte {place}");
        assert!(Book::from_bytes(file[..place].into()).is_err(), "{place} bytes");
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let fault = |bytes: &[u8]| Book::from_bytes(bytes.into()).unwrap_err().to_string();
    assert!(fault(b"1. 11-15 23-19").contains("not a book"));
    assert!(fault(b"kingmoot-book\r\n\x02").contains("version 2"));
    assert!(fault(b"kingmoot-book\r\n\x01").contains("damaged"));
    assert!(Book::open("no such.kmb").unwrap_err().to_string().contains("no such.kmb"));
}

#[test]
fn the_built_in_book_is_sound_and_covers_every_ballot() {
    let file = include_bytes!("../../data/book.kmb");
    let book = Book::from_bytes(file.into()).unwrap();
    assert!(book.positions() >= 100_000 && file.len() <= 3_000_000);
    for ballot in Ballot::all() {
        let covered = ballot.game.positions().iter().all(|position| book.contains(position));
        assert!(covered, "ballot {}", ballot.number);
    }
}
