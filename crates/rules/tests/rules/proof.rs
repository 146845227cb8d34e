//! The checker accepts true proofs and names the fault in false ones.

use kingmoot_rules::{Game, Proof};
use serde_json::{Value, json};

fn check(fen: &str, history: &str, proof: Value) -> Result<(), String> {
    let mut game = Game::from_position(fen.parse().unwrap());
    history.split_whitespace().for_each(|text| game.play(text.parse().unwrap()).unwrap());
    let proof: Proof = serde_json::from_value(proof).unwrap();
    proof.check(&game).map_err(|error| error.to_string())
}

fn proof(side: &str, claim: Value, plies: u32, mv: &str, tree: Value) -> Value {
    json!({"side": side, "claim": claim, "plies": plies, "move": mv, "tree": tree})
}

fn corner_win(plies: u32, tree: Value) -> Result<(), String> {
    check("B:WK29:BK18", "", proof("red", json!({"kind": "win"}), plies, "18-22", tree))
}

#[test]
fn a_complete_win_is_accepted() {
    assert_eq!(corner_win(3, json!({"29-25": {"22x29": {}}})), Ok(()));
}

#[test]
fn each_fault_is_named_with_its_place() {
    for (plies, tree, fault) in [
        (2, json!({"29-25": {"22x29": {}}}), "after 18-22 29-25 22x29: the line is longer"),
        (3, json!({"29-25": {}}), "after 18-22 29-25: the proof stops"),
        (3, json!({"29-25": {"22-26": {}}}), "after 18-22 29-25 22-26: \"22-26\" is not legal"),
        (3, json!({"30-25": {"22x29": {}}}), "after 18-22: the reply 29-25 has no answer"),
        (3, json!({"29-25": {"22x29": {}, "22-26": {}}}), "after 18-22 29-25: Red must have"),
    ] {
        let message = corner_win(plies, tree).unwrap_err();
        assert!(message.starts_with(fault), "{message}");
    }
}

#[test]
fn a_lead_needs_a_quiet_board() {
    let lead = |pieces| json!({"kind": "lead", "pieces": pieces});
    let after_capture = |claim| proof("white", claim, 2, "14-18", json!({"22x15": {}}));
    assert_eq!(check("B:W22,25,30:B3,4,14", "", after_capture(lead(1))), Ok(()));
    assert!(check("B:W22,25,30:B3,4,14", "", after_capture(lead(2))).is_err());
    let recapture = check("B:W22,25,30:B6,10,14", "", after_capture(lead(1)));
    assert!(recapture.unwrap_err().contains("no capture pending"));
}

#[test]
fn history_draws_a_branch() {
    let history = "1-5 32-28 5-1 28-32 1-5 32-28 5-1";
    let by_repeating = |claim| proof("red", claim, 1, "28-32", json!({}));
    assert_eq!(check("B:WK32:BK1,K3", history, by_repeating(json!({"kind": "draw"}))), Ok(()));
    let lead = || json!({"kind": "lead", "pieces": 1});
    assert_eq!(check("B:WK32:BK1,K3", "1-5 32-28 5-1", by_repeating(lead())), Ok(()));
    assert!(check("B:WK32:BK1,K3", history, by_repeating(lead())).unwrap_err().contains("Drawn"));
}
