//! The list of events, and what is worked out from it.

use kingmoot_lessons::progress::{Event, Grade, Overview, Progress};
use kingmoot_lessons::puzzle;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::cards::{BLUNDER, card};

const HOUR: i64 = 3_600_000;
/// Noon in UTC, on a day of 2024.
const NOON: i64 = (20_000 * 24 + 12) * HOUR;

fn event(at: i64, mut deed: Value) -> Event {
    deed["at"] = at.into();
    serde_json::from_value(deed).unwrap()
}

fn tried(at: i64, id: impl ToString, rating: u32, theme: &str, grade: &str) -> Event {
    let id = id.to_string();
    event(
        at,
        json!({ "kind": "puzzle", "id": id, "rating": rating, "themes": [theme], "grade": grade }),
    )
}

fn overview(progress: &Progress, now: i64, offset: i16) -> Overview {
    progress.overview(serde_json::from_value(json!({ "now": now, "offset": offset })).unwrap())
}

#[test]
fn a_card_comes_back_later_each_time_and_tomorrow_after_a_lapse() {
    let mut progress =
        Progress::from_iter([event(NOON, json!({ "kind": "card", "card": card() }))]);
    let recall = |progress: &mut Progress, at, grade| {
        progress.add([event(at, json!({ "kind": "recall", "fen": BLUNDER, "grade": grade }))]);
        overview(progress, at, 0).cards[0].days
    };
    assert_eq!(overview(&progress, NOON, 0).cards[0].days, 0);
    let (mut now, mut gap) = (NOON, 1);
    for _ in 0..4 {
        let days = recall(&mut progress, now, "solved");
        assert!(days > gap, "{days} after {gap}");
        // A second try on one day, as from another tab, changes nothing.
        assert_eq!(recall(&mut progress, now + HOUR, "failed"), days);
        (now, gap) = (now + days * 24 * HOUR, days);
        assert_eq!(overview(&progress, now, 0).cards[0].days, 0);
    }
    assert!(recall(&mut progress, now, "failed") < gap / 10);

    progress.add([event(now + 1, json!({ "kind": "remove", "fen": BLUNDER }))]);
    assert!(overview(&progress, now, 0).cards.is_empty());
    progress.add([event(now + 2, json!({ "kind": "card", "card": card() }))]);
    assert_eq!(recall(&mut progress, now + 3, "failed"), 1);
    // It falls due at the pupil's own midnight.
    assert_eq!(
        [0, 120].map(|offset| overview(&progress, now + 11 * HOUR, offset).cards[0].days),
        [1, 0]
    );
}

#[test]
fn a_step_is_done_only_when_all_of_its_exercises_are() {
    let mut progress = Progress::default();
    for (at, exercise) in (0..).zip([3, 3, 0, 9, 2, 1]) {
        assert!(overview(&progress, NOON, 0).steps.0.is_empty());
        progress
            .add([event(at, json!({ "kind": "exercise", "name": "kings", "exercise": exercise }))]);
    }
    assert_eq!(Vec::from_iter(overview(&progress, NOON, 0).steps.0.keys()), ["kings"]);
}

#[test]
fn the_rating_finds_a_solvers_strength_and_weak_theme() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for strength in [600.0, 1900.0] {
        let mut progress = Progress::default();
        for number in 0..200 {
            let rating = overview(&progress, NOON, 0).rating.value.max(400) - 100;
            let (theme, handicap) = if number % 10 == 0 { ("fork", 500.0) } else { ("pitch", 0.0) };
            let odds = 10_f64.powf((strength - handicap - f64::from(rating)) / 400.0);
            let grade = if random.random_bool(odds / (1.0 + odds)) { "solved" } else { "failed" };
            progress.add([tried(NOON + number, number, rating, theme, grade)]);
        }
        let Overview { rating, themes, .. } = overview(&progress, NOON, 0);
        assert!((f64::from(rating.value) - strength).abs() < 150.0, "{}", rating.value);
        assert_eq!((rating.puzzles, rating.history.last().unwrap().value), (200, rating.value));
        let weak: Vec<_> =
            themes.iter().map(|each| (&each.theme[..], each.tried, each.is_weak)).collect();
        assert_eq!(weak, [("fork", 20, true), ("pitch", 180, false)]);
    }
}

#[test]
fn only_the_first_try_at_a_puzzle_counts_and_a_hint_is_worth_half() {
    let rating = |grades: &[&str]| {
        let events = (0..).zip(grades).map(|(at, grade)| tried(at, "a", 1000, "fork", grade));
        overview(&events.collect(), NOON, 0).rating.value
    };
    assert_eq!(rating(&["failed", "solved"]), rating(&["failed"]));
    assert!(
        rating(&["failed"]) < 1000 && rating(&["helped"]) == 1000 && rating(&["solved"]) > 1000
    );
}

#[test]
fn puzzles_suit_the_rating_keep_to_a_theme_and_do_not_repeat() {
    let after = |grade| (0..30).map(|at| tried(at, at, 1400, "fork", grade)).collect::<Progress>();
    let mean = |progress: Progress| {
        (0..20).map(|seed| progress.next_puzzle(None, &[], seed).unwrap().rating).sum::<u32>()
    };
    assert!(mean(after("failed")) < mean(after("solved")));

    // The rarest theme, which has few puzzles near any rating.
    let theme = puzzle::Theme::Pitch;
    let (mut progress, mut ids) = (Progress::default(), Vec::new());
    for at in 0..10 {
        let next = progress.next_puzzle(Some(theme), &[], 7).unwrap();
        assert!(next.themes().contains(&theme) && !ids.contains(&next.id()));
        assert_ne!(progress.next_puzzle(Some(theme), &[next.id()], 7), Some(next));
        ids.push(next.id());
        progress.add([tried(at, next.id(), next.rating, theme.key(), "solved")]);
    }
}

#[test]
fn merging_loses_nothing_in_either_order_and_a_file_reads_back_whole() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let mut events: Vec<Event> =
        (0..60).map(|id| tried(id / 4, id, 900, "fork", "solved")).collect();
    events.push(event(5, json!({ "kind": "card", "card": card() })));
    events.push(event(5, json!({ "kind": "ending", "name": "the-move", "grade": "solved" })));
    events.push(event(6, json!({ "kind": "ending", "name": "the-move", "grade": "failed" })));
    let whole = Progress::from_iter(events.clone());
    for _ in 0..10 {
        events.shuffle(&mut random);
        let mut merged = Progress::from_iter(events[..40].to_vec());
        merged.add(Progress::from_iter(events[20..].to_vec()));
        assert_eq!(merged, whole);
    }
    assert_eq!(whole.event_count(), 63);
    assert_eq!(overview(&whole, NOON, 0).endings.0["the-move"], Grade::Solved);

    let text = whole.to_json();
    let in_utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let from_notepad = format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    for bytes in [text.into_bytes(), from_notepad, in_utf16] {
        assert_eq!(Progress::read(&bytes).unwrap(), whole);
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let good = Progress::from_iter([tried(NOON, "a", 900, "fork", "solved")]).to_json();
    for (text, cause) in [
        ("1. 11-15 23-19".into(), "is not a file of Kingmoot's progress"),
        (r#"{"version": 1, "content": {}}"#.into(), "is not a file of Kingmoot's progress"),
        (
            good.replace("\"version\":2", "\"version\":3").replace("puzzle", "race"),
            "format version 3",
        ),
        (good[..good.len() / 2].into(), "is damaged: EOF"),
        (good.replace("solved", "splendid"), "is damaged: unknown variant `splendid`"),
        (good.replace(&NOON.to_string(), "-1"), "is damaged: -1 is no time"),
    ] {
        let error = Progress::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
