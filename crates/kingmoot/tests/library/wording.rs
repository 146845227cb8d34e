//! The wording, in snapshots. Other tests assert claims, so that a sentence can change here alone.
//!
//! `UPDATE_EXPECT=1 cargo test -p kingmoot wording` writes them again. Read what changed.

use std::collections::BTreeMap;

use expect_test::expect_file;
use kingmoot::pdn::Record;
use kingmoot::{Engine, Kind, Level, Trust, view};

use crate::{classic, engine, game, probe};

const POSITIONS: [(&str, &str); 16] = [
    ("W:W19,27,31:B5,12,17", ""),
    ("W:W18,20,21,22,23,26,27,28,30,31,32:B1,2,3,5,6,7,8,9,11,15,16", ""),
    ("B:W18,20,21,23,25,26,28,29,30,31:B1,2,3,5,6,7,9,10,11,19", ""),
    ("", "10-14 24-19 7-10 27-24 9-13"),
    ("W:W23,26,28,31,32:B1,2,4,15,K22", ""),
    ("B:WK11,21,22,26,28,29,31:B1,6,8,9,15,19,20", ""),
    ("W:WK11,23,27,28:B4,16,20,K30", ""),
    ("B:WK15,K18:B5,K9,K13", ""),
    ("W:WK22,K26:B13,K14,K15", ""),
    ("W:WK2,31,32:B11,25,28", ""),
    ("W:WK22:B13,K17", ""),
    ("W:WK19,K23:B12,K28", ""),
    ("B:W21,29:B7,17", ""),
    ("W:WK29,K30:BK1", "30-26 1-5 26-30 5-1 30-26 1-5"),
    ("B:WK32:BK1,K2", "1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32"),
    ("B:W32:B28", ""),
];

fn answers(mut engine: Engine, positions: &[(&str, &str)]) -> String {
    let mut lines = Vec::new();
    for (fen, moves) in positions {
        engine.new_game();
        let analysis = engine.analyze(&game(fen, moves));
        lines.push(format!("# {}\n{}", analysis.position, analysis.summary));
        lines.extend(
            analysis
                .moves
                .iter()
                .filter_map(|probe| Some(format!("- {}", probe.why_not.as_ref()?))),
        );
        let answered = analysis.moves.iter().flat_map(|probe| &probe.witnesses);
        let answers = answered.filter(|witness| witness.kind().group() == Kind::Removed.group());
        lines.extend(answers.map(|witness| format!("  {}", witness.text)));
    }
    lines.join("\n") + "\n"
}

#[test]
fn of_answers() {
    let mut beginner = engine(1).settings().clone();
    beginner.level = Level::new(1);
    let text = answers(engine(100_000), &POSITIONS)
        + &answers(classic(), &[POSITIONS[0], POSITIONS[5]])
        + &answers(Engine::new(beginner), &[("B:W18,30:B3,10", "")]);
    expect_file!["../data/answers.txt"].assert_eq(&text);
}

#[test]
fn of_the_rules_of_thumb() {
    use Kind::*;
    let mut settings = engine(1).settings().clone();
    settings.trust =
        Trust::try_from(Kind::positional().map(|kind| (kind, 1.0)).collect::<BTreeMap<_, _>>())
            .unwrap();
    let mut engine = Engine::new(settings);
    let sentences = [
        (TakesCentre, "B:W32:B11", "11-15"),
        (Side, "B:W32:B9", "9-13"),
        (LeavesBackRow, "B:W21-24:B2", "2-6"),
        (BreaksBridge, "B:W21-24:B1,3", "1-6"),
        (Develops, "B:W32:B4", "4-8"),
        (Supports, "B:W32:B6,15", "6-10"),
        (Cramps, "B:W17,22:B9", "9-13"),
        (Cramped, "B:W20:B7,8,12", "7-11"),
        (DogHole, "B:W32:B24", "24-28"),
        (WeakensDoubleCorner, "B:W21-24:B1,6", "6-10"),
        (Refuge, "B:WK22,K23:BK6", "6-1"),
        (Restricts, "B:W22,23:B10", "10-14"),
        (Frees, "B:W32:BK4", "4-8"),
        (Kings, "B:W12:B25", "25-29"),
        (Runaway, "B:W21:B14", "14-18"),
        (TradesAhead, "B:W22,32:B6,10,14", "14-18"),
        (TradesBehind, "B:W22,30-32:B6,10,14", "14-18"),
        (GainsTheMove, "B:W22,28,32:B6,10,14", "14-18"),
        (KeepsTempo, "B:W21,25,27-30,32:B1-5,9,14,19", "19-23"),
        (GainsTempo, "B:W18,32:B5,9", "9-14"),
    ]
    .map(|(kind, fen, mv)| {
        probe(&engine.analyze(&game(fen, "")), mv).witness(kind).unwrap().text.clone() + "\n"
    });
    expect_file!["../data/principles.txt"].assert_eq(&sentences.concat());
}

#[test]
fn of_reviews() {
    let reviews = [
        "11-15 22-18 15x22 25x18 10-14 29-25 14-17 21x14 8-11 25-21 0-1",
        "9-13 21-17 10-14 17x10",
        "[FEN \"W:W19,27,31:B5,12,17\"] 31-26 5-9 0-1",
        "[FEN \"W:W30:BK9,25\"] 30x21 9-14 21-17 14x21 1-0",
        "[FEN \"B:WK32:BK1,K3\"] 1-5 32-28 5-1 28-32 1-5 32-28 5-1 28-32",
    ]
    .map(|text| {
        let record: Record = text.parse().unwrap();
        let review = engine(30_000).review(record.game(), |_| {});
        let reasons = review.moves.iter().filter(|reviewed| !reviewed.verdict.is_bad());
        let reasons: String = reasons.map(|reviewed| format!("\n- {}", reviewed.text)).collect();
        view::review_text(&record, &review) + &reasons + "\n"
    });
    expect_file!["../data/reviews.txt"].assert_eq(&reviews.join("\n"));
}
