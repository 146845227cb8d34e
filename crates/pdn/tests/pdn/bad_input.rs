//! Bad games, other games, and files that are no games.

use std::io::{self, Read};

use kingmoot_pdn::{ErrorKind, MAX_GAME_BYTES, MAX_NESTING, Reader, WarningKind, read_moves};
use kingmoot_rules::Position;

use crate::{CLUB, format, games, read, record, refusal, warnings};

#[test]
fn an_illegal_move_is_placed_and_explained() {
    for line_end in ["\n", "\r\n", "\r"] {
        let file = read(
            format!("{CLUB}[Event \"bad\"]\n\n1. 11-15 22-18\n2. 9-13 *").replace('\n', line_end),
        );
        let error = file[3].as_ref().unwrap_err();
        assert_eq!(
            error.to_string(),
            "line 28, game 4, Red's move 2 (ply 3): \"9-13\" is not legal: the capture 15x22 is compulsory"
        );
        assert_eq!((error.excerpt(), error.tags().get("Event")), ("2. 9-13 *", Some("bad")));
    }
    let typed = read_moves(Position::START, "11-15 23-19 (22-18 9-13)").unwrap_err().to_string();
    assert!(typed.contains("Red's move 2 (ply 3) in a variation"));
}

#[test]
fn a_bad_game_costs_only_itself_and_passes_through() {
    let deep = "(11-15 ".repeat(100_000);
    let huge = format!("11-15 {{{}}} *", "word\n".repeat(MAX_GAME_BYTES / 4));
    for (body, cause) in [
        ("1. 11-17   23-19\r\n 1-0", "is not legal"),
        ("1. 11-15 23-15.", "is not legal"),
        ("1. 11-15 {never closed 23-19 *", "never closed with }"),
        ("1. 11-15 (9-13 22-18 *", "never closed with )"),
        ("1. 11-15 ) 23-19 *", "closes no variation"),
        ("[Site \"open\n1. 11-15 *", "tag is not closed"),
        ("[FEN \"B:W33:B1\"] *", "\"33\" is not a square"),
        ("1. 11-15 /FEN \"B:W30:B4\"/ *", "can only start a game or a variation"),
        (deep.trim_end(), "deeper than the limit of 256"),
        (&"()".repeat(MAX_GAME_BYTES / 2 - 99), "more than the limit"),
        (&"11-15 {}".repeat(50_001).replace("}11-15", "}"), "more than the limit"),
        (&huge, "larger than the limit of 4 MiB"),
    ] {
        let text = format!("{CLUB}[Event \"bad\"]\n{body}\n\n{CLUB}");
        let file = read(&text);
        let good: Vec<bool> = file.iter().map(Result::is_ok).collect();
        assert_eq!(good, [true, true, true, false, true, true, true], "{cause}");
        let message = file[3].as_ref().unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains("game 4"), "{message}");
        assert!(format(&text) == text, "{cause}");
    }
}

#[test]
fn the_limits_are_where_they_are_stated() {
    let nested = |depth| format!("11-15 {}{}", "(11-15 ".repeat(depth), ")".repeat(depth));
    let deepest = record(&nested(MAX_NESTING));
    assert_eq!(record(&deepest.to_string()).main_line, deepest.main_line);
    assert!(refusal(&nested(MAX_NESTING + 1)).contains("nested deeper"));

    let sized = |bytes| format!("11-15 {{{}}} *\n[Event \"b\"] 9-13", "a".repeat(bytes - 10));
    assert_eq!(games(&sized(MAX_GAME_BYTES)), ["11-15", "9-13"]);
    assert_eq!(games(&sized(MAX_GAME_BYTES + 1)), ["bad", "9-13"]);
}

#[test]
fn an_endless_game_is_refused_without_being_read() {
    for byte in *b"a{(1[" {
        let error = Reader::new(io::repeat(byte)).next().unwrap().unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::TooManyParts), "{error}");
    }
}

#[test]
fn a_flood_of_warnings_is_counted_and_hides_no_doubt_about_a_move() {
    let found = warnings(&format!("11-15 {} but see 23-19", "()".repeat(9000)));
    assert_eq!(found[49..], [WarningKind::MoveInProse("23-19".into()), WarningKind::More(8952)]);
}

#[test]
fn the_reader_takes_little_more_than_the_games_asked_for() {
    let text = CLUB.repeat(2000);
    let mut unread = text.as_bytes();
    assert_eq!(Reader::new(&mut unread).take(3).flatten().count(), 3);
    assert!(text.len() - unread.len() <= 64 << 10);
}

#[test]
fn other_games_are_named() {
    for (text, name) in [
        ("[GameType \"20,W,10,10,N2,0\"] 1. 32-28", "international draughts"),
        ("[GameType \"22\"] *", "Italian draughts"),
        ("[GameType \"23\"] 1. 11-15", "pool checkers"),
        ("[GameType \"77\"] 1. 11-15", "another variant"),
        ("[Variant \"Frisian\"] *", "the variant \"Frisian\""),
        ("1. 32-28 19-23", "international draughts"),
        ("[FEN \"W:W31-50:B1-20\"] *", "international draughts"),
        ("[Bianco \"a\"]\n1. 22-18 11-14", "Italian draughts"),
        ("1. 22-18 11-14 2. 18x11", "White moves first here, as in Italian"),
        ("1. c3-d4 f6-e5", "Russian draughts"),
        ("[FEN \"W:W21-32:B1-12\"] 1. c3-d4", "Russian draughts"),
        ("[Event \"a\"]\n\n1. e4 e5 2. Nf3 Nc6 3. O-O 1-0", "chess"),
        ("1.d4 d5 2.c4 dxc4", "chess"),
        ("1. e2-e4 e7-e5", "chess"),
        ("[FEN \"8/8/8/4k3/8/8/4P3/4K3 w - - 0 1\"] *", "chess"),
        ("Dear all,\nsee you on Monday.", "no game found"),
    ] {
        let message = refusal(text);
        assert!(message.contains(name), "{text}: {message}");
    }
}

#[test]
fn a_binary_file_is_named_once() {
    let noise: Vec<u8> =
        (0..9000_u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    for bytes in [
        &noise[..],
        &[0; 100],
        b"PK\x03\x04 11-15",
        b"%PDF-1.7",
        b"\x7fELF\x02\x01\x01\0\0\0\0\0\x03",
    ] {
        let file = read(bytes);
        let [Err(error)] = &file[..] else { panic!("{file:?}") };
        assert!(error.to_string().starts_with("this is a binary file") && error.game().is_none());
    }
    assert!(read(" \n").is_empty());
}

#[test]
fn a_failing_input_ends_the_reading() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let file: Vec<_> = Reader::new(Broken).collect();
    assert!(matches!(&file[..], [Err(error)] if error.to_string() == "unplugged"));
}

#[test]
fn stray_control_characters_do_not_make_the_written_game_pass_for_binary() {
    let padding = " ".repeat(500);
    let text = format!("[Event \"a\x11\0\0b\"] 11-15 {padding} {{c\x01\x02\x03d}} *");
    let again = record(&record(&text).to_string());
    assert_eq!(again.tags.get("Event"), Some("a␑␀␀b"));
    assert!(again.to_string().contains("{c␁␂␃d}"));
}
