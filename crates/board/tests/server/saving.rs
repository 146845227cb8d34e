use kingmoot_players::mlp::Model;
use serde_json::{Value, json};

use crate::{Board, START};

fn save(board: &Board, stamp: &Value, mv: &str) -> Value {
    let entrant = json!({ "name": "You", "seat": { "kind": "person" } });
    let content = json!({
        "date": "2026.01.02", "red": entrant, "white": entrant, "coach": false, "start": START,
        "opening": 0, "moves": [{ "move": mv, "why": null }], "ending": null,
    });
    board.ask("POST api/games", json!({ "stamp": stamp, "content": content }))
}

fn route(method: &str, stamp: &Value) -> String {
    format!("{method} api/games/{}", stamp["id"].as_str().unwrap())
}

#[test]
fn a_save_over_an_old_revision_makes_a_copy() {
    let board = Board::new();
    let first = save(&board, &Value::Null, "9-13");
    let (second, rival) = (save(&board, &first, "9-14"), save(&board, &first, "10-14"));
    assert!(second["id"] == first["id"] && rival["id"] != first["id"]);
    for (stamp, mv) in [(&second, "9-14"), (&rival, "10-14")] {
        assert_eq!(board.ask(&route("GET", stamp), Value::Null)["content"]["moves"][0]["move"], mv);
    }
    board.ask(&route("DELETE", &rival), Value::Null);
    board.assert_refuses(&route("GET", &rival), Value::Null, 404, "cannot read");
}

#[test]
fn a_newer_or_damaged_file_is_named_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let board = Board::in_folder(folder.path());
    for (text, cause) in [("{\"version\": 2}", "has format version 2"), ("{\"vers", "is damaged")] {
        let stamp = save(&board, &Value::Null, "9-13");
        let path = folder.path().join(format!("games/{}.json", stamp["id"].as_str().unwrap()));
        std::fs::write(&path, text).unwrap();
        board.assert_refuses(&route("GET", &stamp), Value::Null, 422, cause);
        assert!(board.ask("GET api/games", Value::Null).to_string().contains(cause));
        assert_ne!(save(&board, &stamp, "9-14")["id"], stamp["id"]);
        assert_eq!(std::fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn stopping_the_server_saves_its_training() {
    let folder = tempfile::tempdir().unwrap();
    let board = Board::in_folder(folder.path());
    let course = json!({ "games": 100_000, "student": { "new": "Pupil" } });
    let id = board.ask("POST api/training", course.clone())["model"].clone();
    board.assert_refuses("POST api/training", course, 409, "stop it first");
    let done = board.wait_for("GET api/training", |run| run["done"] != 0)["done"].as_u64().unwrap();
    drop(board);

    let path = folder.path().join(format!("models/{}.safetensors", id.as_str().unwrap()));
    let games = Model::load(&path).unwrap().games();
    assert!(games >= done);
    let board = Board::in_folder(folder.path());
    board.ask("POST api/training", json!({ "games": 2, "student": { "saved": id } }));
    let run = board.wait_for("GET api/training", |run| run["running"] == false);
    assert_eq!(run["card"]["history"].as_array().unwrap().last().unwrap()["games"], games + 2);

    board.ask(&format!("DELETE api/models/{}", id.as_str().unwrap()), Value::Null);
    assert!(!path.exists() && board.ask("GET api/models", Value::Null) == json!([]));
}

#[test]
fn weights_that_cannot_be_written_leave_the_card_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let board = Board::in_folder(folder.path());
    let course = json!({ "games": 100_000, "student": { "new": "Pupil" } });
    let id = board.ask("POST api/training", course)["model"].clone();
    let weights = folder.path().join(format!("models/{}.safetensors", id.as_str().unwrap()));
    // A save may come in between.
    while std::fs::remove_file(&weights).and_then(|()| std::fs::create_dir(&weights)).is_err() {}
    let card = std::fs::read(weights.with_extension("json")).unwrap();
    assert!(board.ask("DELETE api/training", Value::Null)["error"].is_string());
    assert_eq!(std::fs::read(weights.with_extension("json")).unwrap(), card);
}
