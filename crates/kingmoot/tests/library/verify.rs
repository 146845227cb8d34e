//! A saved analysis verifies, and no false or inconsistent change to it does.

use kingmoot::{Analysis, Verified};
use serde_json::{Value, json};

use crate::{analyze, classic, engine, game, games_in_progress};

fn check(bytes: &[u8]) -> Result<Verified, String> {
    Analysis::read(bytes).and_then(|analysis| analysis.verify()).map_err(|error| error.to_string())
}

fn check_value(value: &Value) -> Result<Verified, String> {
    check(&serde_json::to_vec_pretty(value).unwrap())
}

fn sacrifice() -> Value {
    serde_json::to_value(analyze("B:W19,27,31:B1,12,17", "1-5")).unwrap()
}

fn every_analysis_verifies(positions: usize, nodes: u64) {
    let (mut player, mut classic, mut facts) = (engine(nodes), classic(), 0);
    for game in games_in_progress(positions) {
        let played = player.choose_move(&game).map(|decision| decision.analysis);
        for analysis in [player.analyze(&game), classic.analyze(&game)].into_iter().chain(played) {
            let verified = check(&serde_json::to_vec(&analysis).unwrap());
            facts += verified.unwrap_or_else(|error| panic!("{}: {error}", game.position())).facts;
        }
    }
    println!("{positions} positions verify, with {facts} facts");
    assert!(facts > positions);
}

#[test]
fn analyses_from_games_verify() {
    every_analysis_verifies(300, 10_000);
}

#[test]
#[ignore = "slow"]
fn analyses_of_ten_thousand_positions_verify() {
    every_analysis_verifies(10_000, 20_000);
}

#[test]
fn each_change_fails_with_its_place() {
    let fact = "/moves/0/witnesses/0";
    let proof = format!("{fact}/evidence/detail");
    for (pointer, value, place) in [
        ("/best".to_string(), json!("27-23"), "at best"),
        ("/history/0".into(), json!("1-6"), "at fen"),
        ("/history/0".into(), json!("2-6"), "at history[0]"),
        ("/moves/1/move".into(), json!("19-16"), "at moves:"),
        ("/moves/1/status".into(), json!("refuted"), ".status"),
        (
            "/moves/0/opinion".into(),
            json!({"belief": 1, "disbelief": 0, "uncertainty": 0, "base_rate": 0.5}),
            "at moves[19-16].opinion",
        ),
        ("/graph/nodes/0/label".into(), json!("out"), "at graph.nodes[0].label"),
        ("/graph/edges/0/kind".into(), json!("support"), "at graph.edges[0].kind"),
        ("/method/margin".into(), json!(-1), "at method.margin"),
        ("/method/weights/outcome".into(), json!(1), "opinion"),
        ("/search/score".into(), json!(0), "at search"),
        ("/summary".into(), json!("19-16 draws."), "at summary"),
        (format!("{fact}/label"), json!("pro:wins:5"), "at moves[19-16].witnesses[0].label"),
        (format!("{fact}/text"), json!("19-16 wins at once."), "at moves[19-16].witnesses[0].text"),
        (format!("{fact}/spans/2/line/1"), json!("5-9"), "witnesses[0].spans[2].line[1]"),
        ("/method/thresholds/winning".into(), json!(-5), "at method.thresholds"),
        (format!("{fact}/evidence"), json!({"kind": "judgement"}), "cannot support pro:wins:7"),
        ("/moves/0/witnesses/1/tier".into(), json!("fact"), "at moves[19-16].witnesses[1].tier"),
        (format!("{proof}/plies"), json!(6), "longer than the 6 plies claimed"),
        (format!("{proof}/side"), json!("red"), "the proof fails after 19-16"),
        (format!("{proof}/tree/12x19"), json!({}), "after 19-16 12x19: the proof stops"),
    ] {
        let mut changed = sacrifice();
        *changed.pointer_mut(&pointer).unwrap() = value;
        let message = check_value(&changed).unwrap_err();
        assert!(message.contains(place), "{pointer}: {message}");
    }
    assert!(check_value(&sacrifice()).unwrap().sentences);
}

#[test]
fn a_changed_trust_margin_or_classic_fact_fails() {
    let opening = serde_json::to_value(analyze("", "")).unwrap();
    assert!(check_value(&opening).is_ok());
    for pointer in ["/method/trust/pro:takes_centre", "/method/margin"] {
        let mut changed = opening.clone();
        *changed.pointer_mut(pointer).unwrap() = json!(0.9);
        assert!(check_value(&changed).is_err(), "{pointer}");
    }

    let mut exchange = serde_json::to_value(classic().analyze(&game("", "11-15 22-18"))).unwrap();
    assert!(check_value(&exchange).is_ok());
    exchange["moves"][0]["witnesses"][0]["label"] = json!("pro:material:200");
    assert!(check_value(&exchange).unwrap_err().starts_with("at moves[15x22].witnesses[0].label"));
}

#[test]
fn files_as_shells_save_them_are_read() {
    let text = format!("\u{feff}{:#}", sacrifice()).replace('\n', "\r\n");
    assert!(check(text.as_bytes()).is_ok());
    assert!(check(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()).is_ok());
}

#[test]
fn unreadable_files_are_refused_with_the_cause() {
    let whole = sacrifice().to_string();
    let deep = whole.replace(
        "\"13x6\":{}",
        &format!("{}{{}}{}", "\"13x6\":{".repeat(5000) + "\"1-5\":", "}".repeat(5000)),
    );
    for (text, cause) in [
        (String::new(), "empty or cut short"),
        (whole[..whole.len() / 2].into(), "empty or cut short"),
        (whole.replace("\"version\":3", "\"version\":4"), "format version 4"),
        (" ".repeat(33 << 20), "too large"),
        (deep, "nested too deeply"),
        ("1. 11-15".into(), "not the JSON of"),
        (r#"{"version":1,"player":"minimax"}"#.into(), "holds no debate"),
        (whole.replace("pro:wins:7", "pro:luck"), "at moves[0].witnesses[0].label"),
    ] {
        let message = check(text.as_bytes()).unwrap_err();
        assert!(message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn a_cut_at_any_byte_is_called_a_cut() {
    let whole = serde_json::to_vec(&analyze("B:W30:BK13,25", "")).unwrap();
    for length in 0..whole.len() {
        let error = check(&whole[..length]).unwrap_err();
        assert!(error.contains("cut short"), "{length}: {error}");
    }
}
