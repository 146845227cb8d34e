//! Links, written and read.

use serde_json::{Value, json};

use crate::Board;

const FIXTURE: &str = include_str!("../../../cli/tests/fixtures/links-1.txt");
const SHOT: &str = "W:W19,27,31:B5,12,17";

fn read(board: &Board, text: &str) -> Value {
    board.ask("POST api/link/read", json!({ "text": text }))
}

fn game_link(board: &Board, pdn: &str) -> Value {
    let study = board.ask("POST api/pdn/read", json!({ "text": pdn }));
    let link = json!({ "kind": "game", "study": study, "ply": 0, "bottom": "red" });
    board.ask("POST api/link/write", link)
}

#[test]
fn the_links_of_version_1_open_whole_and_are_written_the_same() {
    let board = Board::new();
    let links: Vec<_> = FIXTURE.lines().map(|text| read(&board, text)["accepted"].take()).collect();
    assert_eq!(links[0], json!({ "kind": "position", "fen": SHOT, "bottom": "white" }));
    assert_eq!(links[1], json!({ "kind": "puzzle", "fen": SHOT }));
    assert_eq!(links[2]["study"]["moves"][3]["move"], "25x18");
    let study = &links[3]["study"];
    assert_eq!(study["tags"][0], json!(["Black", "Müller"]));
    assert_eq!(study["moves"][0]["comments"], json!(["A man & more"]));
    assert_eq!(study["moves"][1]["move"], "4-8");
    for (link, text) in links.into_iter().zip(FIXTURE.lines()) {
        assert_eq!(board.ask("POST api/link/write", link)["accepted"], text);
    }
}

#[test]
fn a_link_is_read_as_a_message_delivers_it() {
    let board = Board::new();
    let clean = read(&board, "#game=11-15+22-18&v=1");
    for text in [
        "http://127.0.0.1:7115/#game=11-15+22-18&v=1",
        "See (http://127.0.0.1:7115/?from=mail#game=11-15+22-18&v=1). Good, no?",
        "> #game=11-15+2\r\n> 2-18&v=1\r\n",
        "#game=11%2D15%2022-18&v=1&utm_source=chat",
    ] {
        assert_eq!(read(&board, text), clean, "{text}");
    }
}

#[test]
fn a_link_that_is_cut_anywhere_is_refused() {
    let (board, link) = (Board::new(), FIXTURE.lines().last().unwrap());
    for end in 0..link.len() {
        let why = &read(&board, &link[..end])["refused"];
        assert!(why.as_str().unwrap().starts_with("its end is missing"), "{end}: {why}");
    }
}

#[test]
fn a_broken_link_is_refused_with_its_cause() {
    let board = Board::new();
    for (text, cause) in [
        ("#game=11-15&v=2", "format version 2"),
        ("#game=11-15+11-15&v=1", "\"11-15\" is not legal"),
        ("#game=11-15+2z-18&v=1", "2z-18"),
        ("#game=11-15+*+9-13&v=1", "one game"),
        ("#game=11-15&ply=2&v=1", "no ply \"2\""),
        ("#game=11-15&game=9-13&v=1", "given twice"),
        ("#game=11-15&red=%FC&v=1", "not UTF-8"),
        ("#position=W:W40:B5&v=1", "40"),
        ("#position=W:W30:B5&game=&v=1", "one position, one puzzle or one game"),
        (&format!("#game=11-15&red={}&v=1", "a".repeat(32_000)), "at most 32000 characters"),
    ] {
        let answer = read(&board, text);
        assert!(answer["refused"].as_str().is_some_and(|why| why.contains(cause)), "{answer}");
    }
}

#[test]
fn the_longest_line_fits_in_a_link_and_a_long_comment_does_not() {
    let board = Board::new();
    let shuffle = format!("[FEN \"B:WK32:BK10\"] {}", "10-14 32-28 14-10 28-32 ".repeat(500));
    let link = game_link(&board, &shuffle);
    let study = &read(&board, link["accepted"].as_str().unwrap())["accepted"]["study"];
    assert_eq!(study["moves"].as_array().unwrap().len(), 2000);
    let long = game_link(&board, &format!("11-15 {{{}}}", "word ".repeat(7000)));
    assert!(long["refused"].as_str().unwrap().contains("send a PDN file"));
}
