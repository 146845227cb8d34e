//! `kingmoot pdn check` and `kingmoot pdn format`.

use assert_cmd::Command;
use serde_json::{Value, json};

const BAD: &str = "[Event \"b\"]\n1. 11-15   22-18\n2. 9-13 0-1";

fn file() -> String {
    format!("[Event \"a\"]\n11-15, 23-19 Resigns 2-0\n\n{BAD}\n\n[FEN \"B:W17,25:B13\"] 13-29")
}

/// The exit status, standard output and standard error.
fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kingmoot"));
    let output = command.arg("pdn").args(arguments).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn check_reports_a_bad_game_and_reads_the_others() {
    let (status, out, err) = run(&["check", "-"], file());
    assert_eq!((status, out.as_str()), (1, "3 games: 2 good, with 3 plies\n"));
    assert_eq!(
        err.lines().collect::<Vec<_>>(),
        [
            "warning: standard input: line 2, game 1: the text \"Resigns\" has no braces, and is kept as a comment",
            "error: standard input: line 6, game 2, Red's move 2 (ply 3): \"9-13\" is not legal: the capture 15x22 is compulsory",
            "    2. 9-13 0-1",
            "error: 1 of 3 games could not be read",
        ]
    );
}

#[test]
fn check_prints_json() {
    let (status, out, _) = run(&["check", "-", "--json"], file());
    let games = &serde_json::from_str::<Value>(&out).unwrap()["games"];
    assert_eq!((status, &games[0]["result"], &games[1]["ok"]), (1, &json!("1-0"), &json!(false)));
    assert!(games[0]["warnings"][0].as_str().unwrap().contains("Resigns"));
    assert!(games[1]["error"].as_str().unwrap().starts_with("line 6, game 2"));
    assert_eq!(
        games[2],
        json!({"ok": true, "plies": 1, "fen": "W:W:BK29", "result": "*", "error": null, "warnings": []})
    );
}

#[test]
fn format_cleans_good_games_and_passes_a_bad_one_through() {
    let (status, out, _) = run(&["format", "-"], file());
    assert_eq!(status, 1);
    assert!(out.contains(&format!("1. 11-15 23-19 {{Resigns}} *\n\n{BAD}\n\n[FEN")), "{out}");
    assert_eq!(run(&["format", "-"], out.clone()).1, out);
}

#[test]
fn a_good_file_passes_in_silence() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my games.PDN");
    std::fs::write(&path, "11-15").unwrap();
    let checked = run(&["check", path.to_str().unwrap()], "");
    assert_eq!(checked, (0, "1 game: 1 good, with 1 ply\n".into(), String::new()));
}

#[test]
fn what_is_no_file_of_games_is_named() {
    for (file, input, cause) in [
        ("-", &b""[..], "holds no games"),
        ("-", b"\x1f\x8b\x08\0", "a binary file (a gzip archive)"),
        ("missing.pdn", b"", "cannot read missing.pdn"),
        (".", b"", "cannot read ."),
    ] {
        for command in ["check", "format"] {
            let (status, out, err) = run(&[command, file], input);
            assert!(status == 1 && out.is_empty() && err.contains(cause), "{out}{err}");
        }
    }
    let report: Value = serde_json::from_str(&run(&["check", "-", "--json"], "%PDF-1").1).unwrap();
    assert!(report["games"] == json!([]) && report["error"].as_str().unwrap().contains("PDF"));
}

#[test]
fn warnings_do_not_flood_the_terminal() {
    let (status, _, err) = run(&["check", "-"], "11-15 Resigns *\n".repeat(150));
    assert_eq!((status, err.lines().count()), (0, 101));
    assert!(err.contains("50 more warnings"));
}

#[test]
fn analyze_reads_moves_as_a_file_does() {
    let analyze = |moves| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kingmoot"));
        command.args(["analyze", "--json", "--depth", "1", "--moves", moves]).output().unwrap()
    };
    let moves = "1. 11–15, 22-18 {Single Corner} 2. 15-22, 25-18.";
    let analysis: Value = serde_json::from_slice(&analyze(moves).stdout).unwrap();
    let checked: Value = serde_json::from_str(&run(&["check", "-", "--json"], moves).1).unwrap();
    assert_eq!(analysis["history"], json!(["11-15", "22-18", "15x22", "25x18"]));
    assert_eq!(analysis["fen"], checked["games"][0]["fen"]);

    let refused = analyze("11-15 22-18 9-13");
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("15x22 is compulsory"));
}

#[test]
fn a_fen_with_named_squares_is_warned_of() {
    for command in [&["analyze", "--depth", "1"][..], &["diagram"]] {
        for (fen, is_named) in [("W:Wc3,e3,Kh2:Bb6,d6,f6", true), ("W:W22,23:B9:H1:F1", false)] {
            let mut program = Command::new(env!("CARGO_BIN_EXE_kingmoot"));
            let output = program.args(command).arg(fen).output().unwrap();
            assert!(output.status.success());
            assert_eq!(String::from_utf8_lossy(&output.stderr).contains("Russian"), is_named);
        }
    }
}
