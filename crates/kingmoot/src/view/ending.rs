//! What the endgame tables say of a position, as text.

use kingmoot_rules::Position;
use kingmoot_tables::Tables;

use crate::words::result;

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
    let moves = tables.probe_moves(position).into_iter();
    let moves =
        moves.map(|(mv, ending)| format!("  {mv:<8} {}", ending.map_or("unknown".into(), result)));
    let heading = format!("{} for {}, to move", result(ending), position.turn());
    [heading].into_iter().chain(moves).collect::<Vec<_>>().join("\n")
}
