//! Pressing a fallible opponent.

use kingmoot::{Analysis, Engine, Game, Kind};
use serde_json::{Value, json};

use crate::{cited, engine, game};

fn pressing(nodes: u64) -> Engine {
    let mut settings = engine(nodes).settings().clone();
    settings.traps = true;
    Engine::new(settings)
}

/// The first plies of a careful game from each first move.
fn level_games() -> Vec<Game> {
    let (mut player, mut games) = (engine(3_000), Vec::new());
    for first in Game::new().position().legal_moves() {
        let mut game = Game::new();
        game.push(first);
        while game.moves().len() < 40 {
            games.push(game.clone());
            game.push(player.choose_move(&game).unwrap().best);
        }
    }
    games
}

fn presses(analysis: &Analysis) -> bool {
    analysis.moves.iter().any(|probe| probe.witness(Kind::Presses).is_some())
}

#[test]
fn a_trap_wins_among_sound_moves_and_is_said_and_verified() {
    let (mut on, mut off, mut preferred) = (pressing(50_000), engine(5_000), [0; 2]);
    for game in &level_games() {
        assert!(!presses(&off.analyze(game)));
        let debates = [on.analyze(game), on.choose_move(game).unwrap().analysis];
        for (analysis, preferred) in debates.iter().zip(&mut preferred) {
            analysis.verify().unwrap_or_else(|error| panic!("{}: {error}", game.position()));
            assert!(analysis.search.nodes <= 50_000);
            let chosen = &analysis.moves[0];
            if chosen.witness(Kind::Presses).is_some() && analysis.best != analysis.search.best {
                assert!(chosen.witness(Kind::SearchClose).is_some(), "{}", game.position());
                cited(analysis, &analysis.reasons, Kind::Presses);
                crate::spans::check(analysis);
                *preferred += 1;
            }
        }
    }
    assert!(preferred.iter().all(|&count| count > 0), "{preferred:?}");
}

#[test]
fn a_forged_trap_fails() {
    let mut engine = pressing(50_000);
    let mut analyses = level_games().into_iter().map(|game| engine.analyze(&game));
    let analysis = analyses.find(|one| one.moves[0].witness(Kind::Presses).is_some()).unwrap();
    let chosen = &analysis.moves[0];
    let place = chosen.witnesses.iter().position(|one| one.kind() == Kind::Presses).unwrap();
    let expected = chosen.evaluation.as_ref().unwrap().line[1];
    for (field, lie) in [
        ("percent", json!(100)),
        ("percent", json!(1)),
        ("wrong", json!([])),
        ("wrong", json!([chosen.mv])),
        ("wrong", json!([expected])),
    ] {
        let mut forged: Value = analysis.to_json().parse().unwrap();
        forged["moves"][0]["witnesses"][place]["claim"][field] = lie;
        let error = Analysis::read(forged.to_string().as_bytes()).unwrap().verify().unwrap_err();
        assert!(error.to_string().contains(&format!("witnesses[{place}]")), "{error}");
    }
}

#[test]
fn the_bonus_for_pieces_stays_out_of_the_scores() {
    let (mut on, mut off, start) = (pressing(50_000), engine(50_000), game("", ""));
    let [pressed, plain] = [&mut on, &mut off]
        .map(|engine| engine.choose_move(&start).unwrap().analysis.search.score.unwrap().men());
    assert!((pressed - plain).abs() < 0.05, "{pressed} {plain} ");

    on.new_game();
    off.new_game();
    assert_eq!(on.analyze(&start).search.score, off.analyze(&start).search.score);
}
