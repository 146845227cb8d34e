//! The openings that follow from a rule, and need no list. Each set is in the order of its FENs.

use std::collections::HashSet;

use kingmoot_rules::{Bitboard, Color, Game, Position};

use crate::replay;

/// The two-move ballot leaves these out. Two lose a man, and the others were thought one-sided.
const BARRED_TWO_MOVES: [&str; 6] =
    ["9-14 21-17", "9-14 23-18", "10-14 21-17", "10-14 23-18", "11-16 23-19", "12-16 23-19"];

/// The 49 positions after one move each.
pub fn two_move() -> Vec<Position> {
    after_plies(vec![Position::START], 2)
}

/// The 216 positions after three plies.
pub fn three_move() -> Vec<Position> {
    after_plies(vec![Position::START], 3)
}

/// The 2,916 positions after each side gives up a man that is not on its home row, and moves once.
pub fn eleven_man() -> Vec<Position> {
    let [reds, whites] = [Color::Red, Color::White].map(|color| {
        let men = Position::START.side(color);
        Vec::from_iter((men - Bitboard::home_row(color)).into_iter().map(|man| men - man.into()))
    });
    let start = |red, white| Position::from_sets(Color::Red, red, white, Bitboard::EMPTY);
    let starts = reds.iter().flat_map(|&red| whites.iter().map(move |&white| start(red, white)));
    after_plies(starts.collect(), 2)
}

/// The 43 openings of the two-move ballot, in the order of their moves.
pub fn two_move_deck() -> Vec<Game> {
    let barred = BARRED_TWO_MOVES.map(replay);
    let first_moves = longer(&Game::new());
    first_moves.iter().flat_map(longer).filter(|game| !barred.contains(game)).collect()
}

/// The 2,500 positions of the 11-man ballot, in which no man leaves a home row.
pub fn eleven_man_deck() -> Vec<Position> {
    let is_home =
        |position: &Position, color| (Bitboard::home_row(color) - position.side(color)).is_empty();
    let mut deck = eleven_man();
    deck.retain(|position| is_home(position, Color::Red) && is_home(position, Color::White));
    deck
}

fn longer(game: &Game) -> Vec<Game> {
    let after = |mv| {
        let mut game = game.clone();
        game.push(mv);
        game
    };
    game.position().legal_moves().into_iter().map(after).collect()
}

fn after_plies(mut positions: Vec<Position>, plies: u32) -> Vec<Position> {
    for _ in 0..plies {
        let next = |from: Position| from.legal_moves().into_iter().map(move |mv| from.after(mv));
        let distinct: HashSet<Position> = positions.into_iter().flat_map(next).collect();
        positions = distinct.into_iter().collect();
    }
    positions.sort_by_cached_key(Position::to_string);
    positions
}
