//! The decks that a rule makes, and what a game's opening is called.

use kingmoot_openings::{Ballot, named, sets, tag_opening, title_of};
use kingmoot_pdn::Record;
use kingmoot_rules::Game;

fn record(text: &str) -> Record {
    text.parse().unwrap()
}

#[test]
fn the_decks_have_their_sizes() {
    let two_move = sets::two_move_deck();
    assert_eq!((two_move.len(), sets::eleven_man_deck().len()), (43, 2500));
    assert!(two_move.contains(record("11-15 23-19").game()));
    assert!(!two_move.contains(record("9-14 21-17").game()));
}

#[test]
fn a_title_has_the_name_and_the_ballot() {
    let title = |text| title_of(record(text).game());
    assert_eq!(title("12-16 22-18 10-14 24-20").unwrap(), "White Doctor, ballot 68");
    assert_eq!(title("9-14 23-19 10-15").unwrap(), "Rattlesnake, ballot 48 (barred)");
    assert_eq!(title("11-15 22-18").unwrap(), "Single Corner");
    assert_eq!(title("[FEN \"B:W19,21-23,25-27,29-32:B1-7,9-12\"] 9-13").unwrap(), "11-man ballot");
    assert_eq!((title_of(&Game::new()), title("[FEN \"B:WK32:BK1\"] 1-5")), (None, None));
}

#[test]
fn an_opening_tag_is_added_and_never_replaced() {
    for (text, tag) in [("11-15 23-18", "Cross"), ("[opening \"Mine\"] 11-15 23-18", "Mine")] {
        let mut record = record(text);
        tag_opening(&mut record);
        assert_eq!(record.tags.iter().collect::<Vec<_>>(), [("Opening", tag)]);
    }
}

#[test]
fn a_name_is_found_however_it_is_typed() {
    let ballots = |name| -> Vec<u32> {
        named(name).iter().map(|game| Ballot::of(game).unwrap().number).collect()
    };
    assert_eq!(ballots("the white  doctor"), [68]);
    assert_eq!(ballots("Frasers Inferno"), [65]);
    assert_eq!(ballots("octopus"), [86, 133]);
    assert_eq!(named("Will o’ the Wisp"), [record("11-15 23-19 9-13").game().clone()]);
    assert!(named("Sicilian").is_empty() && named("").is_empty());
}
