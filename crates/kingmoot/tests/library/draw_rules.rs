//! A move is judged within its game, and a draw rule is named where it is the reason.

use kingmoot::pdn::Record;
use kingmoot::{Analysis, Game, Kind, Outlook, Point, Witness};
use serde_json::json;

use crate::{cited, engine, game, probe};

fn read(text: &str) -> Game {
    text.parse::<Record>().unwrap().game().clone()
}

#[test]
fn no_line_goes_past_the_forty_move_draw() {
    let late = read(include_str!("../data/line-past-forty-moves.pdn"));
    let analysis = engine(100_000).analyze(&late);
    analysis.verify().unwrap();
    for probe in &analysis.moves {
        let mut onward = late.clone();
        for &mv in &probe.evaluation.as_ref().unwrap().line {
            assert_eq!(onward.outcome(), None, "{}", probe.mv);
            onward.play(mv).unwrap();
        }
    }
    assert_eq!(probe(&analysis, "3-7").witness(Kind::SetsTrap), None);
    let rule = cited(&analysis, &analysis.reasons, Kind::RunsIntoDraw);
    assert!(matches!(rule.claim, Some(Point::FortyMoves { plies: 3, .. })), "{rule:?}");

    // The fourth ply of this line draws the game.
    let (mut forged, line) = (json!(analysis), ["3-7", "6-2", "7-10", "2-6", "10x1"]);
    let moves = forged["moves"].as_array_mut().unwrap();
    let step = moves.iter_mut().find(|probe| probe["move"] == "3-7").unwrap();
    step["evaluation"]["line"] = json!(["3-7"]);
    step["witnesses"][0]["label"] = json!("pro:sets_trap:1");
    step["witnesses"][0]["claim"] = json!({"kind": "trap", "line": line, "change": 1});
    let error = Analysis::read(forged.to_string().as_bytes()).unwrap().verify().unwrap_err();
    assert!(error.to_string().contains("forty-move rule draws the game before"), "{error}");
}

#[test]
fn a_review_names_the_forty_move_rule_when_a_win_comes_too_late() {
    let review = engine(100_000).review(&read(include_str!("../data/forty-moves.pdn")), |_| {});
    for (ply, left) in [(67, 13), (71, 9)] {
        let reviewed = &review.moves[ply - 1];
        assert!(reviewed.verdict.is_bad(), "{reviewed:?}");
        assert!(
            matches!(reviewed.claim, Some(Point::FortyMoves { plies, .. }) if plies == left),
            "{reviewed:?}"
        );
    }
}

#[test]
fn a_review_names_the_repetition_that_a_move_allows() {
    let start = game("B:WK28:BK3,K8", "3-7 28-32 7-3 32-28 3-7 28-32");
    let reviewed = engine(100_000).review_move(&start, "7-3".parse().unwrap()).unwrap();
    assert!(reviewed.verdict.is_bad());
    assert_eq!(
        (reviewed.claim, reviewed.refutation),
        (Some(Point::Outcome), vec!["32-28".parse().unwrap()])
    );
}

#[test]
fn the_rule_is_named_only_where_no_jump_puts_it_off_and_the_move_draws() {
    let whole = read(include_str!("../data/forty-moves.pdn"));
    let (mut game, mut named) = (Game::from_position(whole.start()), 0);
    for &mv in whole.moves() {
        game.play(mv).unwrap();
        let analysis = engine(if game.moves().len() < 60 { 1 } else { 30_000 }).analyze(&game);
        analysis.verify().unwrap();
        let is_rule = |witness: &Witness| matches!(witness.claim, Some(Point::FortyMoves { .. }));
        for probe in analysis.moves.iter().filter(|probe| probe.witnesses.iter().any(is_rule)) {
            assert!(
                game.position().after(probe.mv).legal_moves().iter().all(|mv| !mv.is_capture())
            );
            assert_eq!(probe.outlook, Some(Outlook::Level));
            named += 1;
        }
    }
    assert!(named > 0);
}
