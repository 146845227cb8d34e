//! Making, checking, judging and storing a puzzle.

use std::sync::LazyLock;

use kingmoot::Position;
use kingmoot_lessons::lesson::{Lesson, Mark};
use kingmoot_lessons::puzzle::sheet::{self, Entry};
use kingmoot_lessons::puzzle::{Basis, Flaw, Goal, LeftOut, Puzzle, Theme, file};

use crate::{Pupil, maker, mv};

const SHOT: &str = "W:W19,27,31:B5,12,17";

fn made(fen: &str) -> Result<Puzzle, LeftOut> {
    maker().problem(fen.parse().unwrap())
}

/// It takes a long search to make, so the tests share it.
static MADE: LazyLock<Puzzle> = LazyLock::new(|| made(SHOT).unwrap());

#[test]
fn a_solver_is_led_through_a_shot() {
    let mut pupil = Pupil::new(Lesson::Problem { puzzle: MADE.to_string() });
    assert_eq!(MADE.task(), "White to play and win.");
    let first = pupil.play(mv("19-16"));
    assert_eq!((first.mark, first.line), (Mark::Right, vec![mv("12x19")]));
    assert_eq!(pupil.play(mv("31-26")).mark, Mark::Wrong);

    let hints = pupil.lesson.hints(pupil.game.moves()).unwrap();
    assert_eq!(
        Vec::from_iter(hints.iter().map(|hint| &hint.text)),
        [
            "Trap. Leave the opponent only moves that walk into a jump.",
            "Move the man on 27.",
            "Play 27-23."
        ]
    );
    let marks = [(); 3].map(|()| pupil.play(pupil.hinted()).mark);
    assert_eq!(
        (marks, pupil.game.moves()),
        ([Mark::Right, Mark::Right, Mark::Solved], &MADE.solution[..])
    );
    assert!(pupil.lesson.hints(&[mv("31-26"), mv("5-9")]).is_err());
}

#[test]
fn an_id_is_fixed_and_the_same_for_either_colour() {
    let puzzle = &*MADE;
    let mirrored = maker().problem(puzzle.position.flipped()).unwrap();
    assert_eq!([puzzle.id(), mirrored.id()], ["aac9611f"; 2]);
    assert_eq!(puzzle.idea(), mirrored.idea());
}

#[test]
fn a_position_with_no_clear_answer_is_left_out() {
    assert_eq!(made("W:W5:B1"), Err(LeftOut::NoMove));
    assert_eq!(made("B:W10,32:B6"), Err(LeftOut::Forced));
    assert_eq!(made("W:WK1:BK14,K15"), Err(LeftOut::Lost));
    assert!(matches!(made("B:WK1:BK22,K23"), Err(LeftOut::TwoWins(..))));
    assert!(matches!(maker().problem(Position::START), Err(LeftOut::Unclear(..))));
}

#[test]
fn the_check_finds_each_kind_of_flaw() {
    let check = |line: &str| maker().check(&line.replace('|', "\t").parse().unwrap());
    assert_eq!(
        check(&format!("{SHOT}||win|5|19-16 12x19 27-23 19x26 31x22x13||0")),
        Err(Flaw::Fails(mv("19-16")))
    );
    assert_eq!(check(&format!("{SHOT}||win|7|31-26||0")), Err(Flaw::Rival(mv("19-16"))));
    assert_eq!(check("B:W30:BK13,25||win|tables|13-9||0"), Err(Flaw::Rival(mv("25-29"))));
    assert_eq!(check(&format!("{SHOT}||win|search|19-16||0")), Err(Flaw::Undecided(mv("19-15"))));

    let sound =
        kingmoot_lessons::puzzle::built_in().iter().find(|one| one.goal == Goal::Gain).unwrap();
    let cut = Puzzle { solution: sound.solution[..1].to_vec(), ..sound.clone() };
    assert_eq!(maker().check(&cut), Err(Flaw::Unfinished));
}

#[test]
fn a_game_gives_its_puzzle_with_the_move_before() {
    let start = "W:W17,18,21,22,26,27,28,29,30,31:B1,2,4,5,6,7,9,12,16,19".parse().unwrap();
    let game = kingmoot::pdn::read_moves(start, "17-13 19-23 26x19").unwrap();
    let Some((1, puzzle)) = maker().mine(&game).pop() else { panic!() };
    assert_eq!(puzzle.last_move, Some(mv("17-13")));
    assert_eq!(puzzle.text(), "19-23 wins a man with a two-for-one shot: 26x19 16x23x32.");
}

#[test]
fn version_1_reads_and_faults_are_named() {
    let text = include_str!("../../../cli/tests/fixtures/puzzles-1.tsv");
    let puzzles = file::read(&text.replace('\n', "\r\n")).unwrap();
    assert_eq!(file::write("a puzzle of each goal", &puzzles), text);
    assert!(puzzles.iter().any(|puzzle| puzzle.basis == Basis::Tables));

    let error = |text: &str| file::read(&text.replace('|', "\t")).unwrap_err().to_string();
    assert!(error("kingmoot-puzzles 2").contains("format version 2"));
    let faults = [
        ("||win|5|19-16 5-9||900", r#""5-9" is no legal move here"#),
        ("|1-6|win|5|19-16||900", r#""1-6" is no last move here"#),
        ("||win|500|19-16||900", r#""500" is no basis here"#),
        ("||win|5|||900", "the solution is missing"),
        ("||win", "a puzzle has seven columns"),
    ];
    for (columns, fault) in faults {
        assert_eq!(
            error(&format!("kingmoot-puzzles 1\n{SHOT}{columns}")),
            format!("line 2: {fault}")
        );
    }
}

#[test]
fn a_source_stays_text_in_a_worksheet_and_in_pdn() {
    let entry = Entry { puzzle: MADE.clone(), source: Some("<b>} 1-0".into()) };
    let page = sheet::worksheet(std::slice::from_ref(&entry));
    let (questions, answers) = page.split_once("<section>").unwrap();
    assert!(questions.contains("<svg") && !questions.contains("19-16"));
    assert!(answers.contains("19-16") && answers.contains("&lt;b&gt;"));
    let record: kingmoot::pdn::Record = entry.record().to_string().parse().unwrap();
    assert_eq!(record.game().moves(), entry.puzzle.solution);
}

#[test]
fn themes_are_named_from_the_board() {
    let cases = [
        ("B:WK7,K15,32:B20,K23,K27", "23-26 32x23 26x19x10x3", "three-for-one slip ending"),
        ("B:W15,21,K23:B13,16,K24", "24-19 23-18 19x10", "fork ending"),
        ("B:WK14,K23,24:B21,K22,K32", "22-18 23-19 18x9", "breeches ending"),
        ("B:W9,20,24,27,30:B11,12,15,16,K31", "16-19 9-5 19x28", "squeeze midgame"),
        ("W:W7,K15,20:B8,K11", "7-3 11x18 3x12", "counter exchange ending"),
        ("W:WK18:BK13", "18-14 13-9 14x5", "trap quiet-move ending"),
        ("B:W9:BK1,K15", "15-18 9-5 18-22", "block quiet-move ending"),
        ("W:W19,27,31:B5,12,17", "19-16 12x19 31-26 5-9", "pitch ending"),
        (
            "B:W12,18,21,25,31,32:B1,2,4,7,13,23",
            "4-8 12x3 2-6 3x10 6x15x22x29",
            "in-and-out three-for-two midgame",
        ),
    ];
    for (fen, line, themes) in cases {
        let puzzle: Puzzle = format!("{fen}\t\tgain\t9\t{line}\t\t0").parse().unwrap();
        let keys: Vec<&str> = puzzle.themes().into_iter().map(Theme::key).collect();
        assert_eq!(keys.join(" "), themes);
    }
}
