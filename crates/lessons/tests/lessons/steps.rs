//! Each exercise of the first steps is true of its board.

use kingmoot::{Color, Move, Position};
use kingmoot_lessons::course;
use kingmoot_lessons::lesson::{Lesson, Mark};

use crate::{Pupil, mv};

fn pupil(name: &str, exercise: usize) -> Pupil {
    Pupil::new(Lesson::Step { name: name.into(), exercise })
}

/// The lead in pieces that the side to move can force, by trying every line.
fn forced_lead(position: &Position, plies: i32) -> i32 {
    if plies <= 0 && !position.must_capture() && position.can_move() {
        return position.lead(position.turn());
    }
    let lead = |mv: Move| -forced_lead(&position.after(mv), plies - 1);
    position.legal_moves().into_iter().map(lead).max().unwrap_or(-99)
}

/// For each exercise: the tries that are right, and how many legal moves are not.
const ANSWERS: &[(&str, &[(&str, usize)])] = &[
    ("moving", &[("11-15", 1), ("7-10", 3), ("9-13 9-14 10-14 10-15 11-15 11-16 12-16", 0)]),
    ("jumping", &[("10x19", 0), ("10x19", 0), ("6x15x24", 0), ("3x10x19x26", 0)]),
    ("forced-jump", &[("14x23", 0), ("11x20x27", 1), ("7-10", 2)]),
    ("kings", &[("27-31 27-32", 2), ("23-19", 3), ("22x15x24x31", 0), ("22x31", 0)]),
    ("staying-safe", &[("15-19", 1), ("5-9", 1), ("16-20", 1)]),
    ("winning", &[("11x18x27", 1), ("10-14", 2)]),
    ("numbers", &[("", 7), ("", 7), ("", 7), ("11-15", 6), ("15x24", 1)]),
    ("shots", &[("6-9", 3), ("19-23", 4), ("7-10", 3), ("14-18", 4)]),
];

#[test]
fn each_exercise_accepts_just_the_moves_that_its_words_ask_for() {
    let answers = |name, exercise| {
        let mut pupil = pupil(name, exercise);
        assert_eq!(pupil.game.position().turn(), Color::Red);
        let (right, wrong): (Vec<Move>, Vec<Move>) = (pupil.game.position().legal_moves())
            .into_iter()
            .partition(|&mv| pupil.judge(mv).mark != Mark::Wrong);
        (kingmoot::lines::text(&right), wrong.len())
    };
    assert_eq!(course::steps().len(), ANSWERS.len());
    for (step, &(name, expected)) in course::steps().iter().zip(ANSWERS) {
        let found: Vec<_> = (0..step.boards.len()).map(|place| answers(step.name, place)).collect();
        let found: Vec<_> = found.iter().map(|(right, wrong)| (&right[..], *wrong)).collect();
        assert_eq!((step.name, &found[..]), (name, expected));
    }
}

#[test]
fn the_hints_finish_each_exercise_that_asks_for_a_move() {
    for step in course::steps() {
        for mut pupil in (0..step.boards.len()).map(|exercise| pupil(step.name, exercise)) {
            let task = pupil.lesson.task().unwrap();
            if let Some(square) = task.find {
                assert_eq!(task.text, format!("Pick square {square}."));
                continue;
            }
            let mark =
                (0..3).map(|_| pupil.play(pupil.hinted()).mark).find(|&mark| mark != Mark::Right);
            assert_eq!(mark, Some(Mark::Solved), "{}", task.text);
        }
    }
}

#[test]
fn each_shot_is_forced_gives_and_takes_what_it_says_and_is_the_only_way_to_gain() {
    for (name, exercise, given, taken) in [
        ("forced-jump", 2, 1, 2),
        ("shots", 0, 1, 2),
        ("shots", 1, 1, 2),
        ("shots", 2, 1, 3),
        ("shots", 3, 2, 3),
    ] {
        let mut pupil = pupil(name, exercise);
        let (start, key) = (pupil.game.position(), pupil.hinted());
        for mv in start.legal_moves() {
            let gains = -forced_lead(&start.after(mv), 5) > start.lead(Color::Red);
            assert_eq!(gains, mv == key, "{mv} in {start}");
        }
        assert_eq!(start.after(key).legal_moves().len(), 1);
        assert_eq!(pupil.play(key).mark, Mark::Right);
        assert_eq!(pupil.play(pupil.hinted()).mark, Mark::Solved);
        let lost = |side| start.piece_count(side) - pupil.game.position().piece_count(side);
        assert_eq!((lost(Color::Red), lost(Color::White)), (given, taken), "{start}");
    }
}

#[test]
fn the_threats_and_the_escape_that_the_words_speak_of_are_there() {
    for (name, exercise) in [("staying-safe", 1), ("winning", 1)] {
        assert!(pupil(name, exercise).game.position().passed().must_capture());
    }
    let crowned = pupil("kings", 3).game.position().after(mv("22x31"));
    assert!(crowned.passed().is_legal(mv("31x24")));
    assert!(!crowned.after(mv("27-23")).must_capture());
}

#[test]
fn a_wrong_try_is_shown_its_jump_and_a_stray_request_is_named() {
    let mut pupil = pupil("staying-safe", 0);
    let ruling = pupil.judge(mv("15-18"));
    assert_eq!((ruling.mark, ruling.line), (Mark::Wrong, vec![mv("22x15")]));

    let Pupil { lesson, mut engine, .. } = pupil;
    let mut refusal = |moves: &[Move], tried| {
        lesson.judge(moves, mv(tried), &mut engine).unwrap_err().to_string()
    };
    assert!(refusal(&[], "15-11").contains("15-11"));
    assert!(refusal(&[mv("15-19")], "22-18").contains("turn of the pupil's"));
    let missing = Lesson::Step { name: "kings".into(), exercise: 9 }.task().err().unwrap();
    assert_eq!(missing.to_string(), "there is no exercise called \"kings/10\"");
}

#[test]
fn no_square_is_given_a_number_before_the_numbers_are_taught() {
    for step in course::steps().iter().take_while(|step| step.name != "numbers") {
        for mut pupil in (0..step.boards.len()).map(|exercise| pupil(step.name, exercise)) {
            let task = pupil.lesson.task().unwrap();
            let mut said = [task.notes, vec![task.text]].concat();
            said.extend(pupil.lesson.hints(&[]).unwrap().into_iter().map(|hint| hint.text));
            said.extend(task.start.legal_moves().into_iter().map(|mv| pupil.judge(mv).text));
            assert!(!said.concat().contains(char::is_numeric), "{said:?}");
        }
    }
}
