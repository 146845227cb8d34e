//! Games as books print them and as sites export them.

use kingmoot_pdn::{WarningKind, read_moves};
use kingmoot_rules::Position;

use crate::{comments, format, games, moves, read, record, refusal, warnings};

const TRUNK: &str = "11-15 23-19 8-11 22-17";

#[test]
fn a_lettered_note_goes_to_its_move() {
    for letter in ["(A)", " (A)", "---A", "-A,", "A", " A", "—A", "[A]", "(a)", "!(A)", "*(A)"] {
        for label in ["A - ", "A. ", "A) ", "(A) ", "A: ", "A—", "A ", "Note A: ", "Var. A "] {
            for between in [".\n\n", "\n", " 1/2-1/2\n", ". Drawn.\n\nNotes:\n"] {
                let note = format!("{label}9-14 is just as sound,\nand so is 7-11.");
                let text = format!("11-15 23-19 8-11{letter} 22-17{between}{note}\n");
                let game = record(&text);
                assert_eq!((&*moves(&game), comments(&game, 3)), (TRUNK, vec![&*note]), "{text}");
            }
        }
    }
    let text = "11-15 23-19 8-11(A) 22-17.\n\nA - 9-14 is just as sound.";
    assert_eq!(warnings(text), []);
    assert_eq!(read_moves(Position::START, text).unwrap().moves().len(), 4);
}

#[test]
fn notes_refer_to_notes_and_end_at_the_next_game() {
    let notes = "A - 22-18 (B) is the Single Corner.\nB - Or 22-17.\n\nIt is old.\n\nC - 9-14 too.";
    let first = format!("11-15 23-19(A) 8-11 22-17(C)\n\n{notes}\n");
    for next in ["\nGame 2\n[Event \"b\"] 9-13 22-18", "\nGame 2\n9-13 22-18", "1. 9-13 22-18"] {
        let file = read(format!("{first}{next}"));
        let [Ok(one), Ok(two)] = &file[..] else { panic!("{next}: {file:?}") };
        assert_eq!((&*moves(one), &*moves(two)), (TRUNK, "9-13 22-18"));
        assert_eq!([comments(one, 2), comments(one, 4)].concat().join("\n\n").len(), notes.len());
        assert_eq!(comments(one, 2), ["A - 22-18 (B) is the Single Corner.\nB - Or 22-17."]);
        assert_eq!(two.tags.get("Event").is_some(), next.contains("Game 2"));
    }
    assert_eq!(comments(&record("11-15(1) 23-19\n(1) 9-14 too"), 1), ["(1) 9-14 too"]);
}

#[test]
fn letters_that_are_no_notes_leave_the_moves_alone() {
    for text in [
        "B: 11-15 W: 23-19 B: 8-11\nW: 22-17",
        "B 11-15 W 23-19 B 8-11\nW 22-17",
        "11-15 23-19 8-11\n(A) 22-17",
        "11-15 23-19 8-11 a fine move\nA 22-17",
        "11-15 23-19(A) 8-11\nA quiet reply is 22-17",
    ] {
        assert_eq!(games(text), [TRUNK], "{text}");
    }
    assert_eq!(games("11-15\n\nA. Smith, 11-15 opening\n[Event \"b\"] 9-13"), ["11-15", "9-13"]);
}

#[test]
fn what_could_be_a_move_or_a_note_is_said() {
    let unreferenced = format!("{TRUNK}\n\nA - 9-14 is just as sound.");
    assert_eq!(moves(&record(&unreferenced)), TRUNK);
    assert!(matches!(warnings(&unreferenced)[..], [WarningKind::StrayText(_)]));

    for prose in ["\n\nInstead 9-14 is sound.", "\n\n9-14 is sound."] {
        let doubts = warnings(&format!("{TRUNK}{prose}"));
        assert!(doubts.contains(&WarningKind::MovesInNote("9-14".into())), "{prose}");
    }
    let doubts = warnings(&format!("{TRUNK} but see 9-14"));
    assert!(doubts.contains(&WarningKind::MoveInProse("9-14".into())));
    let goes_on = "11-15(A) 23-19\n\nA - The best.\n\n8-11 22-17";
    assert_eq!(moves(&record(goes_on)), TRUNK);
    assert_eq!(warnings(goes_on), [WarningKind::MoveInProse("8-11 22-17".into())]);
    let another = games("11-15(A) 23-19\n\nA - The best.\n\nGame 2: 9-13 22-18");
    assert_eq!(another, ["11-15 23-19", "9-13 22-18"]);
}

#[test]
fn a_jump_may_be_written_a_hop_at_a_time() {
    let whole = "9-14 22-18 5-9 24-19 11-15 18x11 8x15x24 28x19";
    for end in ["4. 8x15 15x24 28x19", "4. 8x15 15x24 5. 28x19", "8-15 5. 15-24 {a} 28-19"] {
        assert_eq!(
            moves(&record(&format!("1. 9-14 22-18 2. 5-9 24-19 3. 11-15 18x11 {end}"))),
            whole
        );
    }
    let circle = "[FEN \"B:W14,15,22,23,32:BK10\"] 10x19 19x26 26x17 17x10";
    assert_eq!(moves(&record(circle)), "10x19x26x17x10");
    assert!(refusal("[FEN \"B:W10,19,32:B6\"] 6x15 32-28").contains("unfinished"));
    assert!(refusal("11-15 15-18").contains("\"15-18\" is not legal"));
}

#[test]
fn a_site_may_seat_red_on_the_first_ranks() {
    let body = "[P1 \"first\"] [P2 \"second\"] 1. c3-d4 f6-e5 2. d4xf6 g7xe5 3. a3b4 h8g7 0-1";
    let set_up = "[Variant \"checkers\"] [FEN \"W:W21-32:B1-12:H0:F1\"]";
    for tag in ["[Variant \"American/English\"]", "[GameType \"21\"]", set_up] {
        let game = record(&format!("{tag} {body}"));
        assert_eq!(moves(&game), "11-15 22-18 15x22 25x18 12-16 29-25");
        assert_eq!([game.tags.get("Red"), game.tags.get("White")], [Some("first"), Some("second")]);
        assert_eq!(record(&game.to_string()).game(), game.game());
    }
    assert!(refusal(body).contains("If it is English draughts"));
    assert!(
        refusal(&format!("[Variant \"Russian checkers\"] {body}")).contains("Russian checkers")
    );
    assert_eq!(moves(&record("[GameType \"21\"] f6-e5 c3-d4")), "11-15 22-18");
}

#[test]
fn a_repeated_tag_does_not_start_a_game() {
    let text =
        "[FEN \"B:W30:B4\"]\n[Event \"a\"]\n[Black \"b\"]\n[Event \"c\"]\n[Result \"1-0\"]\n4-8";
    let game = record(text);
    assert_eq!((&*moves(&game), game.tags.get("Event")), ("4-8", Some("a")));
    assert_eq!((game.tags.iter().count(), record(&game.to_string()).game()), (5, game.game()));
    assert_eq!(warnings(text), [WarningKind::RepeatedTag("Event".into())]);

    assert_eq!(games(&format("[Event \"a – b\"] [Event \"c – d\"] 9-13")), ["9-13"]);
    for one_more in [
        "[Event \"a\"] [Black \"b\"] [Site \"s\"] [Event \"c\"] [Black \"d\"] 9-13",
        "[Event \"a\"] [Round \"1\"] [Event \"a\"] [Round \"2\"] 9-13",
    ] {
        assert_eq!(games(one_more), ["", "9-13"]);
    }
}

#[test]
fn prose_in_brackets_is_a_comment_whatever_moves_it_names() {
    let remark = "(Both 9-14 and 7-11 are often seen too (or 9-13).)";
    let text = format!("11-15 23-19 8-11 {remark} 22-17");
    assert_eq!((&*moves(&record(&text)), comments(&record(&text), 3)), (TRUNK, vec![remark]));
    assert_eq!(warnings(&text), [WarningKind::NoVariation(remark.into())]);

    let variation = record("11-15 (or 9-14 22-17 draws)");
    assert_eq!(variation.main_line.notes(1)[0].variation().unwrap().plies(), 2);
    assert!(matches!(
        warnings("11-15 (9-14 7-11 {both good})")[..],
        [WarningKind::BadVariation(_)]
    ));
}

#[test]
fn a_table_is_read_down_its_columns() {
    for table in [
        "11-15   8-11   4- 8\n23-19  22-17  17-13",
        "Old Fourteenth\n11-15\t22-17\n23-19\t4-8\n8-11\t17-13\nDrawn",
        "11-15  4-8\n23-19  17-13\n8-11\n22-17",
        "11-15  8-11\n23-19  22-17\n\n4-8\n17-13",
        "1. 11-15 23-19   3. 4-8 17-13\n2. 8-11 22-17",
    ] {
        assert_eq!(moves(&record(table)), format!("{TRUNK} 4-8 17-13"), "{table}");
        assert!(warnings(table).contains(&WarningKind::Columns));
    }
    let slip = refusal("11-15   8-11   4- 8\n23-19  22-17  17-12");
    assert!(
        slip.contains("\"17-12\" is not legal") && slip.contains("down their columns"),
        "{slip}"
    );
    assert_eq!(games("1. 11-15 3. a) 8-11\n2. 23-19 (b 4. 9-9"), ["bad"]);
    assert!(!refusal("11-15 23-19\n8-11 22-16").contains("columns"));
}

#[test]
fn forms_that_are_not_read_are_named() {
    for text in
        ["1115 2319 0811", "11 15 23 19", "[Event \"a\"]\n1. 1115 2319", "Game 1\n11 15\n23 19"]
    {
        assert!(refusal(text).contains("put a dash between"), "{text}: {}", refusal(text));
    }
    assert!(refusal("<description>\nAn ending.\n<setup>\n<moves>\n15-10;").contains(".rcf"));
}

#[test]
fn tags_hold_an_even_number_of_what_checkerboard_takes_for_quotes() {
    for name in ["Tinsley – Long", "Ó Briain", "Дамы – Д", "a \\\" b", "plain"] {
        let written = format(format!("[Event \"{name}\"] [Red \"r\"] 11-15"));
        assert_eq!(written.bytes().filter(|byte| b"\"\x93\x94".contains(byte)).count() % 2, 0);
        assert!(written.starts_with(&format!("[Event \"{name}\"]\n")));
        assert!(written.contains("[Black \"r\"]"));
        assert_eq!((record(&written).tags.iter().count(), format(&written)), (4, written));
    }
}
