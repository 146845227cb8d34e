//! The built-in lists, and finding a game in them.

use std::collections::HashSet;

use kingmoot_openings::{Ballot, Deck, name_of};
use kingmoot_rules::Game;

fn game(moves: &str) -> Game {
    let mut game = Game::new();
    moves.split(' ').for_each(|mv| game.play(mv.parse().unwrap()).unwrap());
    game
}

#[test]
fn the_deck_is_156_of_174_different_positions() {
    let count = |test: fn(&&Ballot) -> bool| Ballot::all().iter().filter(test).count();
    assert_eq!(count(|ballot| ballot.is_in_deck()), 156);
    assert_eq!(count(|ballot| ballot.deck == Deck::MailPlay), 12);
    assert_eq!(count(|ballot| ballot.is_tough), 50);
    assert!(Ballot::all().iter().map(|ballot| ballot.number).eq(1..=174));
    let positions: HashSet<_> = Ballot::all().iter().map(|ballot| ballot.game.position()).collect();
    assert_eq!(positions.len(), 174);
}

#[test]
fn another_order_of_moves_finds_the_same_opening() {
    for moves in ["10-14 22-18 12-16 24-20", "12-16 22-18 10-14"] {
        assert_eq!(Ballot::of(&game(moves)).unwrap().number, 68);
        assert_eq!(name_of(&game(moves)), Some("White Doctor"));
    }
    assert_eq!(name_of(&game("11-15 22-17 8-11 23-19 4-8")), Some("Old Fourteenth"));
}

#[test]
fn a_game_that_is_too_short_or_gives_a_man_away_has_no_ballot() {
    assert!(Ballot::of(&game("11-15 23-19")).is_none());
    assert!(Ballot::of(&game("9-14 21-17 14x21")).is_none());
}
