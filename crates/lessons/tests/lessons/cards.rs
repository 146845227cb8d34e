//! A review's mistake as a card.

use kingmoot::{Termination, pdn};
use kingmoot_lessons::card::Card;
use kingmoot_lessons::lesson::{Lesson, Mark};
use serde_json::{Value, json};

use crate::{Pupil, engine, mv};

/// 14-18 throws a man away, and so would 14-17.
pub const BLUNDER: &str = "B:W22,25,30:B3,4,14";

/// The card of a game's last mistake.
fn card_of(start: &str, moves: &str) -> Value {
    let game = pdn::read_moves(start.parse().unwrap(), moves).unwrap();
    let review = engine().review(&game, |_| {});
    let mistake = review.moves.iter().rfind(|graded| graded.better.is_some()).unwrap();
    let history = json!({ "start": start, "moves": game.moves()[..mistake.ply - 1] });
    json!({ "source": "Okoro – Ahn", "mistake": mistake, "history": history })
}

pub fn card() -> Value {
    card_of(BLUNDER, "14-18")
}

/// The last 7-3 allows a third repetition, and would win on the board alone.
fn card_from_repetition() -> Value {
    card_of("B:WK28:BK3,K8", "3-7 28-32 7-3 32-28 3-7 28-32 7-3 32-28")
}

fn pupil(card: Value) -> Pupil {
    Pupil::new(Lesson::Card { card: serde_json::from_value(card).unwrap() })
}

#[test]
fn any_move_that_holds_is_accepted_and_a_wrong_one_is_refuted_without_the_answer() {
    let mut pupil = pupil(card());
    let better = pupil.hinted();
    for (tried, jump) in [("14-18", "22x15"), ("14-17", "22x13")] {
        let ruling = pupil.judge(mv(tried));
        assert_eq!((ruling.mark, ruling.line[0]), (Mark::Wrong, mv(jump)));
        assert!(!ruling.text.contains(&better.to_string()), "{}", ruling.text);
    }
    let moves = pupil.game.position().legal_moves();
    let held: Vec<_> =
        moves.into_iter().filter(|&mv| pupil.judge(mv).mark == Mark::Solved).collect();
    assert!(held.len() > 1 && held.contains(&better), "{held:?}");
}

#[test]
fn a_card_with_no_better_move_is_refused() {
    for (field, value) in
        [("better", json!(null)), ("better", json!("14-18")), ("move", json!("1-5"))]
    {
        let mut card = card();
        card["mistake"][field] = value;
        let error = serde_json::from_value::<Card>(card).unwrap_err().to_string();
        assert!(error.contains("needs a legal move and a better one"), "{error}");
    }
}

#[test]
fn a_card_shows_the_repetition_that_its_mistake_allowed() {
    let mut pupil = pupil(card_from_repetition());
    assert_eq!((pupil.first, pupil.lesson.task().unwrap().notes.len()), (6, 1));
    let ruling = pupil.judge(mv("7-3"));
    assert_eq!(
        (ruling.mark, ruling.line, ruling.draw_rule),
        (Mark::Wrong, vec![mv("32-28")], Some(Termination::ThreefoldRepetition))
    );
    assert_eq!(pupil.judge(pupil.hinted()).mark, Mark::Solved);
}

#[test]
fn a_card_of_format_1_has_no_history_and_is_judged_on_its_board() {
    let mut card = card_from_repetition();
    card.as_object_mut().unwrap().remove("history");
    let mut pupil = pupil(card);
    let marks = [mv("7-3"), pupil.hinted()].map(|mv| pupil.judge(mv).mark);
    assert_eq!((pupil.first, marks), (0, [Mark::Solved; 2]));

    let mut card = card_of("B:WK18:BK1,K10", "10-15");
    card.as_object_mut().unwrap().remove("history");
    let played = mv(card["mistake"]["move"].as_str().unwrap());
    assert_eq!(self::pupil(card).judge(played).mark, Mark::Wrong);
}

#[test]
fn a_card_keeps_only_the_history_that_counts_and_that_leads_to_it() {
    let read = |card: &Value| serde_json::from_value::<Card>(card.clone());
    let mut card = card();
    card["history"] = json!({ "start": "W:W25,26,30:B3,4,14", "moves": ["26-22"] });
    assert_eq!(json!(read(&card).unwrap())["history"], json!({ "start": BLUNDER, "moves": [] }));
    for astray in ["26-23", "1-5"] {
        card["history"]["moves"][0] = astray.into();
        assert!(read(&card).unwrap_err().to_string().contains("does not lead there"));
    }
}
