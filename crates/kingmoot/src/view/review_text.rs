//! A review as text.

use kingmoot_pdn::Record;
use kingmoot_rules::{Color, Game, list};

use super::{WIDTH, wrap};
use crate::review::{Review, ReviewedMove, Verdict};

/// Every move with its verdict and Red's expected share, the reasons for the bad ones, and the
/// turning point.
pub fn review_text(record: &Record, review: &Review) -> String {
    let mut lines =
        vec![title(record), format!("{:<24}{:<12}{}", "Move", "Verdict", "Red's share")];
    let mut game = Game::from_position(record.game().start());
    for reviewed in &review.moves {
        let is_drawn = game.play(reviewed.mv).is_ok()
            && game.outcome().is_some_and(|end| end.winner.is_none());
        let name = numbered(record, reviewed);
        lines.push(format!(
            "{name:<23} {:<12}{:>3.0}%",
            reviewed.verdict,
            100.0 * reviewed.expected
        ));
        if reviewed.verdict.is_bad() || is_drawn {
            lines.push(wrap(&reviewed.text, WIDTH, "      "));
        }
    }
    lines.push(String::new());
    lines.extend(conclusions(record, review).iter().map(|sentence| wrap(sentence, WIDTH, "")));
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

/// `12. 11-15` for Red's move and `12... 23-19` for White's.
pub(super) fn numbered(record: &Record, reviewed: &ReviewedMove) -> String {
    let white_began = record.game().start().turn() == Color::White;
    let number = (reviewed.ply + usize::from(white_began)).div_ceil(2);
    format!("{number}{} {}", if reviewed.side == Color::Red { "." } else { "..." }, reviewed.mv)
}

/// Each side's errors, and the turning point.
pub(super) fn conclusions(record: &Record, review: &Review) -> Vec<String> {
    if review.moves.is_empty() {
        return vec!["There are no moves to review.".into()];
    }
    let errors = |side: Color| {
        let kinds = [
            (Verdict::Inaccuracy, "inaccuracies"),
            (Verdict::Mistake, "mistakes"),
            (Verdict::Blunder, "blunders"),
        ];
        let counts = kinds.map(|(verdict, many)| {
            let count = review
                .moves
                .iter()
                .filter(|reviewed| reviewed.side == side && reviewed.verdict == verdict)
                .count();
            crate::words::counted(count as u32, &verdict.to_string(), many)
        });
        format!("{side}: {}.", list(counts, "and"))
    };
    let turning = review.moves.iter().find(|reviewed| Some(reviewed.ply) == review.turning_point);
    let turning = turning.map_or("No move turned the game.".into(), |reviewed| {
        format!("The turning point was {}'s {}.", reviewed.side, numbered(record, reviewed))
    });
    vec![errors(Color::Red), errors(Color::White), turning]
}
