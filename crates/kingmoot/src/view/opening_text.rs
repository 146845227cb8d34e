//! An opening as text.

use kingmoot_rules::counted;
use kingmoot_words::english;

use super::{WIDTH, diagram, wrap};
use crate::opening::{BookMove, Deck, Opening};

/// The board, the opening's name and ballot, the book's moves, and what each trap costs.
pub fn opening_text(opening: &Opening) -> String {
    let position = &opening.position;
    let mut blocks =
        vec![format!("{}\n  {position}, {} to move", diagram(position), position.turn())];
    let ballot = opening.ballot.map(|ballot| match ballot.deck {
        Deck::Barred => format!("ballot {}, which is barred", ballot.number),
        _ => format!("ballot {}", ballot.number),
    });
    let title: Vec<String> = opening.name.map(String::from).into_iter().chain(ballot).collect();
    if !title.is_empty() {
        blocks.push(format!("Opening: {}.", title.join(", from ")));
    }
    if opening.moves.is_empty() {
        blocks.push("The position is out of book.".into());
        return blocks.join("\n\n");
    }
    let heading = "Move      Score  Outlook  Games  Red won  Drawn  White won".into();
    blocks.push(
        [heading].into_iter().chain(opening.moves.iter().map(row)).collect::<Vec<_>>().join("\n"),
    );
    let traps = opening.moves.iter().filter(|book_move| !book_move.refutation.is_empty());
    blocks.extend(traps.map(|trap| {
        let victims = match trap.results.games {
            0 => "looks natural".into(),
            games => format!("was played in {}", counted(games as usize, "game", "games")),
        };
        let (side, line) = (position.turn(), english::line(&trap.refutation));
        wrap(
            &format!("{} {victims}, but leaves {side} {}: {line}.", trap.mv, trap.outlook),
            WIDTH,
            "",
        )
    }));
    blocks.push(format!(
        "Scores are in men, for {}. They are judgements, and may be wrong.",
        position.turn()
    ));
    blocks.join("\n\n")
}

fn row(book_move: &BookMove) -> String {
    let BookMove { mv, score, outlook, results, .. } = book_move;
    let marks =
        [(book_move.only, "only move"), (book_move.advised, "advised"), (book_move.trap, "trap")];
    let mark =
        marks.into_iter().find_map(|(is_so, mark)| is_so.then_some(mark)).unwrap_or_default();
    let row = format!(
        "{mv:<9} {score:>5}  {outlook:<7} {:>6} {:>8} {:>6} {:>10}  {mark}",
        results.games, results.red_wins, results.draws, results.white_wins
    );
    row.trim_end().into()
}
