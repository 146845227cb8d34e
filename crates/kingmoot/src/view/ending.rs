//! What the endgame tables say of a position, as text.

use kingmoot_rules::Position;
use kingmoot_tables::{Conversion, Ending, Tables};
use kingmoot_words::english::plies;

/// The result for the side to move, then for each move, the best first.
pub fn ending(position: &Position, tables: &Tables) -> String {
    let Some(ending) = tables.probe(position) else {
        let (pieces, most) = (position.occupied().count(), tables.most_pieces());
        return if pieces > most {
            format!(
                "unknown: the position has {pieces} pieces, and the tables at hand reach {most}"
            )
        } else {
            "unknown: no table at hand has this position".into()
        };
    };
    let moves = tables.probe_moves_fully(position).into_iter().map(|(mv, ending, conversion)| {
        let said = ending.map(|ending| result(ending) + &progress(ending, conversion));
        format!("  {mv:<8} {}", said.unwrap_or("unknown".into()))
    });
    let progress = progress(ending, tables.conversion(position));
    let heading = format!("{} for {}, to move{progress}", result(ending), position.turn());
    [heading].into_iter().chain(moves).collect::<Vec<_>>().join("\n")
}

/// "draw", "win in 7 plies".
fn result(ending: Ending) -> String {
    let value = ending.value.name();
    ending.plies.map_or(value.into(), |count| format!("{value} in {}", plies(count)))
}

/// How soon a capture or a man's move comes, where the plies to the end are not known.
fn progress(ending: Ending, conversion: Option<Conversion>) -> String {
    let count =
        conversion.and_then(|conversion| conversion.plies).filter(|_| ending.plies.is_none());
    let soon = count.map_or(String::new(), |count| format!(": conversion in {}", plies(count)));
    soon + if ending.is_spoiled { ", but drawn by the forty-move rule" } else { "" }
}
