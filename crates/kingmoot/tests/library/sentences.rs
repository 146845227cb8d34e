//! What the engine says is true, and says why.

use kingmoot::{Kind, Status, Tactic};

use crate::{analyze, engine, game, games_in_progress, probe};

#[test]
fn a_shot_is_named_with_its_line() {
    let analysis = analyze("W:W23,26,28,31,32:B1,2,4,15,K22", "");
    assert!(
        analysis
            .summary
            .starts_with("26x17 is the only legal move, and White is winning. It wins a piece"),
        "{}",
        analysis.summary
    );

    let analysis = analyze("W:W23,26,28,30:B1,4,8,15", "");
    assert_eq!(probe(&analysis, "23-19").witness(Kind::WinsPieces), None, "one for one is a trade");
    let analysis = analyze("W:W23,26,28,30:B1,4,15,16", "");
    let fact = &probe(&analysis, "23-19").witnesses[0];
    assert!(
        fact.text.starts_with("23-19 wins a man by force with a two-for-one shot"),
        "{}",
        fact.text
    );
    assert_eq!(fact.tactics, [Tactic::Shot]);
}

#[test]
fn a_king_is_never_called_a_man() {
    let analysis = analyze("B:W22,25,30:B3,4,K14", "");
    assert!(probe(&analysis, "14-18").witnesses[0].text.starts_with("14-18 loses a piece"));
}

#[test]
fn why_not_gives_the_fault_that_the_chosen_move_lacks() {
    let analysis = analyze("", "11-15 23-19");
    let answer = analysis.why_not("12-16".parse().unwrap()).unwrap();
    assert!(
        answer.starts_with("12-16 loses a man: 19x12")
            && answer.contains(&analysis.best.unwrap().to_string()),
        "{answer}"
    );
    assert_eq!(analysis.why_not(analysis.best.unwrap()), None);
}

#[test]
fn every_sentence_names_its_move_and_every_quoted_line_is_legal() {
    let mut player = engine(8_000);
    for game in games_in_progress(300) {
        for probe in player.analyze(&game).moves {
            assert_eq!(probe.why_not.is_none(), probe.status == Status::Chosen);
            assert_ne!(probe.why_not.as_deref(), Some(""));
            for witness in &probe.witnesses {
                assert!(
                    witness.text.contains(&probe.mv.to_string()) && witness.text.ends_with('.'),
                    "{}",
                    witness.text
                );
                assert!(!witness.squares.is_empty());
            }
            let mut onward = game.clone();
            probe
                .evaluation
                .iter()
                .flat_map(|value| &value.line)
                .for_each(|&mv| onward.play(mv).unwrap());
        }
    }
}

#[test]
fn a_sound_sacrifice_is_not_just_called_a_loss() {
    let mut player = engine(20_000);
    let mut sacrifices = 0;
    for game in games_in_progress(400).iter().filter(|game| game.position().legal_moves().len() > 1)
    {
        let chosen = player.analyze(game).moves.remove(0);
        if let Some(answer) = chosen.witness(Kind::Compensation) {
            let loss = chosen.witness(Kind::LosesPieces).or(chosen.witness(Kind::DropsPieces));
            assert!(!loss.unwrap().stands && answer.text.contains("sound sacrifice"));
            sacrifices += 1;
        }
    }
    assert!(sacrifices > 0);
}

#[test]
fn a_line_that_ends_the_game_is_a_win_and_not_a_heap_of_pieces() {
    for nodes in [2_000, 20_000, 200_000] {
        let analysis = engine(nodes).analyze(&game("B:WK22:B8,26,K27", ""));
        let gains = analysis.moves.iter().filter_map(|probe| probe.witness(Kind::WinsPieces));
        assert!(gains.into_iter().all(|gain| gain.label.magnitude == Some(1)));
        assert!(nodes < 200_000 || analysis.moves[0].witness(Kind::Wins).is_some());
    }
}
