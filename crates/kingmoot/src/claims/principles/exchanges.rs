//! Reasons about even exchanges, judged where the compulsory captures end.

use kingmoot_rules::{Bitboard, Color, Move, Position};
use kingmoot_search::resolve_captures;

use super::{Detail, Principle, Rule, Scene};
use crate::Kind;
use crate::replay::end_of;

pub const RULES: &[Rule] = &[trade, the_move, tempo];

/// With more pieces than this the opposition hardly matters.
pub const MOST_FOR_OPPOSITION: u32 = 8;
/// Above this many pieces waiting moves are an asset; at or below it, advanced men are.
const MOST_FOR_ENDING: u32 = 12;
/// Longer runs of captures are tactics, not trades, and can be costly to play out.
const MOST_REPLIES: u32 = 3;

/// The captures that a quiet move offers, which come out even.
pub struct Exchange {
    pub captures: Vec<Move>,
    pub end: Position,
    /// How many more rows they leave the mover ahead in development.
    pub tempi: i32,
}

impl Exchange {
    fn offered(scene: &Scene) -> Option<Self> {
        if scene.mv.is_capture() || scene.after.move_count() > MOST_REPLIES {
            return None;
        }
        let captures = resolve_captures(&scene.after);
        let end = end_of(scene.after, &captures.line);
        let is_even =
            captures.swing == 0 && end.lead(scene.mover) == scene.before.lead(scene.mover);
        // Against the count after the move itself, so that only the exchange is measured.
        let tempi = development(&end, scene.mover) - development(&scene.after, scene.mover);
        (is_even && captures.winner.is_none() && !captures.truncated).then_some(Self {
            captures: captures.line,
            end,
            tempi,
        })
    }

    fn shows(self, kind: Kind) -> Principle {
        let squares: Bitboard = self.captures.iter().flat_map(|mv| mv.captured()).collect();
        Principle { kind, squares, detail: Detail::Exchange(self) }
    }
}

fn trade(scene: &Scene) -> Option<Principle> {
    let kind = match scene.before.lead(scene.mover) {
        0 => return None,
        1.. => Kind::TradesAhead,
        _ => Kind::TradesBehind,
    };
    Some(Exchange::offered(scene)?.shows(kind))
}

/// Who has the move, with equal pieces: the side to play, if the four files that start from its
/// back row hold an odd number of pieces.
pub fn holder_of_the_move(position: &Position) -> Color {
    let system = Bitboard::of(&[1, 2, 3, 4, 9, 10, 11, 12, 17, 18, 19, 20, 25, 26, 27, 28]);
    let is_odd = (system.relative_to(position.turn()) & position.occupied()).count() % 2 == 1;
    if is_odd { position.turn() } else { !position.turn() }
}

fn the_move(scene: &Scene) -> Option<Principle> {
    let Scene { before, mover, .. } = *scene;
    if before.lead(mover) != 0 || before.occupied().count() > MOST_FOR_OPPOSITION {
        return None;
    }
    let exchange = Exchange::offered(scene)?;
    (holder_of_the_move(&before) != mover && holder_of_the_move(&exchange.end) == mover)
        .then(|| exchange.shows(Kind::GainsTheMove))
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

fn tempo(scene: &Scene) -> Option<Principle> {
    let exchange = Exchange::offered(scene)?;
    match (exchange.end.occupied().count() <= MOST_FOR_ENDING, exchange.tempi) {
        (true, 2..) => Some(exchange.shows(Kind::GainsTempo)),
        (false, ..=-2) => Some(exchange.shows(Kind::KeepsTempo)),
        _ => None,
    }
}
