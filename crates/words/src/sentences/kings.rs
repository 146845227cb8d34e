//! The sentences of kings made and taken.

use kingmoot_features::combination::Combination;
use kingmoot_features::replay::{Measure, Replay};
use kingmoot_rules::{Color, Position, Square};

use super::combinations::size;
use super::said::Said;
use crate::english;
use crate::phrase;
use crate::variation::Variation;

/// An exchange breaks through if its last piece crowns within this many plies.
const BREAKTHROUGH: usize = 6;

/// A change in the lead in kings, told by the last king that is made or taken.
pub fn say(line: &Variation) -> Option<Said> {
    let (mover, gain) = (line.mover(), line.final_gain(Measure::Kings));
    let (winner, quote) = (if gain > 0 { mover } else { !mover }, line.quote(1));
    let helps = |&ply: &usize| {
        (line.gain(Measure::Kings, ply + 1) - line.gain(Measure::Kings, ply)) * gain > 0
    };
    let ply = (0..line.plies()).rfind(helps)?;
    let (before, mv) = (line.at(ply), line.moves[ply]);
    let cost = match line.final_gain(Measure::Pieces) * gain.signum() {
        loss @ ..0 if line.is_quiet(0) => {
            format!(", for which {winner} gives up {}", line.pieces(winner, loss.unsigned_abs()))
        }
        _ => String::new(),
    };
    if !before.crowns(mv) {
        let deed = match gain {
            // The king that goes has yet to be made.
            _ if (line.at(0).side(!winner) & line.at(0).kings()).is_empty() => {
                format!("gives {winner} the better of the race for kings: ")
            }
            ..0 => format!("costs {mover} a king: "),
            _ if line.leaves_a_choice() => format!("may take a king off {}: ", !mover),
            _ => format!("takes a king off {}: ", !mover),
        };
        return Some(phrase![deed, quote.when(), kings_on(&line.end(), mover)].into());
    }

    let is_first = (0..=ply).all(|ply| line.at(ply).kings().is_empty());
    let king = match (is_first, (before.side(winner) & before.kings()).any()) {
        (true, _) => "the first king",
        (_, true) => "another king",
        _ => "a king",
    };
    let runner = line.origin(mv.from(), ply);
    let breakthrough = breakthrough(line, winner, runner, ply);
    let means = breakthrough.map(|exchange| match (exchange.taken, exchange.given) {
        (1, 1) => "an exchange".into(),
        (taken, given) if taken < given => "a combination".into(),
        _ => format!("a {}", size(&exchange)),
    });
    let deed = match (gain > 0, means) {
        (true, None) => format!("gets {king}"),
        (false, None) => format!("lets {winner} get {king}"),
        (true, Some(means)) => format!("breaks through with {means}, and gets {king}"),
        (false, Some(means)) => format!("lets {winner} break through with {means}, and get {king}"),
    };
    let gap = if gain < 0 && mv.to() == line.moves[0].from() {
        ", the square that this move leaves"
    } else {
        ""
    };
    let predicate = match (quote.is_whole(), gap.is_empty()) {
        (true, true) => phrase![deed, cost, quote.tail()],
        (true, false) => phrase![format!("{deed} on {}{gap}{cost}", mv.to()), quote.tail()],
        (false, _) => {
            let crowns = format!("{} crowns on {}{gap}", line.piece(runner), mv.to());
            phrase![deed, cost, ": ", quote.when(), crowns]
        }
    };
    Some(Said::on([runner, mv.to()], predicate))
}

/// The exchange in which a man jumps its way to the king row, which it reaches at a ply.
fn breakthrough(
    line: &Replay,
    side: Color,
    runner: Square,
    crowning: usize,
) -> Option<Combination> {
    let jumps = |&ply: &usize| {
        line.moves[ply].is_capture() && line.origin(line.moves[ply].from(), ply) == runner
    };
    let jump = (crowning.saturating_sub(BREAKTHROUGH)..=crowning).rfind(jumps)?;
    let exchange = Replay::new(line.at(0), &line.moves[..line.quiet_from(jump + 1).next()?])?;
    Combination::last(&exchange, side).filter(|combination| combination.given > 0)
}

/// "Red has two kings to White's one".
pub fn kings_on(position: &Position, side: Color) -> String {
    let count = |side| (position.side(side) & position.kings()).count();
    match (count(side), count(!side)) {
        (0, 0) => "neither side has a king".into(),
        (ours, theirs) if ours == theirs => {
            format!("each side has {}", english::counted(ours, "king", "kings"))
        }
        (0, _) => kings_on(position, !side),
        (ours, 0) => {
            format!("{side} has {} and {} has none", english::counted(ours, "king", "kings"), !side)
        }
        (ours, theirs) => format!(
            "{side} has {} to {}'s {}",
            english::counted(ours, "king", "kings"),
            !side,
            english::number(theirs)
        ),
    }
}
