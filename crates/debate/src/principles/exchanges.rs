//! Reasons about even exchanges, judged where the compulsory captures end.

use kingmoot_features::endings::{MOST_FOR_OPPOSITION, holder_of_the_move};
use kingmoot_features::replay::end_of;
use kingmoot_rules::{Bitboard, Color, Position};
use kingmoot_search::resolve_captures;

use super::principle::{Detail, Exchange, Principle, Rule, Scene};
use crate::witness::Kind;

pub(super) const RULES: &[Rule] = &[trade, the_move, tempo];

/// Above this many pieces waiting moves are an asset; at or below it, advanced men are.
const MOST_FOR_ENDING: u32 = 12;
/// Longer runs of captures are tactics, not trades, and can be costly to play out.
const MOST_REPLIES: u32 = 3;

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
