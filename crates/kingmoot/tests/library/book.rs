//! The book as a witness, and the look-up of an opening.

use std::collections::{BTreeSet, HashMap};

use kingmoot::opening::{Deck, Opening, Results};
use kingmoot::{Analysis, Book, Engine, Game, Kind, Level, Outlook, Point, Tier, pdn, view};
use kingmoot_openings::book::{Branch, Entry, write};

use super::{cited, engine, game, probe};

/// Red's 9-14 loses two men for one here.
const SHOT: &str = "11-15 22-18 15x22 25x18 8-11 29-25 4-8 25-22 11-16 24-20";

/// A book of one position with these values and games, and of the positions after those moves. Any
/// other move is given as a poor one.
fn book(game: &Game, nodes: u64, moves: &[(&str, i16, u32)]) -> Book {
    let (position, mut entries) = (game.position(), HashMap::new());
    let entry = |at: kingmoot::Position, judge: &dyn Fn(String) -> (i16, u32)| {
        let branch = |mv: kingmoot::Move| {
            let (value, games) = judge(mv.to_string());
            Branch { mv, value, results: Results { games, ..Results::default() } }
        };
        Entry { nodes, branches: at.legal_moves().into_iter().map(branch).collect() }
    };
    for &(mv, value, _) in moves {
        let after = position.after(mv.parse().unwrap());
        entries.insert(after, entry(after, &|_| (-value, 0)));
    }
    let given =
        |mv: String| moves.iter().find(|own| own.0 == mv).map_or((-20, 0), |own| (own.1, own.2));
    entries.insert(position, entry(position, &given));
    Book::from_bytes(write(&entries)).unwrap()
}

fn with_book(book: Book, nodes: u64) -> Engine {
    let mut settings = engine(nodes).settings().clone();
    settings.book = Some(book);
    Engine::new(settings)
}

fn verified(analysis: Analysis) -> Analysis {
    Analysis::read(analysis.to_json().as_bytes()).unwrap().verify().unwrap();
    analysis
}

#[test]
fn the_book_decides_as_a_judgement_and_saves_the_limit() {
    let start = Game::new();
    let book = book(&start, 1_000_000, &[("10-14", 5, 3), ("11-15", -25, 7)]);
    let played = verified(with_book(book.clone(), 2_000_000).choose_move(&start).unwrap().analysis);
    assert!(played.search.nodes <= 100_000);

    for analysis in [played, verified(with_book(book, 100_000).analyze(&start))] {
        assert_eq!(analysis.best.unwrap().to_string(), "10-14");
        let witness = probe(&analysis, "10-14").witness(Kind::BookChoice).unwrap();
        assert_eq!((witness.tier, witness.decisive), (Tier::Heuristic, true));
        let claim = &cited(&analysis, &analysis.reasons, Kind::BookChoice).claim;
        assert!(matches!(claim, Some(Point::Book { games: 3, total: 10, .. })));
        cited(&analysis, &probe(&analysis, "11-15").reasons, Kind::BookDoubts);
    }
}

#[test]
fn the_search_overrules_a_book_move_that_loses() {
    let game = game("", "11-15 23-19");
    let mut engine = with_book(book(&game, 1_000_000, &[("12-16", 50, 0)]), 200_000);
    let analysis = verified(engine.choose_move(&game).unwrap().analysis);
    assert_ne!(analysis.best.unwrap().to_string(), "12-16");
    assert!(probe(&analysis, "12-16").witness(Kind::Outclassed).is_some());
}

#[test]
fn a_book_that_has_seen_less_than_the_search_will_only_advises() {
    let start = Game::new();
    let mut engine = with_book(book(&start, 100, &[("9-13", 5, 0)]), 300_000);
    let analysis = verified(engine.choose_move(&start).unwrap().analysis);
    assert!(analysis.search.nodes > 100_000);
    assert_ne!(analysis.best.unwrap().to_string(), "9-13");
    assert!(probe(&analysis, "9-13").witness(Kind::BookMove).is_some());
}

#[test]
fn a_seed_varies_play_among_equal_moves_alone() {
    let start = Game::new();
    let played = |lead: i16, seeds: &[Option<u64>]| {
        let moves = [("11-15", 0), ("9-14", 0), ("10-15", 3), ("10-14", 4)];
        let moves = moves.map(|(mv, behind)| (mv, lead - behind, u32::from(mv == "11-15")));
        let mut engine = with_book(book(&start, 1_000_000, &moves), 5_000);
        let choose = |&seed| {
            engine.vary(seed);
            engine.choose_move(&start).unwrap().best.to_string()
        };
        Vec::from_iter(seeds.iter().map(choose).collect::<BTreeSet<_>>())
    };
    let seeds = Vec::from_iter((0..20).map(Some));
    for level in [3, -3] {
        assert_eq!(played(level, &seeds), ["10-15", "11-15", "9-14"]);
    }
    for lead in [4, -4] {
        assert_eq!(played(lead, &seeds), ["11-15", "9-14"]);
    }
    assert_eq!(played(3, &[None]), ["11-15"]);
}

#[test]
fn a_low_level_has_no_book() {
    let mut settings = with_book(Book::built_in(), 5_000).settings().clone();
    settings.level = Level::new(5);
    let analysis = Engine::new(settings).analyze(&Game::new());
    assert!(!analysis.to_json().contains(":book"));
}

#[test]
fn a_forged_count_of_games_fails() {
    let start = Game::new();
    let honest = with_book(book(&start, 1_000_000, &[("10-14", 5, 3)]), 5_000).analyze(&start);
    let mut forged: serde_json::Value = honest.to_json().parse().unwrap();
    let witnesses = forged["moves"][0]["witnesses"].as_array_mut().unwrap();
    witnesses.iter_mut().find(|witness| witness["claim"]["kind"] == "book").unwrap()["claim"]["games"] =
        2.into();
    assert!(Analysis::read(forged.to_string().as_bytes()).unwrap().verify().is_err());
}

#[test]
fn marks_an_only_move_and_a_trap_with_its_refutation() {
    let game = game("", SHOT);
    let book = book(&game, 1_000, &[("8-11", 0, 9), ("9-14", -120, 2), ("10-14", -35, 0)]);
    let mut opening = Opening::of(&game, Some(&book));
    assert!(!opening.moves[0].only, "the unnamed moves are only 0.2 behind");

    let book = self::book(&game, 1_000, &[("8-11", 15, 9), ("9-14", -120, 2)]);
    opening = Opening::of(&game, Some(&book));
    opening.refute_traps(&book);
    let [best, trap] = &opening.moves[..] else { panic!("{opening:?}") };
    assert!(best.only && best.advised && !best.trap && best.refutation.is_empty());
    assert!(trap.trap && !trap.advised && trap.outlook == Outlook::Losing);

    let mut end = game.clone();
    [trap.mv].iter().chain(&trap.refutation).for_each(|&mv| end.play(mv).unwrap());
    assert!(!end.position().must_capture() && trap.refutation.len() > 2);
    assert!(
        view::opening_text(&opening)
            .contains("9-14 was played in 2 games, but leaves Red losing: ")
    );
}

#[test]
fn names_and_ballots_go_by_position() {
    let [one, other] = ["9-13 22-18 12-16", "12-16 22-18 9-13"].map(|moves| game("", moves));
    let set_up = Game::from_position(one.position());
    let ballots = [one, other, set_up].map(|game| Opening::of(&game, None).ballot.unwrap());
    assert!(ballots.iter().all(|ballot| *ballot == ballots[0] && ballot.deck != Deck::Barred));
    assert_eq!(Opening::of(&game("W:W19,27,31:B5,12,17", ""), Some(&Book::built_in())).moves, []);
}

#[test]
fn a_review_names_the_book_moves_and_the_last_of_them() {
    let record: pdn::Record = "11-15 23-19 8-11 22-17 4-8".parse().unwrap();
    let book = book(&game("", "11-15 23-19 8-11"), 1_000, &[("22-17", 0, 1)]);
    let review = with_book(book, 20_000).review(record.game(), |_| {});
    assert!(review.moves.iter().all(|reviewed| reviewed.opening.is_some()));
    assert_eq!(review.moves[4].opening.as_deref(), Some("Old Fourteenth"));
    assert!(review.story(&record).unwrap().contains("The last book move was 3. 4-8."));
}

#[test]
#[ignore = "needs the public data"]
fn the_built_in_book_advises_none_of_the_masters_losing_moves() {
    let folder = std::path::PathBuf::from(std::env::var_os("KINGMOOT_PUBLIC_DATA").unwrap());
    let labels = std::fs::read_to_string(folder.join("turning_points.tsv")).unwrap();
    let (book, mut in_book) = (Book::built_in(), 0);
    for row in labels.lines().skip(1) {
        let [_, _, losing, _, fen] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let game = game(fen, "");
        let losing = game.position().parse_move(losing).unwrap();
        let moves = Opening::of(&game, Some(&book)).moves;
        assert!(!moves.iter().any(|listed| listed.advised && listed.mv == losing), "{row}");
        in_book += usize::from(!moves.is_empty());
    }
    println!("{in_book} of the positions are in the book");
    assert!(in_book > 0);
}
