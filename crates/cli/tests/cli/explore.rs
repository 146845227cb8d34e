//! `kingmoot explore`

use serde_json::{Value, json};

const FILE: &str = r#"
[Black "Ahn"] [White "Okoro"] [Event "Winter cup"] 11-15 23-19 8-11 22-17 4-8 1-0
[Event "Other"] 9-13 22-18 0-1
[Event "Transposed"] 11-15 22-17 8-11 23-19 4-8 1/2-1/2
"#;
const MOVES: &str = "11-15 23-19 8-11 22-17";

fn explore(arguments: &[&str], file: &str) -> (i32, String, String) {
    crate::common::run_with_tables("none".as_ref(), &[&["explore", "-"], arguments].concat(), file)
}

#[test]
fn a_position_is_found_by_its_moves_or_its_fen() {
    let (status, out, _) = explore(&["--moves", MOVES, "--json"], FILE);
    let found: Value = serde_json::from_str(&out).unwrap();
    let moves = json!([{"move": "4-8", "games": 2, "red_wins": 1, "draws": 1, "white_wins": 0}]);
    assert_eq!((status, &found["games"], &found["moves"]), (0, &json!([1, 3]), &moves));
    assert_eq!(explore(&[found["fen"].as_str().unwrap(), "--json"], FILE).1, out);

    let (_, text, _) = explore(&["--moves", MOVES, "--list", "1"], FILE);
    for part in ["reached in 2 of 3 games", "1  1-0      Ahn - Okoro, Winter cup", "and 1 more"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_bad_game_is_reported_and_keeps_its_number() {
    let file = format!("[Event \"Torn\"] 11-15 11-15 *{FILE}");
    let (status, out, err) = explore(&["--moves", MOVES, "--json"], &file);
    let found: Value = serde_json::from_str(&out).unwrap();
    assert_eq!((status, &found["games"], &found["bad_games"]), (0, &json!([2, 4]), &json!([1])));
    assert!(err.contains("line 1, game 1") && err.contains("1 of 4 games"), "{err}");
    for file in ["", "11-17 *"] {
        let (status, _, err) = explore(&[], file);
        assert!(status == 1 && err.contains("holds no game"), "{err}");
    }
}
