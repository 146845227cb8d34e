//! Games as people save and type them.

use std::io::Read;

use encoding_rs::{KOI8_U, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};
use kingmoot_pdn::{Reader, WarningKind, read_moves};
use kingmoot_rules::Position;

use crate::{CLUB, comments, format, games, moves, read, record, refusal};

const OPENING: &str = "11-15 22-18 15x22 25x18";

const TYPED: [&str; 14] = [
    "11-15, 22-18, 15-22, 25-18.",
    "11-15,22-18,15-22,25-18",
    "11-15\n22-18\n15x22\n25x18\n",
    "11-15\n\n22-18\n\n15x22\n\n25x18",
    "11–15 22—18 15×22 25−18",
    "11-15; 22-18; 15X22; 25X18",
    "11-15 - 22-18 - 15x22 - 25x18",
    "1.11-15 22-18 2.15x22 25x18 1/2-1/2",
    "1) 11-15 22-18\n2) 15x22 25x18",
    "1\t11-15\t22-18\r\n2\t15x22\t25x18\r\n",
    "1: 11-15 22-18 2: 15x22 25x18",
    "1.\u{a0}11-15\u{a0}22-18 2.\u{a0}15x\n22 25x18\u{1a}",
    "\"11-15 22-18 15x22 25x18\"",
    "11-15 22-18 15x22 25x18. Red wins.",
];

#[test]
fn typed_moves_read_like_clean_ones() {
    for text in TYPED {
        assert_eq!(moves(&record(text)), OPENING, "{text:?}");
        assert_eq!(&read_moves(Position::START, text).unwrap(), record(OPENING).game(), "{text:?}");
    }
}

#[test]
fn a_title_is_a_comment_whatever_it_holds() {
    for title in [
        "My games",
        "Match 1994-95 (games 1-10), score 1-0",
        "The 11-15 23-19 opening",
        "2024-03-01",
        "1. Round one :)",
        "# Smith’s [best] games",
    ] {
        let game = record(&format!("{title}\n\n[Event \"a\"]\n\n{OPENING} *"));
        assert_eq!((moves(&game).as_str(), comments(&game, 0)), (OPENING, vec![title]));
    }
    for text in ["Round 3-4\n", "Game 1: ", "Moves:", "[Event \"a\"]\nPlayed in 1994 (won 2-0)\n"] {
        assert_eq!(games(&format!("{text}{OPENING}")), [OPENING], "{text}");
    }
}

#[test]
fn remarks_between_games_go_to_the_nearer() {
    let file = read("11-15 1-0 {a}\n{b}\n\nGame 2\n[Event \"x\"] 9-13 *\n\nThe end");
    let [Ok(first), Ok(second)] = &file[..] else { panic!("{file:?}") };
    assert_eq!(comments(first, 1), ["a", "b"]);
    assert_eq!((comments(second, 0), comments(second, 1)), (vec!["Game 2"], vec!["The end"]));
    assert_eq!(games("11-15\n\nRound 3-4\n1994 games\n[Event \"b\"] 9-13"), ["11-15", "9-13"]);
    assert_eq!(games("11-15\n\nthen 23-19 8-11\n[Event \"b\"]"), ["11-15 23-19 8-11", ""]);
    assert_eq!(games("11-15 *\n-----\n9-13 *\n-----\n"), ["11-15", "9-13"]);
    assert_eq!(games("11-15 *\n\n(c) 2024 the club"), ["11-15"]);
}

#[test]
fn a_blank_line_parts_untagged_games_only_if_play_cannot_go_on() {
    assert_eq!(games(&format!("{OPENING}.\n\nGame 2\n11-15 23-19")), [OPENING, "11-15 23-19"]);
    assert_eq!(games("11-15 23-19\n\n9-13 22-18"), ["11-15 23-19 9-13 22-18"]);
    assert!(refusal("11-15 22-18\n9-13 24-20").contains("15x22 is compulsory"));
    assert_eq!(games("11-15 22-15\n\n9-13 24-20"), ["bad", "9-13 24-20"]);
}

#[test]
fn a_mistyped_move_never_passes_for_prose() {
    for typo in ["l1-16", "8-l1", "8 11", "811", "8-", "8/11", "8-111", "8-1l", "8-41"] {
        let message = refusal(&format!("1. 11-15 23-19 2. {typo}"));
        assert!(
            message.contains("Red's move 2 (ply 3)") && message.contains("8-11, 9-13"),
            "{message}"
        );
    }
    assert!(
        refusal("[Event \"a\"]\n1. pawn to king four")
            .contains("\"pawn to king four\" is not a move")
    );
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let text = CLUB.replace("Red player", "Zoë “Z” – café");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{text}");
    let word_processed =
        text.replace("[Result \"1-0\"]", "[result\u{a0}“1–0”]").replace("24-19", "24–19");
    let files: [Vec<u8>; 8] = [
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        text.replacen('\n', "\r\n", 9).into(),
        text.replace('\n', " \n\n").into(),
        marked.clone().into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        WINDOWS_1252.encode(&word_processed).0.into(),
    ];
    let text = text.replace("café\"]\n", "café\"]\n[CheckerBoardPadding \"–\"]\n");
    for (index, file) in files.iter().enumerate() {
        assert_eq!(format(file), text, "file {index}");
        // Long enough for characters and games to straddle the reader's chunks.
        assert!(format(file.repeat(300)) == text.repeat(300), "file {index}");
    }
    let unmarked: Vec<u8> = utf16(&text, u16::to_le_bytes);
    assert!(read(unmarked)[0].as_ref().unwrap_err().to_string().contains("UTF-16"));
}

#[test]
fn an_encoding_is_named_once_at_the_game_that_shows_it() {
    let filler = "11-15 *\n".repeat(20_000);
    for (first, name, warning) in [
        ("a", "José", WarningKind::Windows1252),
        ("é", "Jos\u{fffd}", WarningKind::BadBytes("UTF-8")),
    ] {
        let (start, late) =
            (format!("[Site \"{first}\"] *\n{filler}"), b"[Red \"Jos\xe9\"] *\n".repeat(2));
        let (mut reader, mut found) = (Reader::new(start.as_bytes().chain(&late[..])), Vec::new());
        while let Some(game) = reader.next() {
            assert!(game.unwrap().tags.get("Red").is_none_or(|red| red == name));
            found.extend(reader.warnings().iter().map(|found| (found.line, found.kind.clone())));
        }
        assert_eq!(found, [(20_002, warning)]);
        assert!(reader.guessed_encoding().is_some());
    }
}

#[test]
fn names_in_any_code_page_are_kept() {
    let western = [
        "Müller",
        "José",
        "Zoë",
        "Françoise",
        "Søren",
        "Åke",
        "Niño",
        "Ó Briain",
        "Seán",
        "Niccolò",
        "Città",
        "Hélène",
        "João",
        "Þór",
        "Weiß",
        "Ève",
        "Tinsley – Long",
        "O’Grady",
        "£5 prize",
        "a\u{a0}b",
        "3½",
        "1st…",
        "© 1994",
        "N° 2",
        "«A»",
        "Forlì",
        "Perù",
    ];
    let others = [
        (WINDOWS_1251, "Иванов"),
        (WINDOWS_1251, "Её партия"),
        (WINDOWS_1251, "Петров"),
        (KOI8_U, "Чемпионат города"),
        (WINDOWS_1253, "Παπαδόπουλος"),
        (WINDOWS_1250, "Dvořák, Šťastný"),
    ];
    let mut lost = Vec::new();
    for (encoding, name) in western.map(|name| (WINDOWS_1252, name)).into_iter().chain(others) {
        let file = read(encoding.encode(&format!("[Black \"{name}\"]\n11-15 *\n")).0);
        let found = file[0].as_ref().unwrap().tags.get("Black").unwrap();
        lost.extend((found != name).then(|| format!("{name} as {found}")));
    }
    assert_eq!(lost, [""; 0]);
}

#[test]
fn read_moves_follows_a_position_and_refuses_doubt() {
    let start: Position = "W:W24,30:B4,9".parse().unwrap();
    assert_eq!(read_moves(start, " ").unwrap().position(), start);
    assert_eq!(read_moves(start, "24-19 {a} (24-20) 9-14").unwrap().moves().len(), 2);
    assert_eq!(read_moves(Position::START, "[FEN \"W:W24,30:B4,9\"]").unwrap().start(), start);
    for (text, message) in [
        (
            "24-19 9-15",
            "Red's move 2 (ply 2): \"9-15\" is not legal; the legal moves are 4-8, 9-13 and 9-14",
        ),
        ("24-19 banana", "Red's move 2 (ply 2): \"banana\" is not a move"),
        ("banana", "White's move 1 (ply 1): \"banana\" is not a move"),
        ("24-19 1-0 24-20", "a second game starts here"),
        ("[FEN \"B:W30:B4\"] 4-8", "the moves have a FEN of their own"),
    ] {
        let error = read_moves(start, text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_typed_set_up_is_never_repaired() {
    for (text, cause) in [
        ("B:W20:B30 30-26", "write K30 for a king"),
        ("[FEN \"W:W:B\"]", "the board is empty"),
        ("B:W30:B4 4-8 banana", "\"banana\" is not a move"),
    ] {
        let error = read_moves(Position::START, text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn moves_in_brackets_above_the_first_move_are_no_game_of_their_own() {
    for text in
        ["[Event \"a\"]\nOpening (11-15)\n1. 11-15 *", "[Event \"a\"]\n(1. 9-13)\n1. 11-15 *"]
    {
        assert_eq!(games(text), ["11-15"], "{text}");
    }
}

#[test]
fn tags_can_be_repeated_and_removed() {
    let mut game = record("[Site \"a\"] [Event \"b\"] *");
    game.tags.add("site", "c");
    assert!(game.to_string().starts_with("[Site \"a\"]\n[Event \"b\"]\n[Site \"c\"]\n"));
    game.tags.remove("SITE");
    assert_eq!(game.tags.iter().collect::<Vec<_>>(), [("Event", "b")]);
}
