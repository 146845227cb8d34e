//! `kingmoot prepare`

use kingmoot::opening::Opening;
use kingmoot::pdn::{Mark, Note, Reader, Record};
use kingmoot::{Book, Color, Game};

fn prepare(arguments: &[&str]) -> (i32, String, String) {
    crate::common::run_with_tables("none".as_ref(), &[&["prepare"], arguments].concat(), "")
}

#[test]
fn the_lines_and_their_marks_are_the_books() {
    let (status, pdn, _) = prepare(&["white", "doctor", "--nodes", "20000"]);
    assert_eq!(status, 0);

    let records: Vec<Record> = Reader::new(pdn.as_bytes()).map(Result::unwrap).collect();
    let (book, mut marks) = (Book::built_in(), 0);
    for side in [Color::Red, Color::White] {
        let event = format!("White Doctor, ballot 68: as {side}");
        let own =
            records.iter().filter(|record| record.tags.get("Event").unwrap().starts_with(&event));
        assert!(own.clone().count() > 0);
        for line in own.map(|record| &record.main_line) {
            let plies = (1..).zip(line.game().positions().iter().zip(line.game().moves()));
            for (ply, (&position, &mv)) in plies.skip(3) {
                let moves = Opening::of(&Game::from_position(position), Some(&book)).moves;
                let played = moves.iter().find(|known| known.mv == mv).unwrap();
                assert!(!played.trap && (played.advised || position.turn() != side));
                assert_eq!(line.mark(ply) == Some(Mark::GOOD), played.only);
                let variations: Vec<_> =
                    line.notes(ply).iter().filter_map(Note::variation).collect();
                for trap in moves.iter().filter(|known| known.trap) {
                    assert!(
                        variations
                            .iter()
                            .any(|shown| shown.game().moves()[0] == trap.mv && shown.plies() > 1)
                    );
                }
                marks += variations.len();
            }
        }
    }
    assert!(marks > 0);
}

#[test]
fn the_page_has_both_sides_and_a_diagram_for_each_letter() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("doctor.HTML");
    let (status, _, err) = prepare(&["68", "--nodes", "999", "--out", path.to_str().unwrap()]);
    let page = std::fs::read_to_string(path).unwrap();
    assert!(status == 0 && page.contains("Playing Red") && page.contains("Playing White"), "{err}");
    assert!(page.contains("id=\"A\""));
    for letter in 'A'..='Z' {
        assert_eq!(
            page.contains(&format!("href=\"#{letter}\"")),
            page.contains(&format!("id=\"{letter}\""))
        );
    }
}

#[test]
fn a_wrong_opening_is_refused_with_the_reason() {
    for (opening, cause) in [
        ("175", "from 1 to 174"),
        ("Sicilian", "no opening is called \"Sicilian\""),
        ("Octopus", "\"10-15 21-17 7-10\" or \"11-16 21-17 7-11\""),
        ("11-15 11-15", "not legal"),
        ("B:WK32:BK1", "the book does not have"),
    ] {
        let (status, _, err) = prepare(&[opening, "--nodes", "999"]);
        assert!(status == 1 && err.contains(cause), "{opening}: {err}");
    }
}
