//! FEN as people type it, and its refusals.

use kingmoot_rules::Position;

#[test]
fn every_spelling_reads_the_same() {
    for text in [
        "b:w18,k30:b1,2,3",
        " B : W 18, K30 : B 1, 2, 3 ",
        "B:WK30,18:B3,2,1.",
        "[FEN \"B:W18,K30:B1,2,3.\"]",
        "B:B1-3:W18,K30",
        "R:W18,K30:R01,02,03",
        "Black:White 18,K30:Red 1–3",
        "?:Wd4,Kc1:Bb8,d8,f8",
    ] {
        assert_eq!(text.parse::<Position>().unwrap().to_string(), "B:W18,K30:B1,2,3", "{text}");
    }
}

#[test]
fn a_refusal_names_the_fault() {
    for (text, fault) in [
        ("B:W33:B1", "\"33\" is not a square"),
        ("B:W18,Kx:B1", "\"Kx\" is not a square"),
        ("B:W18:B12-1", "\"12-1\" is not a square"),
        ("B:W18,18:B1", "square 18 is listed twice"),
        ("B:W18:B18", "square 18 is listed twice"),
        ("B:W:B", "the board is empty"),
        ("B:W32:B1-13", "Red has 13 pieces"),
        ("B:W3:B1", "the man on 3 stands on its crowning row"),
        ("X:W18:B1", "\"X\" does not name a side"),
        ("B:W18:W19", "the pieces of White are listed twice"),
        ("8/8/8/8/8/8/8/8 w - - 0 1", "is not a draughts FEN"),
        ("", "is not a draughts FEN"),
    ] {
        let message = text.parse::<Position>().unwrap_err().to_string();
        assert!(message.contains(fault), "{text}: {message}");
    }
}
