//! The book's sentences.

use kingmoot_debate::{Kind, Outlook, Score};
use kingmoot_rules::Position;

/// What the book says of a move that was played in `games` of its `total` from the position.
pub fn say(position: &Position, kind: Kind, score: Score, games: u32, total: u32) -> String {
    let played = match (games, total) {
        (0, _) => None,
        (1, 1) => Some("played in the book's one game from here".into()),
        _ if games == total => Some(format!("played in all {total} of the book's games from here")),
        _ => Some(format!("played in {games} of the book's {total} games from here")),
    };
    let (judgement, link) = match (kind, Outlook::of(score)) {
        (Kind::BookDoubts, outlook) if outlook < Outlook::Level => {
            (format!("leaves {} {outlook}, by the book", position.turn()), ", though it was ")
        }
        (Kind::BookDoubts, _) => ("is an inferior move, by the book".into(), ", though it was "),
        _ => ("is a book move".into(), ", "),
    };
    played.map_or(judgement.clone(), |played: String| format!("{judgement}{link}{played}"))
}
