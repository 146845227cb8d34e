//! The endgame tables, in play and as facts.

use kingmoot::argue::Label;
use kingmoot::review::Verdict;
use kingmoot::{Analysis, Engine, Game, Kind, Status, TableValue, Tables, VerifyError};
use serde_json::json;

use crate::{Solved, analyze, cited, engine, game, games_in_progress, probe, solved_endings};

/// The longest of the classic endings: White wins only by a precise sequence.
const FIRST_POSITION: &str = "W:WK19,K23:B12,K28";
/// Five pieces, and White can win one of them.
const NEAR_THE_TABLES: &str = "W:WK15,K23,30:BK14,12";

fn play_out(mut game: Game, player: &mut Engine) -> Game {
    while game.outcome().is_none() {
        game.play(player.choose_move(&game).unwrap().best).unwrap();
    }
    game
}

#[test]
fn the_tables_agree_with_every_solved_ending() {
    let tables = Tables::embedded();
    for Solved { fen, value, plies, keeping } in solved_endings() {
        let position = fen.parse().unwrap();
        let ending = tables.probe(&position).unwrap();
        assert_eq!(
            (json!(ending.value), ending.plies.unwrap_or(0)),
            (json!(value), plies),
            "{fen}"
        );
        for (mv, after) in tables.probe_moves(&position) {
            let keeps = after.unwrap().value == ending.value;
            assert!(value == "loss" || keeps == keeping.contains(&mv), "{fen} {mv}");
        }
    }
}

#[test]
fn every_solved_win_is_finished_as_fast_as_can_be_against_the_longest_resistance() {
    let mut player = engine(2_000);
    for Solved { fen, plies, .. } in solved_endings().filter(|ending| ending.value == "win") {
        let end = play_out(game(fen, ""), &mut player);
        assert_eq!(end.outcome().unwrap().winner, Some(end.start().turn()), "{fen}");
        assert_eq!(end.moves().len(), plies as usize, "{fen}");
    }
}

#[test]
fn first_position_is_won() {
    let end = play_out(game(FIRST_POSITION, ""), &mut engine(2_000));
    assert_eq!(end.outcome().unwrap().winner, Some(end.start().turn()));
}

#[test]
fn the_debate_refutes_just_the_moves_that_lose_the_value() {
    let mut player = engine(3_000);
    for Solved { fen, keeping, .. } in solved_endings().filter(|ending| ending.value != "loss") {
        let analysis = player.analyze(&game(fen, ""));
        analysis.verify().unwrap();
        for probe in analysis.moves {
            assert_eq!(probe.status != Status::Refuted, keeping.contains(&probe.mv), "{fen}");
        }
    }
}

#[test]
fn the_only_draw_is_named() {
    let only = solved_endings()
        .filter(|ending| ending.value == "draw" && ending.keeping.len() == 1)
        .find(|ending| game(ending.fen, "").position().legal_moves().len() > 2)
        .unwrap();
    let analysis = analyze(only.fen, "");
    assert_eq!(analysis.best, Some(only.keeping[0]));
    cited(&analysis, &analysis.reasons, Kind::OnlyMove);
    cited(&analysis, &analysis.reasons, Kind::HoldsDraw);
}

#[test]
fn a_draw_by_repetition_outranks_the_tables() {
    let (fen, shuffle) = ("W:WK29,K30:BK1", "30-26 1-5 26-30 5-1 30-26 1-5 26-30");
    let saved = engine(5_000).choose_move(&game(fen, shuffle)).unwrap().analysis;
    assert_eq!(cited(&saved, &saved.reasons, Kind::AllowsDraw).label.magnitude, Some(1));
    assert_eq!(saved.moves[0].evaluation.as_ref().unwrap().line.len(), 1);
    let careless = analyze(fen, "30-26 1-5 26-30 5-1 30-26 1-5");
    assert_eq!(probe(&careless, "26-30").status, Status::Refuted);
    careless.verify().unwrap();
}

/// Plays on with no capture, no repetition and no end in sight, until the counter reaches `plies`.
pub fn wander(game: &mut Game, plies: u32, tables: &Tables) -> bool {
    let position = game.position();
    game.no_progress_plies() == plies
        || position.legal_moves().into_iter().any(|mv| {
            let after = position.after(mv);
            let is_idle = !after.must_capture()
                && !game.positions().contains(&after)
                && tables.probe(&after).unwrap().plies > Some(12);
            game.play(mv).unwrap();
            (is_idle && wander(game, plies, tables)) || game.undo().is_none()
        })
}

#[test]
fn the_losing_side_plays_for_the_forty_move_rule() {
    let (mut game, tables) = (game("B:WK29,K30:BK1", ""), Tables::embedded());
    assert!(wander(&mut game, 74, &tables));
    let analysis = engine(20_000).analyze(&game);
    assert_eq!(tables.probe(&game.position()).unwrap().value, TableValue::Loss);
    assert!(analysis.moves[0].witness(Kind::TableLoss).is_none());
    assert_eq!(play_out(game, &mut engine(20_000)).outcome().unwrap().winner, None);
}

#[test]
fn a_proof_can_end_in_the_tables() {
    let analysis = analyze(NEAR_THE_TABLES, "");
    let proof = cited(&analysis, &analysis.reasons, Kind::ReachesWin).proof().unwrap();
    analysis.verify().unwrap();
    assert_eq!(proof.check(&game(NEAR_THE_TABLES, "")).unwrap_err().missing_table, Some(4));
}

#[test]
fn a_win_is_never_refuted_and_a_loss_always_falls_however_the_proof_ends() {
    let (mut player, mut reaching) = (engine(20_000), 0);
    let is_near = |game: &&Game| (5..=7).contains(&game.position().occupied().count());
    for game in games_in_progress(4_000).iter().filter(is_near).step_by(3) {
        let analysis = player.analyze(game);
        analysis.verify().unwrap();
        for probe in &analysis.moves {
            let has = |kinds: [Kind; 3]| kinds.iter().any(|&kind| probe.witness(kind).is_some());
            let node = analysis.graph.nodes.iter().find(|node| node.mv == probe.mv).unwrap();
            let (wins, loses) = (
                has([Kind::Wins, Kind::ReachesWin, Kind::TableWin]),
                has([Kind::Loses, Kind::ReachesLoss, Kind::TableLoss]),
            );
            assert!(!wins || node.label == Label::In, "{} {}", analysis.position, probe.mv);
            assert!(!loses || node.label == Label::Out, "{} {}", analysis.position, probe.mv);
            assert!(!loses || !probe.why_not.iter().any(|text| text.contains("playable")));
            reaching += usize::from(
                probe.witness(Kind::ReachesWin).or(probe.witness(Kind::ReachesLoss)).is_some(),
            );
        }
        assert!(
            analysis.best.is_none_or(|best| analysis.summary.contains(&best.to_string())),
            "{}",
            analysis.summary
        );
    }
    assert!(reaching > 20, "{reaching}");
    assert_eq!(analyze("W:WK15,22,K27:BK26,K31", "").best.unwrap().to_string(), "27-24");
}

#[test]
fn verify_says_when_it_lacks_a_table() {
    for fen in [FIRST_POSITION, NEAR_THE_TABLES] {
        let error = analyze(fen, "").verify_with(&Tables::none()).unwrap_err();
        assert!(matches!(error, VerifyError::MissingTable { .. }), "{error}");
    }
}

#[test]
fn verify_refuses_a_false_table_fact() {
    for (field, lie) in [("value", json!("draw")), ("plies", json!(3)), ("plies", json!(null))] {
        let mut stored = serde_json::to_value(analyze(FIRST_POSITION, "")).unwrap();
        stored["moves"][0]["witnesses"][0]["evidence"]["detail"][field] = lie;
        let error = Analysis::read(stored.to_string().as_bytes()).unwrap().verify().unwrap_err();
        assert!(matches!(error, VerifyError::Unsound { .. }), "{error}");
    }
}

#[test]
fn a_review_blames_the_move_that_lets_a_won_ending_go() {
    let start = game(FIRST_POSITION, "");
    for (mv, ending) in Tables::embedded().probe_moves(&start.position()) {
        let verdict = engine(20_000).review_move(&start, mv).unwrap().verdict;
        assert_eq!(verdict == Verdict::Blunder, ending.unwrap().value != TableValue::Win, "{mv}");
    }
}
