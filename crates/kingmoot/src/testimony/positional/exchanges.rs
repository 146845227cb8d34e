//! Reasons about even exchanges, judged where the compulsory captures end.

use kingmoot_rules::{Bitboard, Color, Position};
use kingmoot_search::resolve_captures;

use super::{Rule, Scene};
use crate::{Kind, Witness, words};

pub const RULES: &[Rule] = &[trade, the_move, tempo];

/// With more pieces than this the opposition hardly matters.
const MOST_FOR_OPPOSITION: u32 = 8;
/// Above this many pieces waiting moves are an asset; at or below it, advanced men are.
const MOST_FOR_ENDING: u32 = 12;
/// Longer runs of captures are tactics, not trades, and can be costly to play out.
const MOST_REPLIES: u32 = 3;

struct Exchange {
    end: Position,
    line: String,
    taken: Bitboard,
}

/// The captures that a quiet move offers, if they come out even.
fn exchange(scene: &Scene) -> Option<Exchange> {
    (!scene.mv.is_capture() && scene.after.move_count() <= MOST_REPLIES).then_some(())?;
    let captures = resolve_captures(&scene.after);
    let end = captures.line.iter().fold(scene.after, |position, &mv| position.after(mv));
    let is_even = captures.swing == 0 && end.lead(scene.mover) == scene.before.lead(scene.mover);
    (is_even && captures.winner.is_none() && !captures.truncated).then(|| Exchange {
        end,
        line: words::line(&captures.line),
        taken: captures.line.iter().flat_map(|mv| mv.captured()).collect(),
    })
}

fn trade(scene: &Scene) -> Option<Witness> {
    let lead = Some(scene.before.lead(scene.mover)).filter(|&lead| lead != 0)?;
    let Exchange { end, line, taken } = exchange(scene)?;
    let (ours, theirs) =
        (words::number(end.piece_count(scene.mover)), words::number(end.piece_count(!scene.mover)));
    let (kind, when) =
        if lead > 0 { (Kind::TradesAhead, "ahead") } else { (Kind::TradesBehind, "behind") };
    scene.say(kind, taken, &format!("trades while {when}: {line} leaves {ours} against {theirs}"))
}

/// Who has the move, with equal pieces: the side to play, if the four files that start from its
/// back row hold an odd number of pieces.
fn holder_of_the_move(position: &Position) -> Color {
    let system = Bitboard::of(&[1, 2, 3, 4, 9, 10, 11, 12, 17, 18, 19, 20, 25, 26, 27, 28]);
    let is_odd = (system.relative_to(position.turn()) & position.occupied()).count() % 2 == 1;
    if is_odd { position.turn() } else { !position.turn() }
}

fn the_move(scene: &Scene) -> Option<Witness> {
    let Scene { before, mover, .. } = *scene;
    (before.lead(mover) == 0 && before.occupied().count() <= MOST_FOR_OPPOSITION).then_some(())?;
    let Exchange { end, line, taken } = exchange(scene)?;
    (holder_of_the_move(&before) != mover && holder_of_the_move(&end) == mover).then_some(())?;
    scene.say(
        Kind::GainsTheMove,
        taken,
        &format!("gains the move: after {line}, {mover} has the opposition"),
    )
}

/// How many more rows a side's pieces have advanced than the other's. A king has gone all the way.
fn development(position: &Position, side: Color) -> i32 {
    let rows = |side: Color| -> i32 {
        let row = |square| {
            if position.kings().contains(square) { 7 } else { square.relative_to(side).row() }
        };
        position.side(side).into_iter().map(|square| i32::from(row(square))).sum()
    };
    rows(side) - rows(!side)
}

fn tempo(scene: &Scene) -> Option<Witness> {
    let Exchange { end, line, taken } = exchange(scene)?;
    // Against the count after the move itself, so that only the exchange is measured.
    let change = development(&end, scene.mover) - development(&scene.after, scene.mover);
    let tempi = words::counted(change.unsigned_abs(), "tempo", "tempi");
    match (end.occupied().count() <= MOST_FOR_ENDING, change) {
        (true, 2..) => scene.say(
            Kind::GainsTempo,
            taken,
            &format!("gains time in the race to crown: {line} is worth {tempi}"),
        ),
        (false, ..=-2) => scene.say(
            Kind::KeepsTempo,
            taken,
            &format!("keeps waiting moves in hand: {line} takes back {tempi}"),
        ),
        _ => None,
    }
}
