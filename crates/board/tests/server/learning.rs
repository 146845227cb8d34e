//! The routes of Learn.

use std::fs;

use serde_json::{Value, json};

use crate::{Board, read};

fn report(names: &[&str]) -> Value {
    let step = |name| json!({ "at": 1000, "kind": "step", "name": name });
    json!({ "events": names.iter().map(step).collect::<Vec<_>>(), "today": { "now": 2000, "offset": 0 } })
}

fn steps_done(board: &Board, names: &[&str]) -> (usize, Value) {
    let mut news = board.ask("POST api/learn/progress", report(names));
    (news["overview"]["steps"].as_object().unwrap().len(), news["failure"].take())
}

#[test]
fn two_servers_on_one_folder_lose_none_of_each_others_progress() {
    let folder = tempfile::tempdir().unwrap();
    let boards = [(); 2].map(|()| Board::in_folder(folder.path()));
    std::thread::scope(|scope| {
        for (number, board) in boards.iter().enumerate() {
            scope.spawn(move || {
                (0..15).for_each(|step| drop(steps_done(board, &[&format!("{number}-{step}")])))
            });
        }
    });
    assert_eq!(steps_done(&boards[0], &[]), (30, Value::Null));
}

#[test]
fn a_damaged_or_newer_file_of_progress_is_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (board, path) =
        (Board::in_folder(folder.path()), folder.path().join("learn/progress.json"));
    steps_done(&board, &["moving"]);
    let good = fs::read_to_string(&path).unwrap();
    for (text, cause) in [
        (good[..40].into(), "progress.json is damaged"),
        (good.replace("\"version\":2", "\"version\":9"), "progress.json has format version 9"),
    ] {
        fs::write(&path, &text).unwrap();
        let (done, failure) = steps_done(&board, &["kings"]);
        assert!(done == 1 && failure.as_str().unwrap().contains(cause), "{failure}");
        board.assert_refuses("POST api/learn/export", json!({}), 422, cause);
        assert_eq!(board.send("POST api/learn/import", &[], good.as_bytes()).status(), 422);
        assert!(board.ask("POST api/learn/puzzle", json!({ "seed": 1 })).is_string());
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn an_import_adds_only_what_is_new() {
    let [from, to] = [(); 2].map(|()| Board::new());
    steps_done(&from, &["moving", "kings"]);
    steps_done(&to, &["kings", "shots"]);
    let file = from.ask("POST api/learn/export", json!({}));
    let import = |text: &str| read(to.send("POST api/learn/import", &[], text.as_bytes())).1;
    assert_eq!(import(file.as_str().unwrap()), json!({ "accepted": 1 }));
    assert_eq!(import(file.as_str().unwrap()), json!({ "accepted": 0 }));
    assert_eq!(import("1. 11-15"), json!({ "refused": "is not a file of Kingmoot's progress" }));
    assert_eq!(steps_done(&to, &[]).0, 3);
}

#[test]
fn a_stray_request_for_a_lesson_names_its_cause() {
    let board = Board::new();
    let turn = |lesson: Value, moves: &[&str]| json!({ "lesson": lesson, "moves": moves, "move": "14-18" });
    let ending = json!({ "kind": "ending", "name": "two-against-one" });
    for (route, body, cause) in [
        (
            "task",
            json!({ "kind": "puzzle", "id": "nothing" }),
            "there is no puzzle called \"nothing\"",
        ),
        ("try", turn(ending.clone(), &["1-5"]), "1-5"),
        ("hints", turn(ending.clone(), &["14-18"]), "turn of the pupil's"),
        ("hints", turn(ending, &["14-18"; 2001]), "at most 2000 plies"),
        ("puzzle", json!({ "theme": "castling", "seed": 1 }), "castling"),
        ("problem", json!({ "text": "[FEN \"B:W33\"] *" }), "33"),
    ] {
        board.assert_refuses(&format!("POST api/learn/{route}"), body, 422, cause);
    }
}

#[test]
fn a_pupil_is_told_what_is_wrong_with_an_illegal_try_and_never_a_move_or_a_number() {
    let board = Board::new();
    let refusal = |fen: &str, text: &str, audience: &str| {
        let answer =
            board.ask("POST api/move", json!({ "fen": fen, "text": text, "audience": audience }));
        answer["refused"].as_str().map(String::from)
    };
    for (fen, text, cause) in [
        ("B:W14,15,17:B10", "10x17", "That square is taken"),
        ("B:W14,32:B2,10", "10x19", "no White piece there to jump"),
        ("B:W7,14:B10", "10x3", "only forwards"),
        ("B:W10,19:B1,6", "1-5", "You can jump"),
        ("B:W10,19:B6", "6x15", "You can jump again"),
        ("B:W10,19:B6", "6-15-22", "no White piece there to jump"),
        ("B:W10,19:B6", "6-15-18", "one jump after another"),
        ("B:W26,27:B22", "22x31x24", "Being crowned ends the move"),
        ("B:W15,16,23,24:B11", "11x27", "More than one jump"),
        ("B:W15:B10", "jump", "not a move"),
    ] {
        let said = refusal(fen, text, "pupil").unwrap();
        assert!(said.contains(cause) && !said.contains(char::is_numeric), "{text}: {said}");
    }
    assert!(
        refusal("B:W14,15,17:B10", "10x17", "player").unwrap().starts_with("Square 17 is taken")
    );
}

#[test]
fn a_file_of_too_many_problems_is_refused() {
    let board = Board::new();
    let send = |lines| {
        read(board.send("POST api/learn/problems", &[], "B:W9:B1\n".repeat(lines).as_bytes()))
    };
    assert_eq!(send(5_000).1.as_array().unwrap().len(), 5_000);
    assert_eq!(send(500_000), (422, json!({ "error": "a file may hold at most 5000 problems" })));
}
