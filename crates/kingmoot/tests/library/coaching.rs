//! Positions that are easy to explain wrongly. Each stands for a kind of fault.

use kingmoot::{
    Advice, Analysis, Engine, Kind, KnownEnding, Level, Outlook, Point, Probe, Square, Status,
    Tactic, Witness, view,
};

use crate::{cited, engine, game, games_in_progress, line, probe};

fn analyze(fen: &str, moves: &str) -> Analysis {
    engine(300_000).analyze(&game(fen, moves))
}

/// The witness of a kind that the summary rests on.
#[track_caller]
fn idea(analysis: &Analysis, kind: Kind) -> &Witness {
    cited(analysis, &analysis.reasons, kind)
}

/// The witness of a kind that says why not a move.
#[track_caller]
fn why_not<'a>(analysis: &'a Analysis, mv: &str, kind: Kind) -> &'a Witness {
    cited(analysis, &probe(analysis, mv).reasons, kind)
}

fn stands(probe: &Probe, kind: Kind) -> bool {
    probe.witness(kind).unwrap().stands
}

#[test]
fn a_line_is_quoted_through_the_jump_that_is_its_point() {
    let analysis = analyze("W:W18,20,21,22,23,26,27,28,30,31,32:B1,2,3,5,6,7,8,9,11,15,16", "");
    let tempting = probe(&analysis, "27-24");
    assert!(
        tempting
            .spans
            .iter()
            .any(|span| span.text.starts_with("15-19 24x15 16-19 23x16 9-14 18x9 11x18x25"))
    );
    assert!(!stands(tempting, Kind::Threatens) && stands(tempting, Kind::Parried));
    why_not(&analysis, "28-24", Kind::AllowsKing);
}

#[test]
fn a_man_that_is_won_back_is_not_the_reason() {
    let analysis = analyze("B:W18,20,21,23,25,26,28,29,30,31:B1,2,3,5,6,7,9,10,11,19", "");
    let lends = probe(&analysis, "3-8");
    assert!(!stands(lends, Kind::LosesPieces));
    assert!(line(lends.witness(Kind::WinsBack).unwrap()).starts_with("3-8 23x16 8-12"));
    assert_eq!(why_not(&analysis, "3-8", Kind::DropsPieces).tactics, [Tactic::Shot]);
}

#[test]
fn more_thought_loses_no_fact_and_a_losing_move_is_not_praised() {
    let (game, mut previews) = (game("", "10-14 23-19 11-16 26-23 9-13"), Vec::new());
    let last = engine(3_000_000).analyze_with(&game, |preview| previews.push(preview.clone()));
    assert_eq!(previews.len(), 2);
    for analysis in previews.iter().chain([&last]) {
        let shot = probe(analysis, "24-20");
        assert_eq!(shot.witnesses[0].label.to_string(), "reply:wins_pieces:2");
        assert_eq!(
            (shot.status, &shot.witnesses[0].tactics[..]),
            (Status::Outclassed, &[Tactic::Shot][..])
        );
        assert!(!stands(shot, Kind::Restricts) && stands(shot, Kind::AllowsKing));
    }
}

#[test]
fn the_expected_reply_is_never_said_to_go_wrong() {
    let analysis =
        analyze("W:W15,19,21,22,24,25,26,27,28,29,30,31:B1,2,3,4,5,6,8,10,12,13,18,20", "");
    for probe in &analysis.moves {
        let expected = probe.evaluation.as_ref().unwrap().line[1];
        for witness in &probe.witnesses {
            match &witness.claim {
                Some(Point::Trap { line, .. }) => assert_ne!(line[1], expected),
                Some(Point::Principle { wrong, .. }) => assert!(!wrong.contains(&expected)),
                _ => {}
            }
        }
    }
    assert_eq!(probe(&analysis, "19-16").evaluation.as_ref().unwrap().line[1].to_string(), "12x19");
}

#[test]
fn a_large_lead_is_not_put_down_to_a_rule_of_thumb() {
    let analysis =
        crate::analyze("W:W15,19,21,22,23,24,25,26,27,28:B4,6,8,9,10,11,12,13,14,20", "");
    assert_eq!(
        idea(&analysis, Kind::OnlyMove),
        probe(&analysis, "19-16").witness(Kind::OnlyMove).unwrap()
    );
    let reasons = || analysis.reasons.iter().map(|&reason| analysis.witness(reason).unwrap());
    assert!(reasons().all(|reason| reason.claim.as_ref().unwrap().kind() != "principle"));
    assert!(
        reasons().any(|reason| reason.is_for() && reason.claim.as_ref().unwrap().is_consequence())
    );
}

#[test]
fn a_piece_is_named_by_the_square_that_it_holds_now() {
    let (trapped, mut player, mut named) = (game("W:WK10,K17,K23:BK14,K24", ""), engine(20_000), 0);
    for game in games_in_progress(200).iter().step_by(2).chain([&trapped]) {
        for witness in player.analyze(game).moves.iter().flat_map(|probe| &probe.witnesses) {
            for rest in witness.text.split(" now on ").skip(1) {
                let square = Square::parse(rest.split([' ', ',', ':', '.']).next().unwrap());
                assert!(game.position().piece_at(square.unwrap()).is_some(), "{}", witness.text);
                named += 1;
            }
        }
    }
    assert!(named > 0);
}

#[test]
fn a_tied_man_that_gets_free_defeats_the_cramp() {
    let analysis = analyze("W:WK11,23,27,28:B4,16,20,K30", "");
    let cramped = probe(&analysis, "28-24");
    assert!(!stands(cramped, Kind::Cramped));
    assert!(line(cramped.witness(Kind::GetsFree).unwrap()).contains("24-19"));
    assert!(view::text(&analysis).contains("[answered]"));
}

#[test]
fn equal_moves_are_not_outclassed() {
    let analysis = analyze("W:WK11,14,18,19:B12,20,K27", "");
    let best = analysis.search.score.unwrap().men();
    let is_equal =
        |probe: &&Probe| (probe.evaluation.as_ref().unwrap().score.men() - best).abs() < 0.01;
    let equals: Vec<&Probe> = analysis.moves[1..].iter().filter(is_equal).collect();
    assert!(!equals.is_empty() && equals.iter().all(|equal| equal.status == Status::Contender));
}

#[test]
fn every_move_gets_an_answer() {
    let analysis = analyze("", "11-15 23-19 8-11 22-17 4-8");
    assert!(
        analysis.moves.iter().all(|probe| probe.outlook.is_some() && !probe.witnesses.is_empty())
    );
    assert!(stands(probe(&analysis, "26-22"), Kind::Playable));
}

#[test]
fn the_seven_openings_are_all_playable() {
    for probe in &engine(3_000_000).analyze(&game("", "")).moves[1..] {
        assert_eq!((probe.status, probe.outlook), (Status::Contender, Some(Outlook::Level)));
        assert!(probe.opinion.unwrap().disbelief() < 0.2);
    }
}

#[test]
fn paynes_draw_is_named_and_held() {
    let analysis = analyze("W:WK22,K26:B13,K14,K15", "");
    let claim = &idea(&analysis, Kind::KnownEnding).claim;
    assert!(matches!(claim, Some(Point::Ending { name: KnownEnding::PaynesDraw, .. })));
    assert!(["26-23", "26-30"].contains(&analysis.best.unwrap().to_string().as_str()));
    assert_eq!(analysis.moves[0].outlook, Some(Outlook::Level));
}

#[test]
fn a_man_up_is_not_called_a_win_where_unbuilt_tables_would_say() {
    let analysis = engine(3_000_000).analyze(&game("B:WK2,K23:B12,17,K30", ""));
    assert!(matches!(analysis.advice, Some(Advice::BuildTables { pieces: 5, .. })));
    assert_ne!(probe(&analysis, "12-16").outlook, Some(Outlook::Winning));
    crate::spans::check(&analysis);
}

#[test]
fn a_jam_a_see_saw_and_a_threat_that_is_stopped_are_ideas() {
    assert!(
        line(idea(&analyze("W:WK2,31,32:B11,25,28", ""), Kind::LeavesNoSafeMove))
            .starts_with("2-7")
    );
    idea(&analyze("W:WK22:B13,K17", ""), Kind::SeeSaw);
    assert_eq!(line(idea(&analyze("B:WK3,21,28,31:B4,8,16,19", ""), Kind::Stops)), "3x12");
}

#[test]
fn a_shot_is_a_fact_and_a_trade_is_no_shot() {
    let analysis = crate::analyze("W:W23,26,28,30:B1,4,8,15", "");
    assert_eq!(probe(&analysis, "23-19").witness(Kind::WinsPieces), None);
    let analysis = crate::analyze("W:W23,26,28,30:B1,4,15,16", "");
    let fact = &probe(&analysis, "23-19").witnesses[0];
    assert_eq!(
        (fact.label.to_string().as_str(), &fact.tactics[..]),
        ("pro:wins_pieces:1", &[Tactic::Shot][..])
    );
}

#[test]
fn why_not_gives_the_fault_that_the_chosen_move_lacks() {
    let analysis = crate::analyze("", "11-15 23-19");
    assert_eq!(line(why_not(&analysis, "12-16", Kind::LosesPieces)), "12-16 19x12");
    assert_eq!(analysis.why_not(analysis.best.unwrap()), None);
}

#[test]
fn a_king_that_need_not_be_given_is_no_merit() {
    let analysis =
        engine(2_000_000).analyze(&game("B:WK11,21,22,26,28,29,31:B1,6,8,9,15,19,20", ""));
    assert!(analysis.moves[0].witness(Kind::GainsKing).is_some());
    let reasons = analysis.moves.iter().flat_map(|probe| &probe.reasons).chain(&analysis.reasons);
    assert!(
        reasons
            .into_iter()
            .all(|&reason| analysis.witness(reason).unwrap().kind() != Kind::GainsKing)
    );
}

#[test]
fn a_sound_sacrifice_is_not_just_called_a_loss() {
    let (mut player, mut sacrifices) = (engine(20_000), 0);
    for game in games_in_progress(400).iter().filter(|game| game.position().legal_moves().len() > 1)
    {
        let chosen = player.analyze(game).moves.remove(0);
        if chosen.witness(Kind::Compensation).is_some() {
            assert!(
                !chosen
                    .witness(Kind::LosesPieces)
                    .or(chosen.witness(Kind::DropsPieces))
                    .unwrap()
                    .stands
            );
            sacrifices += 1;
        }
    }
    assert!(sacrifices > 0);
}

#[test]
fn a_line_that_ends_the_game_is_a_win_and_not_a_heap_of_pieces() {
    for nodes in [2_000, 20_000, 200_000] {
        let analysis = engine(nodes).analyze(&game("B:WK22:B8,26,K27", ""));
        let mut gains = analysis.moves.iter().filter_map(|probe| probe.witness(Kind::WinsPieces));
        assert!(gains.all(|gain| gain.label.magnitude == Some(1)));
        assert!(nodes < 200_000 || analysis.moves[0].witness(Kind::Wins).is_some());
    }
}

#[test]
fn a_level_that_does_not_search_gives_its_rule_of_thumb() {
    let mut settings = engine(1).settings().clone();
    settings.level = Level::new(1);
    let decision = Engine::new(settings).choose_move(&game("", "11-15 23-19")).unwrap();
    idea(&decision.analysis, Kind::Develops);
}

#[test]
fn the_text_gives_the_whole_main_line() {
    let analysis = analyze("", "11-15 23-19");
    let main_line = &analysis.moves[0].evaluation.as_ref().unwrap().line;
    let text = view::text(&analysis).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(main_line.len() > 10 && text.contains(&kingmoot::lines::text(main_line)));
}
