//! `analyze`, `verify`, `review` and `perft`, as a script sees them.

use std::fs;

use serde_json::{Value, json};

const GAMES: &str = "[FEN \"B:W22,25,30:B3,4,14\"] 1. 14-18 {mine} 22x15 *\n\n\
    [Event \"bad\"]\n1. 11-19 *\n\n[Event \"last\"]\n1. 11-15 *\n";

/// Tables that the developer has built must not change the results.
fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    crate::common::run_with_tables("no such folder".as_ref(), arguments, input)
}

#[test]
fn analyze_explains_every_move_in_text() {
    let (status, out, err) =
        run(&["analyze", "[FEN \"w:w19, 27, 31:b5,12,17.\"]", "--nodes", "99999"], "");
    assert_eq!((status, err.as_str()), (0, ""));
    assert!(out.contains("Best move: 19-16\n19-16 wins by giving up two men"), "{out}");
    assert!(
        ["19-15", "27-23", "27-24", "31-26"]
            .iter()
            .all(|mv| out.contains(&format!("\n{mv}   outclassed"))),
        "{out}"
    );
}

#[test]
fn the_json_has_the_promised_fields_and_verifies() {
    for player in ["engine", "classic"] {
        let (_, out, _) = run(
            &[
                "analyze",
                "--moves",
                "11-15 23-19",
                "--nodes",
                "50000",
                "--player",
                player,
                "--json",
            ],
            "",
        );
        let analysis: Value = serde_json::from_str(&out).unwrap();
        assert_eq!(
            (&analysis["player"], &analysis["history"]),
            (&json!(player), &json!(["11-15", "23-19"]))
        );
        for (parent, fields) in [
            ("", "version start fen best"),
            ("/graph/nodes/0", "id kind layer label opinion"),
            ("/graph/edges/0", "from to kind trust"),
            ("/search", "best depth nodes seconds"),
            ("/moves/0", "move status"),
            ("/moves/0/opinion", "belief disbelief uncertainty base_rate"),
            ("/moves/0/witnesses/0", "label tier value question text"),
        ] {
            assert!(
                fields
                    .split(' ')
                    .all(|field| analysis.pointer(&format!("{parent}/{field}")).is_some()),
                "{parent}"
            );
        }
        assert_eq!(run(&["verify", "-"], &out).0, 0);
        let (status, _, err) = run(&["verify", "-"], &out.replace("\"chosen\"", "\"contender\""));
        assert!(status == 1 && err.contains(".status"), "{err}");
    }
}

#[test]
fn wrong_input_is_status_1_and_wrong_usage_2() {
    for (arguments, status, cause) in [
        (&["analyze", "B:W33:B1"][..], 1, "\"33\" is not a square"),
        (&["analyze", "--moves", "11-15 23-20"], 1, "the legal moves are 21-17, 22-17"),
        (&["analyze", "--player", "engine,net=Cargo.toml"], 1, "cannot use the network Cargo.toml"),
        (
            &["analyze", "--player", "engine,trust=Cargo.toml"],
            1,
            "cannot use the trusts in Cargo.toml",
        ),
        (&["verify", "missing.json"], 1, "cannot read missing.json"),
        (&["review", "-", "--game", "9", "--nodes", "99"], 1, "there is no game 9"),
        (&["analyze", "--time", "NaN"], 2, "expected a number"),
        (&["analyze", "--json", "--dot"], 2, "cannot be used with"),
        (&["review", "-", "--out", "review.txt"], 2, "must end in .pdn or .html"),
    ] {
        let (code, out, err) = run(arguments, GAMES);
        assert!(
            code == status && out.is_empty() && err.contains(cause),
            "{arguments:?}: {code} {err}"
        );
    }
}

#[test]
fn review_goes_on_past_a_bad_game() {
    let (status, out, err) = run(&["review", "-", "--nodes", "50000", "--json"], GAMES);
    let games = &serde_json::from_str::<Value>(&out).unwrap()["games"];
    assert!(status == 1 && err.contains("game 2"), "{err}");
    assert_eq!(
        (&games[0]["moves"][0]["verdict"], &games[0]["moves"][1]["verdict"]),
        (&json!("blunder"), &json!("forced"))
    );
    assert!(games[1]["error"].is_string() && games[2]["moves"][0]["move"] == "11-15");
}

#[test]
fn reviewing_one_game_in_place_keeps_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pdn");
    fs::write(&path, GAMES).unwrap();
    let name = path.to_str().unwrap();
    assert_eq!(run(&["review", name, "--game", "1", "--nodes", "50000", "--out", name], "").0, 0);
    let written = fs::read_to_string(&path).unwrap();
    assert!(
        ["14-18??", "{mine ", "1. 11-19 *", "[Event \"last\"]"]
            .iter()
            .all(|kept| written.contains(kept)),
        "{written}"
    );
}

#[test]
fn a_reviewed_game_is_tagged_with_its_opening_unless_it_has_a_tag() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pdn");
    fs::write(&path, "1. 10-14 22-18 12-16 *\n\n[Opening \"Mine\"]\n1. 11-15 23-18 *\n").unwrap();
    let name = path.to_str().unwrap();
    for _ in 0..2 {
        assert_eq!(run(&["review", name, "--nodes", "300", "--out", name], "").0, 0);
        let written = fs::read_to_string(&path).unwrap();
        let tags: Vec<_> = written.lines().filter(|line| line.starts_with("[Opening")).collect();
        assert_eq!(tags, ["[Opening \"White Doctor, ballot 68\"]", "[Opening \"Mine\"]"]);
    }
}

#[test]
fn perft_ends_with_the_count_alone() {
    assert!(run(&["perft", "7"], "").1.ends_with("\n179740\n"));
    assert_eq!(run(&["perft", "0"], "").1, "1\n");
}

#[test]
fn review_sums_up_one_players_games() {
    let gift = "11-15 22-18 15x22 25x18 10-14 29-25 14-17 21x14";
    let games = format!(
        "[Black \"A Long\"] [White \"Ahn\"] {gift} 0-1\n\n[Black \"Longman\"] {gift} 0-1\n\n\
        [Black \"LONG, Asa\"] {gift} 1/2-1/2\n\n[White \"A Long\"] {gift} 0-1\n"
    );
    let arguments = ["review", "-", "--nodes", "20000", "--player", "long", "--json"];
    let (status, out, _) = run(&arguments, &games);
    let report: Value = out.parse().unwrap();
    let player = &report["player"];
    assert_eq!((status, &report["games"][1]["game"]), (0, &json!(3)));
    assert_eq!(player["spellings"], json!(["A Long", "LONG, Asa"]));
    assert_eq!(["games", "wins", "draws", "losses"].map(|name| &player[name]), [3, 1, 1, 1]);
    let shown = [1, 3].map(|game| json!({ "game": game, "ply": 7, "move": "4. 14-17" }));
    assert_eq!(player["mistakes"], json!([{ "kind": "hanging_piece", "moves": shown }]));

    let (_, out, _) = run(&arguments[..6], &games);
    assert!(
        out.contains("Left a piece to be taken, 2 times: game 1 at 4. 14-17 and game 3"),
        "{out}"
    );
    assert!(
        out.contains(
            "Single Corner as Red (2 games, 0 won, 1 drawn and 1 lost): see games 1 and 3."
        )
    );
    let (status, _, err) = run(&["review", "-", "--player", "Lon"], &games);
    assert!(status == 1 && err.contains("no game has a player called \"Lon\""), "{err}");
}

#[test]
fn a_name_finds_one_person_however_it_is_typed() {
    let review = |pairs: &[(&str, &str)], name: &str| {
        let game =
            |(red, white): &(_, _)| format!("[Black \"{red}\"] [White \"{white}\"] 11-15 1-0\n");
        let games: String = pairs.iter().map(game).collect();
        let (_, out, err) =
            run(&["review", "-", "--nodes", "9", "--json", "--player", name], &games);
        out.parse::<Value>().map(|report| report["player"]["games"].clone()).map_err(|_| err)
    };
    let (met, apart) = ([("J Long", "Jo Long")], [("J Long", "Ahn"), ("Ahn", "Mary Long")]);
    for (pairs, other) in [(&met[..], "Jo Long"), (&apart, "Mary Long")] {
        let refusal = review(pairs, "long").unwrap_err();
        assert!(refusal.contains("J Long") && refusal.contains(other), "{refusal}");
        assert_eq!(review(pairs, "j long"), Ok(json!(1)));
    }
    assert_eq!(review(&[("Long", "Long Jr"), ("Long Jr", "Ahn")], "Long"), Ok(json!(1)));
    assert_eq!(review(&[("Long", "Long")], "Long"), Ok(json!(1)));
    for name in ["Jos\u{e9}", "JOSE\u{301}"] {
        assert_eq!(
            review(&[("Jose\u{301} Ruiz", "Ahn"), ("Ahn", "Jos\u{e9} Ruiz")], name),
            Ok(json!(2))
        );
    }
}
