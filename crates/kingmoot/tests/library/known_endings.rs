//! Endings are called by their names, and a won one has a next goal.

use kingmoot::{Game, Kind, Position};
use serde_json::json;

use crate::{cited, engine, game, solved_endings};

fn name(position: Position) -> Option<String> {
    let analysis = engine(30_000).analyze(&Game::from_position(position));
    analysis.verify().unwrap();
    let mut reasons = analysis.reasons.iter().map(|&reason| analysis.witness(reason).unwrap());
    let ending = reasons.find(|witness| witness.kind() == Kind::KnownEnding)?;
    json!(ending.claim)["name"].as_str().map(String::from)
}

#[test]
fn each_ending_is_named_in_both_colours_and_not_on_a_near_miss() {
    for (expected, hit, miss) in [
        ("first_position", "W:WK19,K23:B12,K28", "B:WK19,K22:B12,K28"),
        ("second_position", "B:W12,13,K8:B3,6,K1", "B:W12,17,K8:B3,6,K1"),
        ("third_position", "B:WK15,K18:B5,K9,K13", "B:WK19,K23:B6,K9,K13"),
        ("fourth_position", "B:W30,K31,K32:BK20,21,K22,K23", "B:W29,K31,K32:BK20,21,K22,K23"),
        ("paynes_draw", "W:WK22,K26:B13,K14,K15", "B:WK22,K26:B13,K14,K15"),
        ("two_against_one", "B:WK32:BK1,K2", "B:W32:BK1,K2"),
        ("two_against_one", "B:WK28:BK14,K19", "B:W28:BK14,K19"),
        ("three_against_two", "B:WK5,K32:BK14,K15,K19", "B:WK5,K32:BK14,K15,16"),
        ("bridge", "W:W12,30,32:B1,3,23", "W:W12,29,32:B1,3,23"),
        ("the_move", "B:WK28,K32:BK19,K23", "B:WK28,K32:BK19"),
    ] {
        let [hit, miss] = [hit, miss].map(|fen| fen.parse::<Position>().unwrap());
        assert_eq!([hit, hit.flipped()].map(name), [(); 2].map(|()| Some(expected.into())));
        assert_ne!(name(miss).as_deref(), Some(expected));
    }
}

#[test]
fn a_long_win_by_the_tables_has_a_next_goal() {
    let mut player = engine(2_000);
    for solved in solved_endings().filter(|ending| ending.value == "win" && ending.plies > 30) {
        let analysis = player.analyze(&game(solved.fen, ""));
        cited(&analysis, &analysis.reasons, Kind::Goal);
    }
}
