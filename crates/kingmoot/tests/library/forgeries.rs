//! Analyses that are consistent in themselves, and false.

use kingmoot::{Analysis, Game, Kind, Tables};
use serde_json::{Value, json};

use crate::endings::wander;
use crate::{analyze, engine, game};

const SHOT: &str = "W:W19,27,31:B5,12,17";
const MIDDLE_GAME: &str = "W:W18,20,21,22,23,26,27,28,30,31,32:B1,2,3,5,6,7,8,9,11,15,16";

#[track_caller]
fn refused(forged: &Value, fault: &str) {
    let error =
        Analysis::read(forged.to_string().as_bytes()).unwrap().verify().unwrap_err().to_string();
    assert!(error.contains(fault), "{error}");
}

#[test]
fn a_proof_claims_no_more_plies_than_it_has() {
    let mut forged = json!(analyze(SHOT, ""));
    let witness = &mut forged["moves"][0]["witnesses"][0];
    (witness["evidence"]["detail"]["plies"], witness["label"]) = (json!(9), json!("pro:wins:9"));
    refused(&forged, "shorter than the 9 plies claimed");
}

#[test]
fn the_tables_win_nothing_on_the_eve_of_the_forty_move_draw() {
    let mut late = game("W:WK29,K30:BK1", "");
    assert!(wander(&mut late, 78, &Tables::embedded()));
    let honest = engine(5_000).analyze(&late);
    assert!(
        honest.moves.iter().all(|probe| probe
            .witness(Kind::TableWin)
            .or(probe.witness(Kind::ReachesWin))
            .is_none())
    );

    let mut forged = json!(engine(100).analyze(&Game::from_position(late.position())));
    (forged["start"], forged["history"]) = (json!(late.start()), json!(late.moves()));
    refused(&forged, "may draw the game first");

    let mv = forged["moves"][0]["move"].clone();
    let proof = json!({"side": "white", "claim": {"kind": "won_ending"}, "plies": 1, "move": mv, "tree": {}});
    let mut forged = json!(honest);
    let probe = forged["moves"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .find(|probe| probe["move"] == mv)
        .unwrap();
    probe["witnesses"][0]["evidence"] = json!({"kind": "proof", "detail": proof});
    refused(&forged, "may draw the game first");
}

#[test]
fn a_depth_is_taken_on_trust_however_large() {
    let mut forged = json!(analyze("", ""));
    for probe in forged["moves"].as_array_mut().unwrap() {
        probe["evaluation"]["depth"] = json!(u32::MAX);
    }
    // A rival that was too shallow to contend may now do so, and that is all that can be wrong.
    let verified = Analysis::read(forged.to_string().as_bytes()).unwrap().verify();
    assert!(verified.err().is_none_or(|error| error.to_string().contains(".label")));
}

#[test]
fn no_edition_of_the_wording_escapes_the_check() {
    for edition in [0, 1, 2, 4] {
        let mut forged = json!(analyze(SHOT, ""));
        (forged["wording"], forged["summary"]) = (json!(edition), json!("Red wins."));
        refused(&forged, "at wording");
    }
}

#[test]
fn every_sentence_and_every_claim_is_checked() {
    let honest = json!(analyze(MIDDLE_GAME, ""));
    let mut lines = 0;
    for (rank, probe) in honest["moves"].as_array().unwrap().iter().enumerate() {
        let forge = |field: String, value: Value, fault: &str| {
            let mut forged = honest.clone();
            *forged.pointer_mut(&format!("/moves/{rank}/{field}")).unwrap() = value;
            refused(&forged, fault);
        };
        forge("evaluation/line/1".into(), json!("32-28"), "evaluation.line: it is not legal");
        forge("outlook".into(), json!("winning"), "outlook");
        for (place, witness) in probe["witnesses"].as_array().unwrap().iter().enumerate() {
            let (field, here) =
                (|name| format!("witnesses/{place}/{name}"), format!("witnesses[{place}]"));
            forge(field("text"), json!("It wins in 3 plies by the endgame tables."), &here);
            forge(field("stands"), json!(witness["stands"] == false), &here);
            if let Some(change) = witness["claim"]["change"].as_i64() {
                let line = witness["claim"]["line"].as_array().unwrap();
                forge(field("claim/change"), json!(change + 1), &here);
                forge(field("claim/line"), json!(line[..line.len() - 1]), &here);
                lines += 1;
            }
        }
    }
    assert!(lines > 3);
}
