//! The layers, the selector and the limits.

use std::collections::BTreeMap;

use kingmoot::argue::Label;
use kingmoot::{
    Color, Engine, Game, Kind, Level, Limits, NodeKind, Settings, Status, Stop, Tier, Trust, view,
};

use crate::{analyze, cited, classic, engine, game, games_in_progress, probe};

#[test]
fn a_winning_sacrifice_is_proven_and_every_move_has_witnesses() {
    let analysis = analyze("W:W19,27,31:B5,12,17", "");
    assert_eq!(cited(&analysis, &analysis.reasons, Kind::Wins).label.magnitude, Some(7));
    assert_eq!(analysis.moves.len(), 5);
    assert!(
        analysis.moves.iter().all(|probe| !probe.witnesses.is_empty() && probe.opinion.is_some())
    );
}

#[test]
fn only_outcomes_refute_the_engines_moves() {
    let sacrifice = game("B:W30:BK13,25", "");
    assert_eq!(probe(&classic().analyze(&sacrifice), "13-9").status, Status::Refuted);
    let analysis = engine(100_000).analyze(&sacrifice);
    assert_eq!(probe(&analysis, "13-9").witnesses[0].label.to_string(), "pro:wins:5");
    assert_ne!(probe(&analysis, "13-9").status, Status::Refuted);

    let blunder = analyze("", "11-15 23-19");
    assert_eq!(probe(&blunder, "12-16").status, Status::Outclassed);
    assert_eq!(probe(&blunder, "12-16").witnesses[0].label.to_string(), "reply:wins_pieces:1");
}

#[test]
fn a_proven_loss_falls_in_the_crisp_layer_and_an_edit_revives_it() {
    let analysis = crate::without_tables(100_000).analyze(&game("B:W18,32:BK10", ""));
    let refuted = probe(&analysis, "10-14");
    assert_eq!(probe(&analysis, "10-6").witness(Kind::Loses), None);
    assert_eq!((refuted.status, refuted.opinion), (Status::Refuted, None));

    let node = analysis.graph.nodes.iter().position(|node| node.mv == refuted.mv).unwrap();
    let mut framework = analysis.graph.framework().unwrap();
    assert_eq!(framework.grounded()[node], Label::Out);
    let (reply, _) = framework.attacks().find(|&(_, target)| target == node).unwrap();
    let answer = framework.add_argument();
    framework.add_attack(answer, reply).unwrap();
    assert_eq!(framework.grounded()[node], Label::In);
}

#[test]
fn if_every_move_falls_all_return_and_the_longest_resistance_is_chosen() {
    let analysis = analyze("W:WK25:BK18,K19", "");
    let plies: Vec<u32> = (analysis.moves.iter())
        .map(|probe| probe.witness(Kind::Loses).unwrap().label.magnitude.unwrap())
        .collect();
    assert!(
        plies.is_sorted_by(|one, other| one >= other) && plies[0] > plies[plies.len() - 1],
        "{plies:?}"
    );
    assert!(
        analysis
            .moves
            .iter()
            .all(|probe| probe.status != Status::Refuted && probe.opinion.is_some())
    );
}

#[test]
fn history_makes_a_draw_that_the_weaker_side_takes() {
    let analysis = analyze("B:WK32:BK1,K3", "1-5 32-28 5-1 28-32 1-5 32-28 5-1");
    assert_eq!(analysis.best.unwrap().to_string(), "28-32");
    assert_eq!(analysis.moves[0].witnesses[0].label.to_string(), "reply:draws:1");
}

#[test]
fn a_move_that_draws_is_refuted_when_another_wins() {
    let analysis = analyze("W:WK25:BK14", "25-29 14-10 29-25 10-14 25-29 14-10 29-25");
    assert_ne!(probe(&analysis, "10-14").status, Status::Refuted);
    let analysis = analyze("W:WK25:BK18,K14", "25-29 14-10 29-25 10-14 25-29 14-10 29-25");
    assert!(analysis.moves[0].witness(Kind::Wins).is_some());
    assert_eq!(probe(&analysis, "10-14").status, Status::Refuted);
}

#[test]
fn reasons_overrule_the_search_and_one_is_decisive_only_if_it_changes_the_move() {
    let (mut overruled, mut player) = (0, engine(5_000));
    for game in games_in_progress(400) {
        let analysis = player.analyze(&game);
        let Some(chosen) =
            analysis.moves.first().filter(|probe| Some(probe.mv) != analysis.search.best)
        else {
            continue;
        };
        assert!(
            chosen.witness(Kind::Outclassed).is_none() || chosen.witnesses[0].tier == Tier::Fact
        );
        for witness in chosen.witnesses.iter().filter(|witness| witness.kind() == Kind::TakesCentre)
        {
            let mut without = analysis.clone();
            without.moves[0].witnesses.retain(|other| other != witness);
            let changed_the_move = without.verify().unwrap_err().to_string().starts_with("at best");
            assert_eq!(witness.decisive, changed_the_move, "{}", analysis.position);
            overruled += usize::from(witness.decisive);
        }
    }
    assert!(overruled > 0);
}

#[test]
fn with_no_trusted_reason_no_positional_witness_is_called() {
    let mut settings = Settings::default();
    (settings.limits, settings.trust) =
        (Limits::nodes(20_000), Trust::try_from(BTreeMap::new()).unwrap());
    let analysis = Engine::new(settings).analyze(&Game::new());
    assert_eq!(analysis.best, analysis.search.best);
    assert!(analysis.moves.iter().all(|probe| probe.witnesses.len() == 1));
}

#[test]
fn the_opinion_graph_resolves_to_the_stored_opinions() {
    for analysis in [analyze("", "11-15 23-19"), classic().analyze(&game("", "11-15 23-19"))] {
        let resolved =
            analysis.graph.opinion_graph().unwrap().resolve(analysis.method.fusion()).unwrap();
        for (node, opinion) in analysis
            .graph
            .nodes
            .iter()
            .zip(resolved)
            .filter(|(node, _)| node.kind == NodeKind::Move)
        {
            assert!(node.opinion.is_none_or(|stored| stored == opinion));
            assert_eq!(node.opinion, analysis.probe(node.mv).unwrap().opinion);
        }
    }
}

#[test]
fn a_node_limit_holds_and_repeats_exactly() {
    for nodes in [1, 2, 10, 100, 3_000, 60_000] {
        for game in games_in_progress(90).iter().step_by(9) {
            let mut used = engine(nodes);
            used.analyze(&Game::new());
            used.new_game();
            let [mut first, mut second] =
                [engine(nodes), used].map(|mut engine| engine.analyze(game));
            (first.search.seconds, second.search.seconds) = (0.0, 0.0);
            assert_eq!(first, second);
            assert!(first.search.nodes <= nodes);
            assert_eq!(first.best.is_some(), game.position().can_move());
        }
    }
}

#[test]
fn a_raised_stop_still_gives_a_legal_move() {
    let mut settings = Settings::default();
    (settings.limits, settings.threads) = (Limits::default(), 2);
    settings.limits.stop.insert(Stop::new()).raise();
    let decision = Engine::new(settings).choose_move(&Game::new()).unwrap();
    assert!(Game::new().play(decision.best).is_ok());
}

#[test]
fn a_finished_game_says_who_won_and_why() {
    let analysis = analyze("B:W32:B28", "");
    assert_eq!((analysis.best, analysis.outcome.unwrap().winner), (None, Some(Color::White)));
    let repeated = analyze("B:WK32:BK1,K3", &"1-5 32-28 5-1 28-32 ".repeat(2));
    assert!(repeated.best.is_some() && repeated.outcome.is_some());
}

#[test]
fn a_thicket_of_capture_routes_is_debated_in_full() {
    let thicket = game("B:W6,7,8,14,15,16,21,22,23,24,30:BK9,K13,K25,K26,K28,K29,K31,K32", "");
    assert_eq!(thicket.position().legal_moves().len(), 34);
    for game in [thicket, game("B:W6,7,8,14,15,16,22,23,24,K32:BK1,K4,K25,K28", "")] {
        for analysis in [engine(50_000).analyze(&game), classic().analyze(&game)] {
            assert_eq!(analysis.moves.len(), game.position().legal_moves().len());
            analysis.verify().unwrap();
        }
    }
}

#[test]
fn level_one_does_not_see_the_reply_and_level_two_does() {
    let choice = |level| {
        let mut settings = Settings::default();
        settings.level = Level::new(level);
        Engine::new(settings).choose_move(&game("B:W18,30:B3,10", "")).unwrap().best.to_string()
    };
    assert_eq!(choice(1), "10-14");
    assert!(!["10-14", "10-15"].contains(&choice(2).as_str()));
}

#[test]
fn the_solvers_file_and_the_drawing_hold_the_graph() {
    let analysis = analyze("B:WK29:BK18", "");
    assert_eq!(
        view::apx(&analysis).lines().filter(|line| line.starts_with("att(")).count(),
        analysis.graph.framework().unwrap().attacks().count()
    );
    assert!(view::apx(&analysis).contains("arg(m18_22)."));
    assert_eq!(view::dot(&analysis).matches(" -> ").count(), analysis.graph.edges.len());
}
