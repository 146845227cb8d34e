//! Growing a book.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use kingmoot::{Book, Network, Position, Stop, Tables, pdn};
use kingmoot_lab::Shard;
use kingmoot_lab::book::{Growth, Tally, merge};
use kingmoot_openings::Collection;

use crate::claim;

fn growth(positions: u64) -> Growth<'static> {
    Growth {
        lines: vec![pdn::read_moves(Position::START, "11-15 23-19").unwrap()],
        positions,
        nodes: 400,
        games: None,
        network: Network::embedded(),
        tables: Tables::embedded(),
        jobs: 1,
        shard: Shard::WHOLE,
    }
}

/// Goes on from the file, and stops when it reaches this many positions.
fn grow(growth: &Growth, path: &Path, enough: u64) -> (Tally, Book) {
    let (start, stop) = (Book::open(path).ok(), Stop::new());
    let show = |tally: Tally| {
        if tally.positions == enough {
            stop.raise();
        }
    };
    let tally = growth.run(start.as_ref(), &mut claim(path), &stop, show).unwrap();
    (tally, Book::open(path).unwrap())
}

#[test]
fn a_stopped_build_goes_on_to_the_same_bytes_with_any_jobs() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, parts] = ["whole", "parts"].map(|name| folder.path().join(name));
    let (tally, book) = grow(&growth(120), &whole, u64::MAX);
    assert!(tally.is_complete && tally.finished == tally.positions && book.positions() >= 120);

    assert!(!grow(&growth(120), &parts, 1).0.is_complete);
    assert_eq!(grow(&Growth { jobs: 3, ..growth(120) }, &parts, u64::MAX).0, tally);
    assert_eq!(fs::read(parts).unwrap(), fs::read(whole).unwrap());
}

#[test]
fn each_value_is_backed_up_and_each_first_choice_out_of_book_is_searched_in_full() {
    let folder = tempfile::tempdir().unwrap();
    let entries = grow(&growth(120), &folder.path().join("book"), u64::MAX).1.entries();
    let mut leaves = 0;
    for (position, entry) in &entries {
        for branch in &entry.branches {
            match entries.get(&position.after(branch.mv)) {
                Some(next) => assert_eq!(branch.value, -next.best().value),
                None if branch.value == entry.best().value => {
                    assert_eq!(entry.nodes, 400, "{position}");
                    leaves += 1;
                }
                None => {}
            }
        }
    }
    assert!(leaves > 20, "{leaves}");
}

#[test]
fn a_line_of_the_games_is_followed_and_counted() {
    let line = "11-15 23-19 9-13 22-18 15x22 25x18 10-14 18x9 5x14 27-23 8-11";
    let file = format!("{line} 1-0 {line} 1/2-1/2 {line} 1/2-1/2 11-15 23-19 8-11 0-1");
    let games = Collection::read(file.as_bytes(), |_, _| Ok::<_, std::io::Error>(())).unwrap();
    let game = pdn::read_moves(Position::START, line).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let plain = grow(&growth(360), &folder.path().join("plain"), u64::MAX).1;
    let seeded = Growth { games: Some(&games), ..growth(360) };
    let seeded = grow(&seeded, &folder.path().join("seeded"), u64::MAX).1;
    assert!(seeded.contains(&game.position()) && !plain.contains(&game.position()));

    let entry = seeded.entry(&game.positions()[2]).unwrap();
    let played = entry.branches.iter().find(|branch| branch.mv == game.moves()[2]).unwrap().results;
    assert_eq!((entry.games(), played.games, played.red_wins, played.draws), (4, 3, 1, 2));
}

#[test]
fn a_few_games_add_to_the_counts_of_a_book_and_take_none_away() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] =
        ["11-15 23-19 1-0 11-15 23-19 0-1 9-13 0-1", "11-15 22-18 1-0"].map(|file| {
            let games =
                Collection::read(file.as_bytes(), |_, _| Ok::<_, std::io::Error>(())).unwrap();
            let book = grow(
                &Growth { games: Some(&games), ..growth(4) },
                &folder.path().join("book"),
                u64::MAX,
            )
            .1;
            growth(0).lines[0].positions()[..2]
                .iter()
                .map(|at| book.entry(at).unwrap().games())
                .collect::<Vec<_>>()
        });
    assert_eq!([first, second], [[3, 2], [3, 3]]);
}

#[test]
fn shards_grow_different_lines_and_merge_into_all_of_them() {
    let folder = tempfile::tempdir().unwrap();
    let shards = ["1/2", "2/2"].map(|shard| {
        let growth = Growth { shard: shard.parse().unwrap(), ..growth(600) };
        grow(&growth, &folder.path().join(&shard[..1]), u64::MAX).1
    });
    let [first, second] =
        shards.each_ref().map(|book| HashSet::<Position>::from_iter(book.entries().into_keys()));
    let whole = Book::from_bytes(merge(&shards)).unwrap();
    assert_eq!(whole.positions(), first.union(&second).count());
    assert!(whole.positions() > 450, "{}", whole.positions());
    assert_eq!(merge(&[whole.clone(), shards[0].clone()]), merge(&[whole]));
}
