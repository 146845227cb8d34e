//! `kingmoot match`, `eval`, `train mlp` and `analyze --player`.

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder to run the program in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kingmoot"));
        command.current_dir(&self.0).args(line.split(' '));
        command
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.succeed(&format!("{line} --json"))).unwrap()
    }

    fn succeed(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn refuse(&self, line: &str, status: i32, cause: &str) {
        let output = self.command(line).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(status) && message.contains(cause),
            "{line}: {message}"
        );
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_match_reports_for_the_red_player() {
    let report = Desk::new().json("match --red classic --white minimax:2 --openings two-move");
    let fields = ["wins", "draws", "losses", "plies", "score"].map(|field| &report[field]);
    assert_eq!(json!(fields), json!([16, 78, 4, 7684, 55.0 / 98.0]));
}

#[test]
fn an_evaluation_starts_with_random() {
    let report = Desk::new().json("eval --player minimax:2 -n 4 --minimax-depths 3,1");
    let opponents = report["matchups"].as_array().unwrap().iter().map(|each| &each["opponent"]);
    assert_eq!(opponents.collect::<Vec<_>>(), ["random", "minimax:3", "minimax:1"]);
}

#[test]
fn saved_games_serve_as_openings_and_a_bad_one_costs_only_itself() {
    let desk = Desk::new();
    desk.succeed("match --red random -n 3 --ply-cap 6 --pdn short.pdn");
    assert_eq!(desk.json("match --red random --openings short.pdn")["games"][5]["number"], 6);
    desk.refuse("match --openings short.pdn --pdn ./short.pdn", 1, "would replace");

    std::fs::write(desk.0.path().join("bad.pdn"), "11-15 23-19 *\n\n11-15 11-16 *\n").unwrap();
    desk.refuse("match --red random --openings bad.pdn --pdn out.pdn", 1, "line 3, game 2");
    assert!(desk.succeed("pdn check out.pdn").starts_with("2 games"));

    desk.succeed("match --red minimax:4 --pdn won.pdn");
    desk.refuse("match --openings won.pdn", 1, "won.pdn has no opening");
}

#[test]
fn wrong_input_and_wrong_usage_are_told_apart() {
    let desk = Desk::new();
    desk.succeed("train mlp --games 0 --out model");
    std::fs::write(desk.0.path().join("games"), b"kingmoot-games\r\nof a later release").unwrap();
    for (line, status, cause) in [
        ("match --red nobody", 1, "the players are"),
        ("match --start-fen B:W99", 1, "99"),
        ("match --openings nothing", 1, "two-move"),
        ("match --pdn no/folder.pdn", 1, "cannot write"),
        ("match -n 0", 2, "--games"),
        ("match --sprt 0,5", 2, "--openings"),
        ("match --openings two-move --sprt 5,-5", 2, "the lower first"),
        ("eval -n 7", 2, "an even number from 2 to 48"),
        ("eval --minimax-depths 1,0", 2, "depths from 1 to 12"),
        ("train mlp --out x --rate nan", 2, "expected a number"),
        ("train mlp --out x --from model --kings", 1, "holds a 64-128-1 network"),
        ("train mlp --out x --log x", 1, "would both write x"),
        ("train mlp --out games", 1, "would replace games of self-play"),
        ("train mlp --out -", 1, "needs a file"),
        ("analyze --player mlp --dot", 1, "holds no debate"),
        ("analyze --player mlp --depth 50", 1, "at most 12 plies"),
    ] {
        desk.refuse(line, status, cause);
    }
}

#[test]
fn training_repeats_goes_on_and_logs() {
    let desk = Desk::new();
    desk.succeed("train mlp --games 4 --seed 3 --kings --hidden 10 --out one");
    desk.succeed("train mlp --games 4 --seed 3 --kings --hidden 10 --out two");
    assert_eq!(desk.read("one"), desk.read("two"));
    let said = desk.succeed("train mlp --games 2 --from one --out one --log log.csv");
    assert_eq!(said, "one holds a 129-10-1 network, trained on 6 games\n");
    let log = String::from_utf8(desk.read("log.csv")).unwrap();
    let firsts: Vec<_> = log.lines().filter_map(|row| row.split(',').next()).collect();
    assert_eq!(firsts, ["games", "5", "6"]);

    let analysis = desk.json("analyze --player mlp:2,model=one");
    assert_eq!(analysis["network"]["inputs"].as_array().unwrap().len(), 129);
    assert_eq!(analysis["search"]["depth"], 2);
}

#[test]
fn training_that_changes_nothing_says_so() {
    let desk = Desk::new();
    desk.succeed("selfplay -n 20 --nodes 50 --tables off --out games");
    let warns = |rate| {
        let line = format!("train net games --from built-in --epochs 1 --rate {rate} --out net");
        let output = desk.command(&line).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap().contains("the network is unchanged")
    };
    assert_eq!([warns("0.001"), warns("1")], [true, false]);
}

#[test]
fn a_slip_in_an_edited_file_is_named() {
    let desk = Desk::new();
    let write = |text: String| std::fs::write(desk.0.path().join("edited"), text).unwrap();
    for (trusts, cause) in [
        (r#"{"pro:develop": 0.1}"#, r#""pro:develop" is not a positional reason"#),
        (r#"{"pro:wins": 0.1}"#, r#""pro:wins" is not a positional reason"#),
        (r#"{"pro:kings": null}"#, "the trust in pro:kings is not a number"),
        (r#"{"pro:kings": 2}"#, "the trust in pro:kings is 2, and must be from 0 to 1"),
        (r#"{"pro:kings": 1,}"#, "is damaged (trailing comma at line 1"),
        ("[]", "no `trust` object"),
    ] {
        write(format!(r#"{{"format": "kingmoot-trust", "version": 1, "trust": {trusts}}}"#));
        desk.refuse("analyze --nodes 9 --player engine,trust=edited", 1, cause);
    }

    let mut saved: Value = serde_json::from_str(include_str!("../fixtures/match-1.json")).unwrap();
    saved["games"][0]["number"] = json!("n/a");
    write(saved.to_string());
    desk.refuse("merge edited", 1, "games[0].number");
}

#[test]
fn every_player_can_be_analyzed() {
    for player in ["engine", "search", "classic", "mlp", "minimax", "random"] {
        let analysis = Desk::new().json(&format!("analyze --nodes 500 --player {player}"));
        assert_eq!(analysis["player"], player);
        assert_eq!(analysis["moves"].as_array().unwrap().len(), 7);
        assert_eq!(analysis["moves"][0]["move"], analysis["best"]);
    }
}
