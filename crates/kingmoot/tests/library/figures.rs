//! The engine against solved endings, published problems and other engines' labels.
//! Run with `--nocapture` to see the counts.

use kingmoot::pdn::{GameResult, Reader};
use kingmoot::review::{Verdict, default_limits};
use kingmoot::{Kind, Status};

use crate::{Solved, engine, game, solved_endings, without_tables};

#[test]
fn every_win_within_21_plies_is_kept() {
    let wins: Vec<Solved> =
        solved_endings().filter(|ending| ending.value == "win" && ending.plies <= 21).collect();
    assert_eq!(wins.len(), 255);
    for Solved { fen, keeping, .. } in wins {
        assert!(
            keeping.contains(&without_tables(300_000).analyze(&game(fen, "")).best.unwrap()),
            "{fen}"
        );
        assert!(
            keeping.contains(&without_tables(300_000).choose_move(&game(fen, "")).unwrap().best),
            "{fen}"
        );
    }
}

#[test]
fn every_win_within_11_plies_is_proven() {
    for Solved { fen, .. } in
        solved_endings().filter(|ending| ending.value == "win" && ending.plies <= 11)
    {
        assert!(
            without_tables(1_000_000).analyze(&game(fen, "")).moves[0]
                .witness(Kind::Wins)
                .is_some(),
            "{fen}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn no_fact_contradicts_a_solved_ending() {
    let mut outcomes = 0;
    for Solved { fen, value, plies, keeping } in solved_endings() {
        for probe in without_tables(300_000).analyze(&game(fen, "")).moves {
            let keeps = keeping.contains(&probe.mv);
            let within = |kind| probe.witness(kind).and_then(|witness| witness.label.magnitude);
            assert!(!(keeps && value != "loss" && probe.status == Status::Refuted), "{fen}");
            assert!(
                within(Kind::Wins)
                    .is_none_or(|claimed| keeps && value == "win" && claimed >= plies),
                "{fen}"
            );
            assert!(within(Kind::Loses).is_none() || !keeps || value == "loss", "{fen}");
            outcomes += usize::from(within(Kind::Wins).or(within(Kind::Loses)).is_some());
        }
    }
    println!("{outcomes} proven outcomes agree with the solved endings");
    assert!(outcomes > 500);
}

#[test]
#[ignore = "needs the public data"]
fn most_won_beginners_problems_are_proven() {
    let folder = std::env::var("KINGMOOT_PUBLIC_DATA").unwrap();
    let records = Reader::new(std::fs::File::open(format!("{folder}/beginner.pdn")).unwrap())
        .map(Result::unwrap);
    let (mut won, mut proven) = (0, 0);
    for record in records {
        let GameResult::Win(winner) = record.result() else { continue };
        let analysis = without_tables(1_000_000).analyze(record.game());
        won += 1;
        proven += usize::from(
            analysis.moves[0]
                .witnesses
                .iter()
                .filter_map(|witness| witness.proof())
                .any(|proof| proof.side == winner),
        );
    }
    println!("{proven} of {won} won problems have a proof");
    assert!(won == 47 && proven >= 35);
}

#[test]
#[ignore = "slow"]
fn review_flags_losing_moves_and_spares_sound_ones() {
    let mut reviewer = engine(1);
    reviewer.set_limits(default_limits());
    let (mut losing, mut sound) = (0, 0);
    for row in include_str!("../data/reviews.tsv").lines().skip(1) {
        let [fen, mv, label] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        if reviewer.review(&game(fen, mv), |_| {}).moves[0].verdict >= Verdict::Mistake {
            *if label == "sound" { &mut sound } else { &mut losing } += 1;
        }
    }
    println!("flagged {losing} of 150 losing moves, and {sound} of 150 sound ones");
    assert!(losing >= 143 && sound <= 3);
}
