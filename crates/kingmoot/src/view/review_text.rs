//! A review as text.

use kingmoot_pdn::Record;
use kingmoot_rules::{Color, Game, list};

use super::{WIDTH, wrap};
use crate::review::{Review, ReviewedMove, Verdict, numbered};

/// The game's story, then every move with its verdict and Red's expected share, and the reasons for
/// the bad ones.
pub fn review_text(record: &Record, review: &Review) -> String {
    let mut lines = vec![title(record), wrap(&story(record, review), WIDTH, "")];
    if review.moves.is_empty() {
        return lines.join("\n");
    }
    lines.push(format!("\n{:<24}{:<12}{}", "Move", "Verdict", "Red's share"));
    let mut game = Game::from_position(record.game().start());
    let mut was_drawn = false;
    for reviewed in &review.moves {
        let is_drawn = game.play(reviewed.mv).is_ok()
            && game.outcome().is_some_and(|end| end.winner.is_none());
        let (name, verdict) = (numbered(reviewed), verdict(reviewed));
        lines.push(format!("{name:<23} {verdict:<12}{:>3.0}%", 100.0 * reviewed.expected));
        if reviewed.verdict.is_bad() || (is_drawn && !was_drawn) {
            lines.push(wrap(&reviewed.text, WIDTH, "      "));
        }
        was_drawn = is_drawn;
    }
    lines.push(String::new());
    lines.extend([Color::Red, Color::White].map(|side| errors(review, side)));
    lines.join("\n")
}

/// The players, the event and the result, on one line and with no control characters.
pub(super) fn title(record: &Record) -> String {
    let tag =
        |name| record.tags.get(name).map(str::trim).filter(|value| !["", "?"].contains(value));
    let players = format!(
        "{} v {}",
        tag("Black").or(tag("Red")).unwrap_or("Red"),
        tag("White").unwrap_or("White")
    );
    let event = tag("Event").map_or(String::new(), |event| format!(", {event}"));
    format!("{players}{event} ({})", record.result()).replace(char::is_control, " ")
}

/// The story, or why there is none.
pub(super) fn story(record: &Record, review: &Review) -> String {
    match (review.moves.len(), record.game().moves().len()) {
        (_, 0) => "There are no moves to review.".into(),
        (done, all) if done < all => {
            format!("The review was stopped with {done} of the {all} moves graded.")
        }
        _ => review.story(record).unwrap_or_default(),
    }
}

/// The word for a move's grade, or for why it has none.
pub(super) fn verdict(reviewed: &ReviewedMove) -> String {
    match reviewed.opening {
        Some(_) if reviewed.is_balloted() => "ballot".into(),
        Some(_) if reviewed.verdict != Verdict::Forced => "book".into(),
        _ => reviewed.verdict.to_string(),
    }
}

/// How many bad moves of each grade a side made.
pub(super) fn errors(review: &Review, side: Color) -> String {
    let kinds = [
        (Verdict::Inaccuracy, "inaccuracies"),
        (Verdict::Mistake, "mistakes"),
        (Verdict::Blunder, "blunders"),
    ];
    let counts = kinds.map(|(verdict, many)| {
        let own = review.moves.iter().filter(|reviewed| reviewed.side == side);
        let count = own.filter(|reviewed| reviewed.verdict == verdict).count();
        kingmoot_words::english::counted(count as u32, &verdict.to_string(), many)
    });
    format!("{side}: {}.", list(counts, "and"))
}
