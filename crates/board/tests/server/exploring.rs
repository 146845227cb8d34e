//! The explorer and its collections.

use std::fs;

use serde_json::{Value, json};

use crate::{Board, START, line, read};

const FILE: &[u8] = b"[Black \"M\xfcller\"] 11-15 23-19 8-11 22-17 4-8 1-0
[Event \"Torn\"] 11-15 11-15 *
[Event \"Transposed\"] 11-15 22-17 8-11 23-19 4-8 1/2-1/2";
const MOVES: &str = "11-15 23-19 8-11 22-17";

fn add(board: &Board, name: &str, file: &[u8]) -> (u16, Value) {
    read(board.send(&format!("POST api/collections/named/{name}"), &[], file))
}

fn search(id: &Value, skip: usize) -> Value {
    json!({ "line": line(START, MOVES), "source": { "collection": id }, "skip": skip })
}

#[test]
fn a_collection_is_kept_once_and_searched_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let name = "..%2FClub%20night.pdn";
    let (_, id) = add(&Board::in_folder(folder.path()), name, FILE);
    let board = Board::in_folder(folder.path());
    let found = board.ask("POST api/explorer", search(&id, 0));
    let results = json!({ "games": 2, "red_wins": 1, "draws": 1, "white_wins": 0 });
    assert_eq!(
        (&found["moves"][0]["move"], &found["moves"][0]["results"]),
        (&json!("4-8"), &results)
    );
    assert_eq!(found["games"][0]["heading"]["red"], "Müller");
    let later = &board.ask("POST api/explorer", search(&id, 1))["games"];
    assert_eq!(
        (&later[0]["number"], &later[0]["ply"], &later[1]),
        (&json!(3), &json!(4), &Value::Null)
    );

    let numbered = |number: u32| json!({ "collection": id, "number": number });
    assert_eq!(board.ask("POST api/explorer/game", numbered(3))["tags"][0][1], "Transposed");
    board.assert_refuses("POST api/explorer/game", numbered(2), 404, "no game 2");

    assert_eq!(add(&board, name, FILE).1, id);
    let card = &board.ask("GET api/collections", Value::Null)[0]["summary"];
    assert_eq!((&card["name"], &card["bad_games"]), (&json!("../Club night.pdn"), &json!(1)));
    assert!(card["faults"][0].as_str().unwrap().starts_with("line 2, game 2"));
    let kept = folder.path().join("collections");
    assert_eq!(fs::read(kept.join(format!("{}.pdn", id.as_str().unwrap()))).unwrap(), FILE);

    board.ask(&format!("DELETE api/collections/{}", id.as_str().unwrap()), Value::Null);
    assert_eq!(fs::read_dir(kept).unwrap().count(), 0);
    board.assert_refuses("POST api/explorer", search(&id, 0), 404, "no longer saved");
}

#[test]
fn a_collection_of_format_1_opens() {
    let folder = tempfile::tempdir().unwrap();
    let kept = folder.path().join("collections/0123456789ab");
    fs::create_dir(folder.path().join("collections")).unwrap();
    let card =
        r#"{"version":1,"revision":1,"content":{"name":"a","games":3,"bad_games":1,"faults":[]}}"#;
    fs::write(kept.with_extension("json"), card).unwrap();
    let utf16 = |bytes: fn(u16) -> [u8; 2]| FILE.iter().flat_map(|&b| bytes(b.into())).collect();
    for file in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), FILE.to_vec()] {
        fs::write(kept.with_extension("pdn"), file).unwrap();
        let board = Board::in_folder(folder.path());
        let found = board.ask("POST api/explorer", search(&json!("0123456789ab"), 0));
        assert_eq!(found["results"]["games"], 2);
    }
    assert_cut_is_named_and_mended(folder.path(), &json!("0123456789ab"));
}

fn assert_cut_is_named_and_mended(data: &std::path::Path, id: &Value) {
    let kept = data.join(format!("collections/{}.pdn", id.as_str().unwrap()));
    fs::write(kept, &FILE[..FILE.len() / 2]).unwrap();
    let board = Board::in_folder(data);
    let listed = || board.ask("GET api/collections", Value::Null);
    assert!(listed()[0]["error"].as_str().unwrap().contains("\"a\" is damaged"), "{}", listed());
    board.assert_refuses("POST api/explorer", search(id, 0), 422, "is damaged");
    assert_eq!(add(&board, "a", FILE).1, *id);
    assert_eq!((&listed()[0]["summary"]["games"], &listed()[1]), (&json!(3), &Value::Null));
}

#[test]
fn a_cut_collection_is_named_as_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let (_, id) = add(&Board::in_folder(folder.path()), "a", FILE);
    assert_cut_is_named_and_mended(folder.path(), &id);
}

#[test]
fn no_two_collections_are_listed_alike() {
    let board = Board::new();
    let (_, id) = add(&board, "a", FILE);
    assert_eq!(add(&board, "renamed", FILE).1, id);
    assert_eq!(add(&board, "a", &[FILE, b"\n9-13 *"].concat()).1, id, "the file has grown");
    add(&board, "a", b"10-14 *");
    let route = format!("POST api/collections/{}", id.as_str().unwrap());
    assert_eq!(read(board.send(&route, &[], format!("{MOVES} * 9-13 *").as_bytes())).1, id);
    let listed = board.ask("GET api/collections", Value::Null);
    let cards = listed.as_array().unwrap().iter().map(|entry| &entry["summary"]);
    let cards: Value = cards.map(|card| json!([card["name"], card["games"]])).collect();
    assert_eq!(cards, json!([["a", 2], ["a (2)", 1]]));
    assert_eq!(board.ask("POST api/explorer", search(&id, 0))["results"]["games"], 1);
}

#[test]
fn what_cannot_be_explored_is_refused_with_the_reason() {
    let board = Board::new();
    for file in [&b""[..], b"11-17 *", b"%PDF-1.7\n\0\0"] {
        let (status, answer) = add(&board, "a.pdn", file);
        assert!(
            status == 422 && answer["error"].as_str().unwrap().contains("holds no game"),
            "{answer}"
        );
    }
    assert_eq!(board.ask("GET api/collections", Value::Null), json!([]));
    let ending = line("B:WK32:BK1", "");
    assert_eq!(board.ask("POST api/explorer", json!({ "line": ending }))["in_book"], false);
    board.assert_refuses(
        "POST api/preparation",
        ending,
        422,
        "the book does not have this position",
    );
    let sound = json!({ "line": line(START, ""), "move": "11-15" });
    board.assert_refuses("POST api/refutation", sound, 422, "does not mark 11-15 as a trap");
}
