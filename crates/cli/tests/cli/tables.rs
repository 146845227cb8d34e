//! `tables`, and how the other commands find and mistrust a folder of them.

use std::fs;
use std::path::Path;

use crate::common::run_with_tables as run;
use serde_json::{Value, json};

const WON: &str = "B:W30:BK13,25";

#[test]
fn probe_gives_a_value_or_says_that_it_has_none() {
    let nowhere = Path::new("no such folder");
    for (fen, value, plies) in [
        (WON, "win", json!(5)),
        ("W:WK1:BK32", "draw", json!(null)),
        ("W:W:B5", "loss", json!(0)),
        ("B:W21-32:B1-12", "unknown", json!(null)),
    ] {
        let (status, out, err) = run(nowhere, &["tables", "probe", fen, "--json"], "");
        let probed: Value = serde_json::from_str(&out).unwrap();
        assert_eq!((status, err.as_str()), (0, ""));
        assert_eq!((&probed["value"], &probed["plies"]), (&json!(value), &plies), "{fen}");
    }
    let (_, out, _) = run(nowhere, &["tables", "probe", WON], "");
    assert!(out.starts_with("win in 5 plies for Red, to move\n  13-9 "), "{out}");
    let (status, _, err) = run(nowhere, &["tables", "probe", WON, "--dir", "missing"], "");
    assert!(status == 1 && err.contains("missing cannot be read"), "{err}");
}

#[test]
fn a_damaged_table_is_named_by_every_command_and_built_again() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str], input: &str| run(folder.path(), arguments, input);
    assert!(run(&["tables", "build", "--pieces", "3"], "").1.contains("6 files made"));
    let (status, out, _) = run(&["tables", "verify", "--pieces", "3"], "");
    assert!(status == 0 && out.contains("3 pieces: all 196032 positions"), "{out}");

    let file = folder.path().join("2v1-values.kmt");
    fs::write(&file, &fs::read(&file).unwrap()[..600]).unwrap();
    let (status, _, err) = run(&["tables", "verify"], "");
    assert!(status == 1 && err.contains("2v1-values.kmt is cut short"), "{err}");
    let (_, saved, _) = run(&["analyze", WON, "--json"], "");
    let player = format!("engine,nodes=500,tables={}", folder.path().display());
    for (arguments, input, answer) in [
        (&["tables", "probe", WON][..], "", "win in 5"),
        (&["analyze", WON], "", "Best move: 13-9"),
        (&["verify", "-"], &saved, "Verified"),
        (&["review", "-"], "[FEN \"B:W30:BK13,25\"] 1. 13-9 *", "13-9"),
        (&["match", "--red", &player, "--white", "random", "-n", "2"], "", "2 wins"),
    ] {
        let (status, out, err) = run(arguments, input);
        assert!(status == 0 && out.contains(answer), "{arguments:?}: {out}");
        assert!(err.contains("2v1-values.kmt is cut short"), "{arguments:?}: {err}");
    }
    let (_, out, _) = run(&["hub"], "level nodes=100\ngo think\n");
    assert!(out.contains("2v1-values.kmt is cut short") && out.contains("done move="), "{out}");

    assert!(run(&["tables", "build", "--pieces", "3"], "").1.contains("1 file made"));
    assert_eq!(run(&["tables", "verify", "--pieces", "3"], "").0, 0);
}

#[test]
fn a_build_says_its_cost_first() {
    let folder = tempfile::tempdir().unwrap();
    let (status, out, _) =
        run(folder.path(), &["tables", "build", "--pieces", "8", "--dry-run"], "");
    assert!(status == 0 && out.contains("GB of disk") && out.contains("GB of memory"), "{out}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn tables_can_be_turned_off() {
    let analyze = |player| {
        let fen = "W:WK19,K23:B12,K28";
        run(Path::new("none"), &["analyze", fen, "--nodes", "5000", "--player", player], "").1
    };
    assert!(analyze("engine").contains("23-27 wins in 31 moves with best play"));
    assert!(!analyze("engine,tables=off").contains("endgame tables"));
}
