use serde_json::{Value, json};

use crate::{Board, START, line};

#[test]
fn a_position_has_each_route_with_the_squares_that_it_jumps_in_order() {
    let standing = Board::new().ask("POST api/position", line("W:W31:B18,19,26,27", ""));
    let mut routes: Vec<String> = (standing["legal"].as_array().unwrap().iter())
        .map(|ply| format!("{} over {}", ply["path"], ply["captured"]))
        .collect();
    routes.sort();
    assert_eq!(routes, ["[31,22,15] over [26,18]", "[31,24,15] over [27,19]"]);
    assert_eq!(standing["start"]["squares"], ".................rr......rr...w.");
}

#[test]
fn a_repetition_ends_the_game_with_its_reason() {
    let shuffle = "1-5 32-28 5-1 28-32 ".repeat(2);
    let standing = Board::new().ask("POST api/position", line("B:WK32:BK1", &shuffle));
    let reason = "Drawn: the same position has stood three times";
    assert_eq!(standing["ending"], json!({ "result": "1/2-1/2", "reason": reason }));
}

#[test]
fn a_refused_move_names_its_rule() {
    let board = Board::new();
    for (fen, text, why) in [
        (START, "14-18", "There is no piece on 14."),
        (START, "22-18", "The man on 22 is White's, and Red is to move."),
        (START, "8-11", "Square 11 is taken, and a piece must land on an empty one."),
        (START, "11-18", "There is no White piece on 15 to jump."),
        (START, "11-19", "A man moves one square diagonally, unless it jumps."),
        ("B:W32:B15", "15-11", "A man moves only forwards; once it is crowned it may go back."),
        ("W:W15:B1", "15-19", "A man moves only forwards; once it is crowned it may go back."),
        ("B:W32:BK15", "15-4", "A king moves one square diagonally, unless it jumps."),
        ("B:W10,19:B1,6", "1-5", "Capturing is compulsory: play 6x15x24."),
        ("B:W10,19:B6", "6 15", "\"6x15\" is unfinished: the jump must go on"),
        (START, "resign", "\"resign\" is not a move such as 11-15"),
        (START, "11-33", "\"11-33\" is not a move such as 11-15"),
    ] {
        let answer = board.ask("POST api/move", json!({ "fen": fen, "text": text }));
        assert!(answer["refused"].as_str().is_some_and(|said| said.starts_with(why)), "{answer}");
    }
    for text in ["11-15", " 11 15 ", "11,15", "11–15!", "11X15", "f6-e5"] {
        let answer = board.ask("POST api/move", json!({ "fen": START, "text": text }));
        assert_eq!(answer["accepted"]["move"], "11-15", "{text}");
    }
}

#[test]
fn every_program_moves_and_says_why() {
    let board = Board::new();
    for seat in [
        json!({ "kind": "level", "level": 1 }),
        json!({ "kind": "level", "level": 8 }),
        json!({ "kind": "engine", "seconds": 0.05 }),
        json!({ "kind": "human", "level": 1 }),
        json!({ "kind": "human", "level": 10 }),
        json!({ "kind": "classic" }),
        json!({ "kind": "mlp", "depth": 2, "model": null }),
        json!({ "kind": "minimax", "depth": 1 }),
    ] {
        let reply =
            board.ask("POST api/reply", json!({ "line": line(START, "11-15"), "seat": seat }));
        let (mv, why) = (reply["ply"]["move"].as_str().unwrap(), reply["why"].as_str().unwrap());
        assert!(why.contains(mv), "{seat}: {reply}");
        board.ask("POST api/position", line(START, &format!("11-15 {mv}")));
    }
}

#[test]
fn a_draw_is_judged_for_the_side_that_is_asked() {
    let board = Board::new();
    let accepts = |fen, to| {
        board.ask("POST api/draw", json!({ "line": line(fen, ""), "to": to }))["accepted"] == true
    };
    for red_is_ahead in ["B:W29,30:B1,2,3,4,K10", "W:W29,30:B1,2,3,4,K10"] {
        assert!(accepts(red_is_ahead, "white") && !accepts(red_is_ahead, "red"));
    }
    assert!(accepts("B:WK28,K32:BK1,K5", "white"));
    assert!(!accepts(START, "white"));
}

#[test]
fn ballots_are_dealt_from_the_real_decks() {
    let board = Board::new();
    let ballots = board.ask("GET api/ballots", Value::Null);
    let ballots = ballots.as_array().unwrap();
    let deck: Vec<_> = ballots.iter().filter(|each| each["deck"] == "three-move").collect();
    let has = |moves: &Value| deck.iter().any(|each| each["moves"] == *moves);
    assert_eq!(deck.len(), 156);
    assert!(has(&line(START, "11-15 23-19 8-11")["moves"]));
    assert!(!has(&line(START, "9-14 23-19 10-15")["moves"]));
    assert_eq!(ballots.len(), 174 + 43);

    let deal = |deck| board.ask("POST api/deal", json!({ "deck": deck }));
    assert!(has(&deal("three-move")["moves"]));
    assert_eq!(deal("two-move")["moves"].as_array().unwrap().len(), 2);
    assert_eq!(board.ask("POST api/position", deal("eleven-man"))["is_eleven_man"], true);
    board.assert_refuses("POST api/deal", json!({ "deck": "tarot" }), 422, "three-move");
}
