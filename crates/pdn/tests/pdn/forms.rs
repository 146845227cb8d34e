//! The forms that the standard allows, and those found in real collections.

use kingmoot_pdn::{GameResult, Mark, Note, WarningKind};
use kingmoot_rules::{Color, Position, Square, Termination};

use crate::{comments, games, moves, record, refusal, warnings};

fn from(fen: &str, moves: &str) -> String {
    format!("[FEN \"{fen}\"]\n{moves} *")
}

#[test]
fn a_move_is_matched_by_its_squares() {
    for text in [
        "1. 11x15 22x18 2. 15-22 25:18",
        "1. 11- 15 22 - 18 2. 15 x 22 25X18",
        "1. f6-e5 c3-d4 2. e5xc3 b2:d4",
        "1. f6e5 C3D4 2. e5c3 b2d4",
        "1. 11-15 1... 22-18 2. 15x22 2. ... 25x18",
    ] {
        assert_eq!(moves(&record(text)), "11-15 22-18 15x22 25x18", "{text}");
    }
    assert_eq!(
        moves(&record("01. 09-13 22-18 02. 05-09 24-20 3. 1- 5")),
        "9-13 22-18 5-9 24-20 1-5"
    );
}

#[test]
fn captures_are_read_by_the_rules() {
    for (fen, written, meant) in [
        ("B:W25,26:B21", "21x30", "21x30"),
        ("B:W10,18,19,32:BK6,14", "6x22", "6x15x22"),
        ("B:W10,18,19,32:BK6,14", "6-24", "6x15x24"),
        ("B:W10,18,19,32:BK6,14", "14x23", "14x23"),
        ("B:W14,16,24:B9,12", "9x18", "9x18"),
        ("B:W14,16,24:B9,12", "12x28", "12x19x28"),
        ("B:W10,19,32:B6", "6x24", "6x15x24"),
        ("B:W15,16,23,24:B11", "11x20x27", "11x20x27"),
        ("B:W14,15,22,23,32:BK10", "10x10", "10x17x26x19x10"),
        ("B:W14,15,22,23,32:BK10", "10x19x26x17x10", "10x19x26x17x10"),
        ("W:W32:B28", "32-27", "32-27"),
    ] {
        assert_eq!(moves(&record(&from(fen, written))), meant);
    }
    for (fen, written, reason) in [
        ("B:W25,26:B21", "21x30x23", "the capture 21x30 is compulsory"),
        ("B:W10,19,32:B6", "6x15", "is unfinished"),
        ("B:W18,27,32:B3,14", "3-7", "the capture 14x23 is compulsory"),
        ("B:W15,16,23,24:B11", "11x27", "ambiguous: it may mean 11x18x27 or 11x20x27"),
        ("B:W32:B28", "28-32", "the game is over"),
    ] {
        let message = refusal(&from(fen, written));
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn the_rest_of_the_game_settles_a_short_capture() {
    let fen = "B:W15,16,23,24,29:B11";
    assert_eq!(moves(&record(&from(fen, "11x27 16-12"))), "11x18x27 16-12");
    assert_eq!(
        moves(&record(&from(fen, "11x27 29-25 (29-25) 27-31 15-10"))),
        "11x20x27 29-25 27-31 15-10"
    );
    assert!(refusal(&from(fen, "11x27 29-25")).contains("11x18x27 or 11x20x27"));
    assert!(refusal(&from(fen, "11x27 15-10 27-20")).contains("\"27-20\" is not legal"));

    let within = record(&from(fen, "11x18x27 (11x27 15-10) 16-12"));
    assert_eq!(within.main_line.to_string(), "1. 11x18x27 (1. 11x20x27 15-10) 16-12");
}

#[test]
fn glued_prose_leaves_the_move_and_a_warning() {
    let text = "1. 11-15 23-19 2. 8-11Redlostontime. 0-1";
    assert_eq!(moves(&record(text)), "11-15 23-19 8-11");
    assert_eq!(comments(&record(text), 3), ["Redlostontime."]);
    assert_eq!(warnings(text), [WarningKind::StrayText("Redlostontime.".into())]);
}

#[test]
fn the_side_comes_from_the_fen_and_the_result_from_the_colour() {
    let game = record("[FEN \"W:W24,30:B4,9\"] 1. 24-19 9-14 2. 30-26 1-0");
    assert_eq!(game.main_line.to_string(), "1... 24-19 2. 9-14 30-26");
    assert_eq!(game.result(), GameResult::Win(Color::Red));
}

#[test]
fn a_fen_takes_many_forms() {
    for (written, meant) in [
        ("W:W30,24,K2:B9,4.", "W:WK2,24,30:B4,9"),
        ("W:W:BK29", "W:W:BK29"),
        ("B:B1-3:W30-32", "B:W30,31,32:B1,2,3"),
        ("W::.", "W:W:B"),
        ("B:W30:B4:H0:F1", "B:W30:B4"),
        ("?:W30:B4", "B:W30:B4"),
        ("", &Position::START.to_string()),
    ] {
        assert_eq!(record(&from(written, "")).game().start().to_string(), meant);
    }
    assert_eq!(warnings(&from("W::.", "")), [WarningKind::EmptyBoard]);
}

#[test]
fn a_man_on_its_crowning_row_is_crowned_with_a_warning() {
    let text = from("B:W20:B30", "30-26");
    assert_eq!(record(&text).game().start().to_string(), "B:W20:BK30");
    assert_eq!(warnings(&text), [WarningKind::Crowned(Square::new(30).unwrap())]);
}

#[test]
fn the_draw_rules_count_and_do_not_stop_play() {
    let shuffle = "1-5 32-28 5-1 28-32 ";
    let mut game = record(&from("B:WK32:BK1,K3", &(shuffle.repeat(2) + "3-7"))).game().clone();
    game.undo();
    assert_eq!(game.outcome().unwrap().termination, Termination::ThreefoldRepetition);
    game.undo();
    assert_eq!(game.outcome(), None);

    let counter = |moves| record(&from("B:WK32:BK1,3", moves)).game().no_progress_plies();
    assert_eq!(["1-5", "1-5 32-28", "1-5 32-28 3-7"].map(counter), [1, 2, 0]);
}

#[test]
fn tags_may_be_odd_or_empty() {
    let game = record(concat!(
        r#"[Event "A \"quoted\" \\ word"] [Site "the "Old" hall"] [Date "1850-??-??"]"#,
        "\n[Round 3]\n[White \"\"]\n[red \"A player\"]\n[Setup \"1\"]\n[SetUp \"1\"]\n",
        "[Source \"C:\\games\\\"]\n[Annotator \"A long\nname\"]\n[Località 'Roma']\n",
    ));
    let tags: Vec<_> = game.tags.iter().collect();
    assert_eq!(
        tags,
        [
            ("Event", r#"A "quoted" \ word"#),
            ("Site", r#"the "Old" hall"#),
            ("Date", "1850-??-??"),
            ("Round", "3"),
            ("White", ""),
            ("Red", "A player"),
            ("Setup", "1"),
            ("SetUp", "1"),
            ("Source", r"C:\games\"),
            ("Annotator", "A long name"),
            ("Località", "Roma"),
        ]
    );
    assert_eq!(game.tags.get("black"), Some("A player"));
    assert_eq!(game.game().moves(), []);
}

#[test]
fn comments_are_text() {
    let text = " \"9-13\" (or 9-14 * 1-0 100%\n\n[Event \"quoted\"]\n[%eval -0.3] ";
    let game = record(&format!("1. 11-15 {{{text}}} % 22-17 {{\n23-19 {{a {{b}} 8-11}} *"));
    assert_eq!(moves(&game), "11-15 23-19");
    assert_eq!(comments(&game, 1), [text, "22-17 {"]);
    assert_eq!(comments(&game, 2), ["a {b} 8-11"]);
    assert_eq!(comments(&record("11-15 ; or 9-13\n23-19"), 1), ["or 9-13"]);
    assert_eq!(games("11-15 (9-13 1-0 22-18) 23-19"), ["11-15 23-19"]);
    assert_eq!(warnings("11-15 {open 23-19 {shut} 22-18"), [WarningKind::OpenBrace]);
}

#[test]
fn marks_are_glyphs() {
    let game = record("1. 11-15!? 23-19 (?!) $14 2. 8-11* 22-17 !! 3. 4-8!!! *");
    assert_eq!(game.main_line.mark(1), Some(Mark::INTERESTING));
    assert_eq!(game.main_line.notes(2), [Note::Mark(Mark::DUBIOUS), Note::Mark(Mark(14))]);
    assert_eq!(
        game.main_line.to_string(),
        "1. 11-15!? 23-19?! $14 2. 8-11 $7 22-17!! 3. 4-8 {!!!}"
    );
}

#[test]
fn variations_nest_and_keep_their_order() {
    for text in [
        "1. 11-15 {a} (1. 9-13 22-18 (1... 21-17 (1... 24-20 {b})) 2. 10-15) {c} (1. 9-14) 23-19",
        "(1. 9-13) 1. 11-15 ({only words})",
        "1. 11-15 (/FEN \"B:W30:B4\"/ 1. 4-8)",
    ] {
        assert_eq!(record(text).main_line.to_string().replace('\n', " "), text);
    }
    let onward = "11-15 (23-19 8-11 1-0) 22-18 (best)";
    assert_eq!(
        record(onward).main_line.to_string(),
        "1. 11-15 (1. 11-15 23-19 2. 8-11 {1-0}) 22-18 {(best)}"
    );
    assert_eq!(warnings(onward)[0], WarningKind::Continuation);
}

#[test]
fn results_take_many_forms() {
    for (written, meant) in [
        (&["1-0", "2-0", "1 – 0", "1:0"][..], "1-0"),
        (&["0-1", "0-2"], "0-1"),
        (&["1/2-1/2", "1-1", "½-½", "1/2", "0.5 - 0.5"], "1/2-1/2"),
        (&["0-0"], "0-0"),
        (&["*", ""], "*"),
    ] {
        for result in written {
            assert_eq!(record(&format!("11-15 {result}")).result().to_string(), meant);
            assert_eq!(
                record(&format!("[Result \"{result}\"] 11-15 *")).result().to_string(),
                meant
            );
        }
    }
    let torn = "[Result \"1-0\"] 11-15 0-1";
    assert_eq!(record(torn).result(), GameResult::Win(Color::Red));
    assert!(matches!(warnings(torn)[..], [WarningKind::TwoResults { .. }]));
    assert_eq!(comments(&record(torn), 1), ["0-1"]);
}

#[test]
fn games_need_no_terminator() {
    assert_eq!(
        games("[Event \"a\"]\n11-15\n[Event \"b\"]\n9-13 [Site \"c\"] 9-14"),
        ["11-15", "9-13", "9-14"]
    );
    assert_eq!(games("1. 11-15 23-19\n1. 9-13\n1... 22-18"), ["11-15 23-19", "9-13 22-18"]);
    assert_eq!(games("11-15 1-0 9-13 * 9-14"), ["11-15", "9-13", "9-14"]);
    assert_eq!(games("[FEN \"B:W30:B4\"]\n[FEN \"B:W30:B3\"]\nB:W30:B2\n2-6"), ["", "", "2-6"]);
    assert_eq!(
        games("[Event \"a\"]\n[Site \"\"]\n\n[Round \"2\"]\n[Event \"b\"]\n9-13"),
        ["", "9-13"]
    );
}
