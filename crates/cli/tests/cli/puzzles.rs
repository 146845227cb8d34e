//! `puzzles`, `solve` and `diagram`.

use std::fs;

use serde_json::{Value, json};

const SHOT: &str = "W:W19,27,31:B5,12,17";

fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    crate::common::run_with_tables("no-tables".as_ref(), arguments, input)
}

fn report(arguments: &[&str], input: &str) -> Value {
    serde_json::from_str(&run(&[arguments, &["--json"]].concat(), input).1).unwrap()
}

#[test]
fn built_in_puzzles_are_chosen_by_theme_rating_and_seed() {
    let chosen = |seed| {
        let arguments = [
            "puzzles",
            "--theme",
            "Two for one",
            "--rating",
            "600-1400",
            "-n",
            "5",
            "--seed",
            seed,
        ];
        report(&arguments, "")["puzzles"].as_array().unwrap().clone()
    };
    let puzzles = chosen("1");
    assert!(puzzles.len() == 5 && puzzles == chosen("1") && puzzles != chosen("2"));
    for puzzle in puzzles {
        assert!(puzzle["themes"].as_array().unwrap().contains(&json!("two-for-one")));
        assert!((600..=1400).contains(&puzzle["rating"].as_u64().unwrap()));
    }
    let (status, _, error) = run(&["puzzles", "--theme", "pin"], "");
    assert!(status == 2 && error.contains("breeches"), "{error}");
    assert_eq!(run(&["puzzles", "--rating", "900-800"], "").0, 2);
}

#[test]
fn files_are_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let [pdn, page, svg] =
        ["a.pdn", "a.html", "a.svg"].map(|name| folder.path().join(name).display().to_string());
    assert_eq!(run(&["puzzles", "-n", "3", "--out", &pdn], "").0, 0);
    let before = fs::read(&pdn).unwrap();
    assert_eq!(run(&["puzzles", "--rating", "1-2", "--out", &pdn], "").0, 1);
    assert_eq!(run(&["puzzles", "--from", &pdn, "--out", &pdn], "").0, 1);
    assert_eq!(fs::read(&pdn).unwrap(), before);
    assert!(run(&["pdn", "check", &pdn], "").1.starts_with("3 games: 3 good"));

    assert_eq!(run(&["puzzles", "--out", &page], "").0, 0);
    assert_eq!(fs::read_to_string(&page).unwrap().matches("<svg").count(), 12);

    assert_eq!(run(&["diagram", "W:W99:B1", "--out", &svg], "").0, 1);
    assert!(!fs::exists(&svg).unwrap());
    assert_eq!(run(&["diagram", SHOT, "--out", &svg], "").0, 0);
    let drawn = fs::read_to_string(&svg).unwrap();
    assert!(drawn.contains(r#"<circle class="red" cx="20" cy="60""#), "the man on 5");
    assert!(
        run(&["diagram", SHOT, "--flip"], "")
            .1
            .contains(r#"<circle class="red" cx="300" cy="260""#)
    );
}

#[test]
fn a_problem_becomes_a_puzzle_or_is_left_out_with_the_reason() {
    let made =
        report(&["puzzles", "--from", "-"], &format!("[Event \"Mine\"]\n{SHOT}\nB:W10,32:B6"));
    assert_eq!(
        [&made["puzzles"][0]["solution"][0], &made["puzzles"][0]["source"]],
        ["19-16", "Mine"]
    );
    assert_eq!(
        made["left_out"][0]["reason"],
        "there is only one legal move, so there is nothing to find"
    );
}

#[test]
fn a_seed_changes_the_order_of_the_search_and_not_the_games() {
    let games = "[FEN \"B:W19,27,31:B1,12,17\"] 1-5 19-16 12x19 *\nB:W10,32:B6";
    let found = |more: &[&str]| report(&[&["puzzles", "--from", "-"], more].concat(), games);
    let (plain, seeded) = (found(&[]), found(&["--seed", "1"]));
    let fens = |report: &Value| {
        let fens = report["puzzles"].as_array().unwrap().iter().map(|one| one["fen"].to_string());
        (
            fens.collect::<std::collections::BTreeSet<_>>(),
            report["left_out"].as_array().unwrap().len(),
        )
    };
    assert!(plain["finished"] == true && !fens(&plain).0.is_empty());
    assert_eq!(fens(&seeded), fens(&plain));
}

#[test]
fn solve_goes_on_past_a_bad_record_and_names_a_dispute() {
    let file = format!("[FEN \"{SHOT}\"] 0-1\n[FEN \"W:W99:B1\"] *\n[FEN \"W:WK1:BK32\"] 1-0");
    let (status, text, error) = run(&["solve", "-", "--jobs", "2"], &file);
    assert!(status == 1 && error.contains("1 of 3 games could not be read"), "{error}");
    assert!(text.contains("White wins (proven), as published.\n  19-16 12x19"), "{text}");
    assert!(text.contains("Draw (proven). DISPUTED. Published: Red wins."), "{text}");
    let first = &report(&["solve", "-"], &file)["positions"][0];
    let fields =
        ["fen", "best", "outlook", "proven", "published", "agrees"].map(|name| &first[name]);
    assert_eq!(json!(fields), json!([SHOT, "19-16", "winning", true, "0-1", true]));
    assert_eq!(run(&["solve", "-"], "").0, 1);
}
