//! What holds for any record, and for any bytes.

use kingmoot_pdn::{Line, Mark, Note, Record, read_moves};
use kingmoot_rules::Position;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{CLUB, format, read, record};

const PIECES: [&str; 55] = [
    " ",
    " ",
    " ",
    "\n",
    "\n",
    "\n\n",
    "\r",
    "11-15",
    "23-19",
    "9-13",
    "22-18",
    "8-11",
    "15x22",
    "1.",
    "2...",
    "1",
    "-",
    "x",
    "(",
    ")",
    "{",
    "}",
    "{c}",
    "[",
    "]",
    "\"",
    "\\",
    "%",
    "*",
    "1-0",
    "½",
    "!",
    "$",
    "$2",
    ",",
    "é",
    "“",
    "word",
    "(A)",
    "A",
    "\nA - ",
    "22x31",
    "–",
    "c3-d4",
    "[GameType \"21\"]",
    "e4",
    "/",
    "[Event \"a\"]",
    "[Site \"",
    "\"]",
    "[Result \"0-1\"]",
    "[FEN \"B:W15:B11\"]",
    "/FEN \"B:W30:B9\"/",
    "B:W30:B9",
    "\u{a0}",
];

const SIGNED: [&str; 14] = [
    "(Kingmoot, mistake ?: ",
    "[%kingmoot mistake] ",
    "[%kingmoot better]",
    "Kingmoot, better",
    "(",
    ")",
    " ",
    "\n",
    "a",
    "{",
    "} {",
    "} (9-13) {",
    "} $7 {",
    "} ({Kingmoot, better} 9-14) {",
];

fn soup() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(&PIECES[..]), 0..24)
        .prop_map(|pieces| pieces.concat())
}

/// Grows a line by spending choices: most are moves, and the rest are notes.
fn grow(start: Position, choices: &mut impl Iterator<Item = (u8, String)>) -> Line {
    let mut line = Line::new(start);
    while let Some((choice, text)) = choices.next() {
        let (ply, legal) = (line.plies(), line.game().position().legal_moves());
        let note = match choice {
            _ if legal.is_empty() => break,
            0..20 if ply > 0 => Note::Comment(text.replace(['{', '}', '\r'], "")),
            20..30 if ply > 0 => Note::Mark(Mark(choice - 20)),
            30..40 if ply > 0 => Note::Variation(grow(line.game().positions()[ply - 1], choices)),
            40..48 if ply > 0 => break,
            _ => {
                line.play(legal[usize::from(choice) % legal.len()]).unwrap();
                continue;
            }
        };
        if note.variation().is_none_or(|variation| variation.plies() > 0) {
            line.notes_mut(ply).push(note);
        }
    }
    line
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_tree_comes_back(choices in prop::collection::vec((any::<u8>(), soup()), 0..120)) {
        let mut written = Record::new(Position::START);
        written.main_line = grow(Position::START, &mut choices.into_iter());
        prop_assert_eq!(&record(&written.to_string()).main_line, &written.main_line);

        // The reader's short cut for plain moves agrees with the rules on every pair of squares.
        let end = written.game().position();
        for from in end.ours() {
            for text in (1..=32).map(|to| format!("{from}-{to}")).filter(|text| text != "1-1") {
                let typed = read_moves(end, &format!("{text} 1. ")).ok().map(|game| game.moves()[0]);
                prop_assert_eq!(typed, end.parse_move(&text).ok());
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_in_a_tag_or_comment_stays_text(value in soup(), comment in soup()) {
        let mut written = record("11-15 23-19");
        written.tags.set("Event", value);
        written.main_line.notes_mut(1).push(Note::Comment(comment));
        let file = read(format!("{written}\n{CLUB}"));
        prop_assert_eq!(file.len(), 4);
        let back = file[0].as_ref().unwrap();
        prop_assert_eq!(back.tags.get("Event"), written.tags.get("Event"));
        prop_assert_eq!(back.to_string(), written.to_string());
    }

    #[test]
    fn formatting_twice_changes_nothing(text in soup()) {
        let file = read(&text);
        // Junk with no tags passes through, and is a title once the next game has gained its tags.
        if file.iter().filter_map(|game| game.as_ref().err()).all(|bad| bad.tags().iter().count() > 0) {
            let once = format(&text);
            prop_assert_eq!(format(&once), once);
        }
    }

    #[test]
    fn a_reviews_notes_are_written_the_same_twice(
        pieces in prop::collection::vec(prop::sample::select(&SIGNED[..]), 0..12),
    ) {
        if let Ok(game) = format!("11-15 {{{}}}", pieces.concat()).parse::<Record>() {
            let once = game.to_string();
            prop_assert_eq!(record(&once).to_string(), once);
        }
    }

    #[test]
    fn typed_moves_never_differ_from_a_file_of_them(text in soup()) {
        if let (Ok(typed), Ok(saved)) = (read_moves(Position::START, &text), text.parse::<Record>()) {
            prop_assert_eq!(&typed, saved.game());
        }
    }

    #[test]
    fn no_bytes_cause_a_panic(
        noise in prop::collection::vec(any::<u8>(), 0..12),
        at in 0..CLUB.len(),
        cut in 0..30_usize,
    ) {
        let mut damaged = CLUB.as_bytes().to_vec();
        damaged.splice(at..CLUB.len().min(at + cut), noise.iter().copied());
        for bytes in [&damaged, &noise] {
            for error in read(bytes).into_iter().filter_map(Result::err) {
                prop_assert!(!error.to_string().contains(char::is_control));
                prop_assert!(!error.excerpt().contains(char::is_control));
            }
        }
    }
}
