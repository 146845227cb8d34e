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
    assert_eq!(save(&board, &first, "9-14"), second, "the same save, sent again");
    for (stamp, mv) in [(&second, "9-14"), (&rival, "10-14")] {
        assert_eq!(board.ask(&route("GET", stamp), Value::Null)["content"]["moves"][0]["move"], mv);
    }
    board.ask(&route("DELETE", &rival), Value::Null);
    board.assert_refuses(&route("GET", &rival), Value::Null, 404, "press Share");
}

#[test]
fn a_newer_or_damaged_file_is_named_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let board = Board::in_folder(folder.path());
    for (text, cause) in [("{\"version\": 9}", "has format version 9"), ("{\"vers", "is damaged")] {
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

/// Trains to the end, and gives the last point of the chart with the model's id.
fn train(board: &Board, games: u32, student: Value) -> (Value, Value) {
    board.ask("POST api/training", json!({ "games": games, "student": student }));
    let run = board.wait_for("GET api/training", |run| run["running"] == false);
    (run["card"]["history"].as_array().unwrap().last().unwrap().clone(), run["model"].clone())
}

#[test]
fn more_training_goes_on_with_the_scores_window() {
    let board = Board::new();
    let (mut before, id) = train(&board, 9, json!({ "new": "Pupil" }));
    for games in [10.0, 11.0, 12.0] {
        let (after, _) = train(&board, 1, json!({ "saved": id }));
        let score = |point: &Value| point["score"].as_f64().unwrap();
        let gained = score(&after) * games - score(&before) * (games - 1.0);
        assert!([0.0, 0.5, 1.0].iter().any(|points| (gained - points).abs() < 1e-9), "{gained}");
        before = after;
    }
}

#[test]
fn a_network_with_cut_or_missing_weights_is_listed_with_the_reason() {
    let folder = tempfile::tempdir().unwrap();
    let board = Board::in_folder(folder.path());
    let (_, id) = train(&board, 1, json!({ "new": "Pupil" }));
    let weights = folder.path().join(format!("models/{}.safetensors", id.as_str().unwrap()));
    let listed = || board.ask("GET api/models", Value::Null)[0].take();
    assert!(listed()["error"].is_null());

    std::fs::write(&weights, &std::fs::read(&weights).unwrap()[..1000]).unwrap();
    assert!(listed()["summary"].is_null());
    assert!(listed()["error"].as_str().unwrap().starts_with("Pupil cannot play: "));
    std::fs::remove_file(&weights).unwrap();
    assert_eq!(listed()["error"], "Pupil cannot play: the network's weights have been deleted");
}

#[test]
fn a_new_server_removes_what_a_kill_left_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let stamp = save(&Board::in_folder(folder.path()), &Value::Null, "9-13");
    let games = folder.path().join("games");
    let saved = games.join(format!("{}.json", stamp["id"].as_str().unwrap()));
    std::fs::write(games.join(".0123456789ab.json.kingmoot-draft"), "{\"vers").unwrap();
    std::fs::write(games.join(".notes.json.abcdef"), "mine").unwrap();
    assert_eq!(games.read_dir().unwrap().count(), 3);

    drop(Board::in_folder(folder.path()));
    assert_eq!(games.read_dir().unwrap().count(), 2);
    assert!(saved.exists() && games.join(".notes.json.abcdef").exists());
}
