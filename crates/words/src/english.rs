//! Pieces of English that several sentences share.

use kingmoot_debate::Bound;
use kingmoot_rules::Move;

/// A small count in words.
pub fn number(count: u32) -> String {
    const WORDS: [&str; 13] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    WORDS.get(count as usize).map_or_else(|| count.to_string(), |word| word.to_string())
}

/// "one move", "two moves".
pub fn counted(count: u32, one: &str, many: &str) -> String {
    format!("{} {}", number(count), if count == 1 { one } else { many })
}

/// "a man", "two men", or "a piece" and "two pieces" if kings may be among them.
pub fn pieces(count: u32, only_men: bool) -> String {
    match (count, only_men) {
        (1, true) => "a man".into(),
        (1, false) => "a piece".into(),
        (_, true) => format!("{} men", number(count)),
        (_, false) => format!("{} pieces", number(count)),
    }
}

/// "1 ply", "7 plies".
pub fn plies(count: u32) -> String {
    kingmoot_rules::counted(count, "ply", "plies")
}

/// The moves of one side in so many plies: "one move", "four moves".
pub fn moves(plies: u32) -> String {
    counted(plies.div_ceil(2), "move", "moves")
}

/// Moves with spaces between.
pub fn line(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// The words that follow a score.
pub fn bound(bound: Bound) -> &'static str {
    match bound {
        Bound::Exact => "",
        Bound::AtLeast => " or better",
        Bound::AtMost => " or worse",
    }
}
