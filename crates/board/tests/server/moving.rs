//! All of a user's work, exported and imported.

use std::collections::BTreeMap;
use std::io::Write;
use std::time::{Duration, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::{Board, START, read};

const FIXTURE: &str = include_str!("../../../cli/tests/fixtures/work-1.json");
const KINDS: [&str; 5] = ["games", "studies", "models", "collections", "events"];

fn export(board: &Board) -> String {
    board.ask("POST api/work/export", json!({})).as_str().unwrap().into()
}

fn import(board: &Board, file: impl AsRef<[u8]>) -> Value {
    read(board.send("POST api/work/import", &[], file.as_ref())).1
}

fn added(answer: &Value) -> [u64; 5] {
    KINDS.map(|kind| answer["accepted"][kind].as_u64().unwrap_or_else(|| panic!("{answer}")))
}

/// What each file of an export holds, but for its past.
fn contents(file: &str) -> BTreeMap<String, Value> {
    let content = |entry: &Value| {
        let json = entry["text"].as_str().and_then(|text| text.parse::<Value>().ok());
        let mut content = json.and_then(|json| json.get("content").or(json.get("events")).cloned());
        // Later versions add fields, which are empty in what is older.
        if let Some(Value::Object(fields)) = &mut content {
            fields.retain(|_, value| !value.is_null() && *value != false);
        }
        (entry["path"].as_str().unwrap().into(), content.unwrap_or(entry["crc32"].clone()))
    };
    file.parse::<Value>().unwrap()["files"].as_array().unwrap().iter().map(content).collect()
}

/// The fixture with a change to its files, whose checksums are then made right.
fn altered(old: &str, new: &str) -> String {
    assert!(FIXTURE.contains(old));
    let mut work: Value = FIXTURE.replace(old, new).parse().unwrap();
    for file in work["files"].as_array_mut().unwrap() {
        if let Some(text) = file["text"].as_str() {
            file["crc32"] = crc32fast::hash(text.as_bytes()).into();
        }
    }
    work.to_string()
}

fn game(moves: &str) -> Value {
    let side = json!({ "name": "You", "seat": { "kind": "person" } });
    let moves: Vec<_> =
        moves.split_whitespace().map(|mv| json!({ "move": mv, "why": null })).collect();
    json!({
        "date": "2026.01.02", "red": side, "white": side, "coach": false, "start": START,
        "opening": 0, "moves": moves, "ending": null,
    })
}

fn save(board: &Board, stamp: &Value, moves: &str) -> Value {
    board.ask("POST api/games", json!({ "stamp": stamp, "content": game(moves) }))
}

fn plies(board: &Board) -> Vec<u64> {
    let games = board.ask("GET api/games", Value::Null);
    let mut plies: Vec<_> = games
        .as_array()
        .unwrap()
        .iter()
        .map(|game| game["summary"]["plies"].as_u64().unwrap())
        .collect();
    plies.sort();
    plies
}

#[test]
fn a_file_of_version_1_comes_in_whole_and_only_once() {
    let board = Board::new();
    let answer = import(&board, FIXTURE);
    assert_eq!(added(&answer), [2, 1, 1, 1, 2]);
    assert_eq!(answer["accepted"]["preferences"]["theme"], "dark");
    assert_eq!(contents(&export(&board)), contents(FIXTURE));
    let utf_16: Vec<u8> =
        format!("\u{feff}{FIXTURE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for again in [FIXTURE.into(), FIXTURE.replace('\n', "\r\n").into(), utf_16] {
        assert_eq!(added(&import(&board, again)), [0; 5]);
    }
}

#[test]
fn files_of_version_2_come_in_whole_and_know_those_of_version_1_as_older() {
    let later = include_str!("../../../cli/tests/fixtures/work-2.json");
    let board = Board::new();
    import(&board, FIXTURE);
    let answer = import(&board, later);
    assert_eq!((added(&answer), &answer["accepted"]["updated"]), ([0, 1, 0, 0, 0], &json!(2)));
    assert_eq!(contents(&export(&board)), contents(later));
    let answer = import(&board, FIXTURE);
    assert_eq!((added(&answer), &answer["accepted"]["older"]), ([0; 5], &json!(2)));
}

#[test]
fn a_game_goes_on_from_door_to_door_and_forks_only_when_both_play() {
    let (phone, desk) = (Board::new(), Board::new());
    let stamp = save(&phone, &Value::Null, "11-15");
    let old = export(&phone);
    import(&desk, &old);
    let on_desk = save(&desk, &stamp, "11-15 23-19");
    assert_eq!(added(&import(&desk, &old)), [0; 5]);
    import(&phone, export(&desk));
    assert_eq!(plies(&phone), [2]);

    save(&phone, &on_desk, "11-15 23-19 8-11");
    save(&desk, &on_desk, "11-15 23-19 9-13 22-18");
    assert_eq!(import(&desk, export(&phone))["accepted"]["copies"], 1);
    for _ in 0..2 {
        import(&phone, export(&desk));
        import(&desk, export(&phone));
        assert_eq!([plies(&phone), plies(&desk)], [[3, 4], [3, 4]]);
    }
}

#[test]
fn work_of_version_1_at_both_doors_is_updated_and_not_doubled() {
    let (phone, folder) = (Board::new(), tempfile::tempdir().unwrap());
    let desk = Board::in_folder(folder.path());
    import(&phone, FIXTURE);
    let mut times = Vec::new();
    for (age, file) in (1..).zip(FIXTURE.parse::<Value>().unwrap()["files"].as_array().unwrap()) {
        let (path, text) = (file["path"].as_str().unwrap(), file["text"].as_str());
        if path.starts_with("games") || path.starts_with("studies") {
            let mut stored = std::fs::File::create(folder.path().join(path)).unwrap();
            stored.write_all(text.unwrap().as_bytes()).unwrap();
            stored.set_modified(UNIX_EPOCH + Duration::from_secs(1000 - age)).unwrap();
            times.push(1000 - age);
        }
    }
    let fresh = Board::new();
    import(&fresh, export(&desk));
    let games = fresh.ask("GET api/games", Value::Null);
    assert_eq!([&games[0]["saved"], &games[1]["saved"]], [times[0], times[1]]);
    // With no times in the file, the later in it is the later saved.
    assert_eq!(phone.ask("GET api/games", Value::Null)[0]["id"], "6b7117d6ec3f");

    let mut study = phone.ask("GET api/studies/e172976f44e9", Value::Null);
    study["content"]["comments"] = json!(["On the train"]);
    phone.ask("POST api/studies", study);
    assert_eq!(import(&phone, FIXTURE)["accepted"]["older"], 1);
    let answer = import(&desk, export(&phone));
    assert_eq!((added(&answer), &answer["accepted"]["updated"]), ([0, 0, 1, 1, 2], &json!(1)));
    let study = desk.ask("GET api/studies/e172976f44e9", Value::Null);
    assert_eq!(study["content"]["comments"][0], "On the train");
}

#[test]
fn a_file_that_another_program_has_changed_replaces_nothing_and_is_not_replaced() {
    let (phone, folder) = (Board::new(), tempfile::tempdir().unwrap());
    let desk = Board::in_folder(folder.path());
    let stamp = save(&phone, &Value::Null, "11-15");
    import(&desk, export(&phone));
    let path = folder.path().join(format!("games/{}.json", stamp["id"].as_str().unwrap()));
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace("11-15", "9-13"))
        .unwrap();
    save(&phone, &stamp, "11-15 23-19");
    import(&desk, export(&phone));
    import(&phone, export(&desk));
    assert_eq!([plies(&phone), plies(&desk)], [[1, 2], [1, 2]]);
}

#[test]
fn a_game_played_on_both_sides_stays_one_while_they_agree() {
    let (phone, desk) = (Board::new(), Board::new());
    let stamp = save(&phone, &Value::Null, "11-15");
    import(&desk, export(&phone));
    let on_phone = save(&phone, &stamp, "11-15 23-19");
    let on_desk = save(&desk, &stamp, "11-15 23-19 8-11");
    assert_eq!(import(&desk, export(&phone))["accepted"]["older"], 1);
    save(&desk, &on_desk, "11-15 22-18 15x22 25x18");
    import(&phone, export(&desk));
    assert_eq!(plies(&phone), [4]);
    assert_ne!(save(&phone, &on_phone, "9-13")["id"], stamp["id"], "a tab with the earlier form");
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_read_is_an_error_and_not_empty() {
    let folder = tempfile::tempdir().unwrap();
    let (board, games) = (Board::in_folder(folder.path()), folder.path().join("games"));
    // Permissions would not stop a test that runs as root.
    std::fs::remove_dir(&games).unwrap();
    std::os::unix::fs::symlink(&games, &games).unwrap();
    board.assert_refuses("GET api/games", Value::Null, 500, "cannot read");
    board.assert_refuses("POST api/work/export", json!({}), 500, "cannot read");
    let rescue = json!({ "games": [game("9-13")], "only_unsaved": true });
    assert_eq!(contents(board.ask("POST api/work/export", rescue).as_str().unwrap()).len(), 1);
}

#[test]
fn a_game_keeps_its_own_bot_when_the_bot_comes_in_as_a_copy() {
    let board = Board::new();
    import(&board, altered("Little one", "Trained further"));
    assert_eq!(import(&board, FIXTURE)["accepted"]["models"], 1);
    let models = board.ask("GET api/models", Value::Null);
    let is_copy = |model: &&Value| model["summary"]["name"] == "Little one";
    let copy = &models.as_array().unwrap().iter().find(is_copy).unwrap()["id"];
    assert!(board.ask("GET api/games", Value::Null).to_string().contains(&copy.to_string()));
    assert_eq!(added(&import(&board, FIXTURE)), [0; 5]);
}

#[test]
fn work_that_could_not_be_saved_is_exported_too() {
    let unsaved =
        json!({ "games": [game("9-13")], "events": [{ "at": 5, "kind": "step", "name": "a" }] });
    let file = Board::new().ask("POST api/work/export", unsaved);
    assert_eq!(added(&import(&Board::new(), file.as_str().unwrap())), [1, 0, 0, 0, 1]);
}

#[test]
fn a_file_that_is_cut_foreign_or_newer_is_named_and_changes_nothing() {
    let board = Board::new();
    for (file, cause) in [
        (&FIXTURE[..FIXTURE.len() / 2], "its end is missing"),
        ("1. 11-15 23-19", "is not a file that"),
        ("", "is not a file that"),
        (&FIXTURE.replacen("\"version\":1", "\"version\":9", 1), "format version 9"),
    ] {
        let answer = import(&board, file);
        assert!(answer["refused"].as_str().is_some_and(|why| why.contains(cause)), "{answer}");
    }
    assert!(contents(&export(&board)).is_empty());
}

#[test]
fn a_bad_part_is_named_and_costs_only_itself() {
    for (file, cause) in [
        (FIXTURE.replace("Müller", "Muller"), "its checksum is wrong"),
        (altered("4-8", "4-9"), "is damaged"),
        (altered("studies/", "studies/../"), "is of no use"),
        (
            altered(
                r#"\"version\":1,\"revision\":1,\"content\":{\"tags"#,
                r#"\"version\":9,\"content\":{\"tags"#,
            ),
            "format version 9",
        ),
    ] {
        let answer = import(&Board::new(), file);
        assert_eq!(added(&answer), [2, 0, 1, 1, 2]);
        let fault = answer["accepted"]["faults"][0].as_str().unwrap();
        assert!(fault.contains("studies/") && fault.contains(cause), "{fault}");
    }
}
