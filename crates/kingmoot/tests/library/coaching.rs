//! Positions that are easy to explain wrongly. Each stands for a kind of fault.

use kingmoot::{Analysis, Kind, Outlook, Probe, Status, view};

use crate::{engine, game, probe};

fn analyze(fen: &str, moves: &str) -> Analysis {
    engine(300_000).analyze(&game(fen, moves))
}

fn why_not<'a>(analysis: &'a Analysis, mv: &str) -> &'a str {
    probe(analysis, mv).why_not.as_deref().unwrap()
}

#[track_caller]
fn says(text: &str, words: &str) {
    assert!(text.contains(words), "{text}");
}

fn stands(probe: &Probe, kind: Kind) -> bool {
    probe.witness(kind).unwrap().stands
}

#[test]
fn a_line_is_quoted_through_the_jump_that_is_its_point() {
    let analysis = analyze("W:W18,20,21,22,23,26,27,28,30,31,32:B1,2,3,5,6,7,8,9,11,15,16", "");
    says(why_not(&analysis, "27-24"), "15-19 24x15 16-19 23x16 9-14 18x9 11x18x25");
    says(why_not(&analysis, "28-24"), "and get the first king");
    assert!(!why_not(&analysis, "27-24").contains("-0."));
    let tempting = probe(&analysis, "27-24");
    assert!(!stands(tempting, Kind::Threatens) && stands(tempting, Kind::Parried));
}

#[test]
fn a_man_that_is_won_back_is_not_the_reason() {
    let analysis = analyze("B:W18,20,21,23,25,26,28,29,30,31:B1,2,3,5,6,7,9,10,11,19", "");
    let lends = probe(&analysis, "3-8");
    assert!(!stands(lends, Kind::LosesPieces) && stands(lends, Kind::DropsPieces));
    says(&lends.witness(Kind::WinsBack).unwrap().text, "23x16 8-12");
    says(why_not(&analysis, "3-8"), "shot");
    says(why_not(&analysis, "3-8"), "18-14");
}

#[test]
fn more_thought_loses_no_fact_and_a_losing_move_is_not_praised() {
    let (game, mut previews) = (game("", "10-14 23-19 11-16 26-23 9-13"), Vec::new());
    let last = engine(3_000_000).analyze_with(&game, |preview| previews.push(preview.clone()));
    assert_eq!(previews.len(), 2);
    for analysis in previews.iter().chain([&last]) {
        let shot = probe(analysis, "24-20");
        assert_eq!(shot.witnesses[0].label.to_string(), "reply:wins_pieces:2");
        says(&shot.witnesses[0].text, "to a five-for-three shot");
        assert_eq!(shot.status, Status::Outclassed);
        assert!(!stands(shot, Kind::Restricts));
        says(&shot.witness(Kind::AllowsKing).unwrap().text, "lets Red break through with a");
    }
}

#[test]
fn the_expected_reply_is_never_said_to_go_wrong() {
    let analysis =
        analyze("W:W15,19,21,22,24,25,26,27,28,29,30,31:B1,2,3,4,5,6,8,10,12,13,18,20", "");
    for probe in &analysis.moves {
        let expected = probe.evaluation.as_ref().unwrap().line[1].to_string();
        let traps =
            [Kind::NarrowPath, Kind::SetsTrap].into_iter().filter_map(|kind| probe.witness(kind));
        for trap in traps {
            assert!(!trap.text.split(": ").next().unwrap().contains(&expected), "{}", trap.text);
            assert!(!trap.text.contains(&format!("{expected}, goes wrong")), "{}", trap.text);
        }
    }
    assert_eq!(probe(&analysis, "19-16").evaluation.as_ref().unwrap().line[1].to_string(), "12x19");
}

#[test]
fn a_large_lead_is_not_put_down_to_a_rule_of_thumb() {
    let analysis =
        crate::analyze("W:W15,19,21,22,23,24,25,26,27,28:B4,6,8,9,10,11,12,13,14,20", "");
    says(&analysis.summary, "only with 19-16");
    let reasons: Vec<_> =
        analysis.reasons.iter().map(|&reason| analysis.witness(reason).unwrap()).collect();
    assert!(reasons.iter().all(|reason| reason.claim.as_ref().unwrap().kind() != "principle"));
    assert!(
        reasons
            .iter()
            .any(|reason| reason.is_for() && reason.claim.as_ref().unwrap().is_consequence())
    );
}

#[test]
fn a_piece_is_named_by_the_square_that_it_holds_now() {
    let trapped = game("W:WK10,K17,K23:BK14,K24", "");
    let mut player = engine(20_000);
    let mut named = 0;
    for game in crate::games_in_progress(200).iter().step_by(2).chain([&trapped]) {
        for witness in player.analyze(game).moves.iter().flat_map(|probe| &probe.witnesses) {
            assert!(!witness.text.contains("is trapped"), "{}", witness.text);
            for rest in witness.text.split(" now on ").skip(1) {
                let square =
                    kingmoot::Square::parse(rest.split([' ', ',', ':', '.']).next().unwrap());
                assert!(game.position().piece_at(square.unwrap()).is_some(), "{}", witness.text);
                named += 1;
            }
        }
    }
    assert!(named > 0);
}

#[test]
fn the_bridge_is_given_up_and_not_built() {
    let analysis = analyze("B:W16,19,21,22,24,25,26,29,31,32:B1,2,3,5,8,9,10,12,15,18", "");
    assert_eq!(
        probe(&analysis, "3-7").witness(Kind::BreaksBridge).unwrap().text,
        "3-7 gives up the bridge on 1 and 3, and so makes it easier for White to crown."
    );
}

#[test]
fn a_tied_man_that_gets_free_defeats_the_cramp() {
    let analysis = analyze("W:WK11,23,27,28:B4,16,20,K30", "");
    let cramped = probe(&analysis, "28-24");
    assert!(!stands(cramped, Kind::Cramped));
    says(&cramped.witness(Kind::GetsFree).unwrap().text, "24-19");
    says(&view::text(&analysis), "[answered]");
}

#[test]
fn an_even_exchange_is_no_sacrifice() {
    let summary = analyze("B:WK15,K18:B5,K9,K13", "").summary;
    assert!(
        summary.starts_with("9-14 reaches a won ending by an exchange: 18x9 5x14"),
        "{summary}"
    );
}

#[test]
fn equal_moves_are_called_equal() {
    let analysis = analyze("W:WK11,14,18,19:B12,20,K27", "");
    let best = analysis.search.score.unwrap().men();
    let is_equal =
        |probe: &&Probe| (probe.evaluation.as_ref().unwrap().score.men() - best).abs() < 0.01;
    let equals: Vec<&Probe> = analysis.moves[1..].iter().filter(is_equal).collect();
    assert!(!equals.is_empty());
    for equal in equals {
        says(equal.why_not.as_ref().unwrap(), "is about as good as");
        assert!(equal.witnesses.iter().all(|witness| !witness.text.contains("below")));
    }
}

#[test]
fn every_move_gets_an_answer() {
    let analysis = analyze("", "11-15 23-19 8-11 22-17 4-8");
    assert!(
        analysis.moves.iter().all(|probe| probe.outlook.is_some() && !probe.witnesses.is_empty())
    );
    says(why_not(&analysis, "26-22"), "26-22 is playable too");
}

#[test]
fn the_seven_openings_are_all_playable() {
    let analysis = engine(3_000_000).analyze(&game("", ""));
    assert!(analysis.summary.starts_with("The game is level, and all seven moves are playable."));
    for probe in &analysis.moves[1..] {
        assert_eq!((probe.status, probe.outlook), (Status::Contender, Some(Outlook::Level)));
        assert!(probe.opinion.unwrap().disbelief() < 0.2);
    }
}

#[test]
fn paynes_draw_is_named_and_held() {
    let analysis = analyze("W:WK22,K26:B13,K14,K15", "");
    says(&analysis.summary, "This is Payne's Draw");
    assert!(["26-23", "26-30"].contains(&analysis.best.unwrap().to_string().as_str()));
    assert_eq!(analysis.moves[0].outlook, Some(Outlook::Level));
}

#[test]
fn a_man_up_is_not_called_a_win_where_unbuilt_tables_would_say() {
    let analysis = engine(3_000_000).analyze(&game("B:WK2,K23:B12,17,K30", ""));
    says(&analysis.summary, "An extra piece does not always win");
    says(&analysis.summary, "`kingmoot tables build --pieces 5`");
    assert_ne!(probe(&analysis, "12-16").outlook, Some(Outlook::Winning));
}

#[test]
fn a_jam_in_the_double_corner_is_the_idea() {
    let summary = analyze("W:WK2,31,32:B11,25,28", "").summary;
    says(&summary, "2-7");
    says(&summary, "jammed in the double corner");
}

#[test]
fn a_draw_that_can_be_claimed_comes_first() {
    let summary = analyze("B:WK32:BK1,K2", &"1-5 32-28 5-1 28-32 ".repeat(2)).summary;
    assert!(
        summary
            .starts_with("Drawn: the same position has stood three times. Either side may claim")
    );
}

#[test]
fn a_see_saw_is_named() {
    says(&analyze("W:WK22:B13,K17", "").summary, "It holds by a see-saw between 18 and 22");
}

#[test]
fn threats_come_from_letting_a_side_pass() {
    let analysis = analyze("B:W17,19,20,21,25,26,27,28,29,31:B1,2,3,5,8,10,11,12,14,18", "");
    assert_eq!(
        probe(&analysis, "5-9").witness(Kind::Threatens).unwrap().text,
        "5-9 threatens to win a man with a two-for-one shot: 18-22 25x18 14x23x32."
    );
    says(
        &analyze("B:WK3,21,28,31:B4,8,16,19", "").summary,
        "stops White's threat to win a man: 3x12.",
    );
}
