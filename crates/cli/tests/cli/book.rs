//! `opening`, `book`, and a book in play.

use std::fs;

use serde_json::Value;

fn run(arguments: &[&str]) -> (i32, String, String) {
    crate::common::run_with_tables("no such folder".as_ref(), arguments, "")
}

fn json(arguments: &[&str]) -> Value {
    let (status, out, err) = run(&[arguments, &["--json"]].concat());
    assert_eq!((status, err.as_str()), (0, ""));
    out.parse().unwrap()
}

#[test]
fn names_an_opening_and_lists_its_moves_best_first() {
    let opening = json(&["opening", "--moves", "11-15 22-17 8-11 23-19 4-8"]);
    assert_eq!(opening["name"], "Old Fourteenth");
    assert_eq!(opening["ballot"]["deck"], "crossboard");
    let moves = opening["moves"].as_array().unwrap();
    assert!(moves.is_sorted_by(|one, next| one["score"].as_f64() >= next["score"].as_f64()));
    assert!(
        moves[0]["outlook"] == "level" && moves.iter().any(|mv| mv["games"].as_u64() > Some(0))
    );

    let out_of_book = json(&["opening", "W:W19,27,31:B5,12,17"]);
    assert!(out_of_book["name"].is_null() && out_of_book["ballot"].is_null());
    assert_eq!(out_of_book["moves"], serde_json::json!([]));
}

#[test]
fn the_book_is_on_for_people_and_off_on_request() {
    let summary =
        |player| json(&["analyze", "--nodes", "20000", "--player", player])["summary"].to_string();
    assert!(summary("engine").contains("is a book move"));
    assert!(!summary("engine,book=off").contains("book"));
}

#[test]
fn grows_a_line_in_shards_and_plays_from_the_merged_book() {
    let folder = tempfile::tempdir().unwrap();
    let [one, two, whole] =
        ["1", "2", "whole"].map(|name| folder.path().join(name).display().to_string());
    let fen = "B:W21,22,23,25,26,29,30,31:B1,2,3,5,6,7,10,12";
    for (file, shard) in [(&one, "1/2"), (&two, "2/2")] {
        let build = ["book", "build", fen, "-n", "40", "--nodes", "500", "--shard", shard];
        assert_eq!(run(&[&build[..], &["--out", file]].concat()).0, 0);
    }
    assert!(run(&["book", "merge", &one, &two, "--out", &whole]).1.contains(" positions."));
    let player = format!("engine,book={whole}");
    let analysis = json(&["analyze", fen, "--nodes", "2000", "--player", &player]);
    assert_eq!(analysis["best"], json(&["opening", fen, "--book", &whole])["moves"][0]["move"]);
    assert!(analysis["summary"].to_string().contains("is a book move"));
}

#[test]
fn a_damaged_or_newer_book_is_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.kmb").display().to_string();
    let player = format!("engine,nodes=500,book={path}");
    assert_eq!(run(&["analyze", "--player", &player]).0, 1, "a missing file is a slip");

    for (bytes, cause) in
        [(&b"kingmoot-book\r\n\x01cut"[..], "damaged"), (b"kingmoot-book\r\n\x07", "version 7")]
    {
        fs::write(&path, bytes).unwrap();
        let playing: [&[&str]; 3] = [
            &["analyze", "--player", &player],
            &["match", "--red", &player, "--white", "random", "-n", "1"],
            &["opening", "--book", &path],
        ];
        for (status, _, err) in playing.map(run) {
            assert!(status == 0 && err.contains("mine.kmb") && err.contains(cause), "{err}");
        }
        let writing: [&[&str]; 2] =
            [&["book", "build", "--out", &path], &["book", "merge", "built-in", "--out", &path]];
        for (status, _, err) in writing.map(run) {
            assert!(status == 1 && err.contains(cause), "{err}");
        }
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}
