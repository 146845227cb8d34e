//! The figures of dialectical-checkers, as wins-draws-losses (plies).

use kingmoot_lab::statistics::Tally;
use kingmoot_search::Stop;

use crate::{eval, play, two_move_plan};

fn figure(tally: Tally) -> String {
    format!("{tally} ({})", tally.plies)
}

fn evaluation(player: &str) -> Vec<String> {
    let (report, _) = eval(player, 48, &[1, 2, 4]).run(None, &Stop::new(), |_| {}).unwrap();
    report.matchups.iter().map(|matchup| figure(matchup.tally)).collect()
}

fn every_opening(player: &str) -> [String; 3] {
    ["minimax:1", "minimax:2", "minimax:4"]
        .map(|opponent| figure(play(&two_move_plan(player, opponent)).tally))
}

#[test]
fn categoriser_48() {
    assert_eq!(
        evaluation("classic,graded=categoriser"),
        ["48-0-0 (2012)", "35-12-1 (2654)", "11-34-3 (3342)", "0-40-8 (3715)"]
    );
}

#[test]
fn opinion_48() {
    assert_eq!(
        evaluation("classic"),
        ["45-3-0 (2223)", "38-8-2 (2333)", "8-37-3 (3867)", "1-40-7 (3711)"]
    );
}

#[test]
fn categoriser_98() {
    assert_eq!(
        every_opening("classic,graded=categoriser"),
        ["71-25-2 (5367)", "20-72-6 (6974)", "0-77-21 (7768)"]
    );
}

#[test]
fn opinion_98() {
    assert_eq!(every_opening("classic"), ["79-16-3 (4875)", "16-78-4 (7684)", "3-84-11 (7786)"]);
}
