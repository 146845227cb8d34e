//! The rules of thumb, and where each applies.
//!
//! Squares are written from Red's side, and turned round for White.

mod exchanges;
mod freedom;
mod ground;
mod principle;

use kingmoot_rules::{Move, Position};

pub use principle::{Cramp, Detail, Exchange, Principle};
use principle::{Scene, named};

use crate::witness::{Kind, Witness};

/// The principle of a kind, if it applies to a legal move.
pub fn find(kind: Kind, position: &Position, mv: Move) -> Option<Principle> {
    applying(position, mv).into_iter().find(|principle| principle.kind == kind)
}

/// Every principle that applies to a legal move, trusted or not.
pub fn applying(position: &Position, mv: Move) -> Vec<Principle> {
    let scene = Scene { mv, mover: position.turn(), before: *position, after: position.after(mv) };
    // Where pieces stand means little while some are about to be jumped.
    let rules = if scene.after.must_capture() {
        &[exchanges::RULES][..]
    } else {
        &[ground::RULES, freedom::RULES]
    };
    rules.iter().copied().flatten().filter_map(|rule| rule(&scene)).collect()
}

/// The reason that a move has if some of the opponent's natural replies go wrong.
pub fn narrow_path(natural: Vec<Move>, wrong: Vec<Move>) -> Option<Witness> {
    let percent = (100 * wrong.len()).checked_div(natural.len()).filter(|&percent| percent > 0)?;
    Some(named(Kind::NarrowPath.of(percent as u32), natural, wrong))
}

#[cfg(test)]
mod tests {
    use kingmoot_rules::Square;

    use super::*;

    /// Whether a kind applies to a move of Red's. White's mirror move must agree.
    fn applies(kind: Kind, (fen, mv): (&str, &str)) -> bool {
        let position: Position = fen.parse().unwrap();
        let mv = position.parse_move(mv).unwrap();
        let mirror = Move::from_path(&mv.path().map(Square::flipped).collect::<Vec<_>>()).unwrap();
        let applies = find(kind, &position, mv).is_some();
        assert_eq!(applies, find(kind, &position.flipped(), mirror).is_some(), "{kind}");
        applies
    }

    #[test]
    fn each_reason_is_given_where_it_applies_and_not_on_a_near_miss() {
        use Kind::*;
        #[rustfmt::skip]
        let cases = [
            (TakesCentre, ("B:W32:B11", "11-15"), ("B:W32:B15", "15-19")),
            (Side, ("B:W32:B9", "9-13"), ("B:W32:B9", "9-14")),
            (LeavesBackRow, ("B:W21-24:B2", "2-6"), ("B:W21-23:B2", "2-6")),
            (BreaksBridge, ("B:W21-24:B1,3", "1-6"), ("B:W21-24:B2,4", "2-6")),
            (Develops, ("B:W32:B4", "4-8"), ("B:W32:B8", "8-12")),
            (Supports, ("B:W32:B6,15", "6-10"), ("B:W32:B6,15", "6-9")),
            (Cramps, ("B:W17,22:B9", "9-13"), ("B:W21,22:B9", "9-13")),
            (Cramped, ("B:W20:B7,8,12", "7-11"), ("B:W20:B7,12", "7-11")),
            (DogHole, ("B:W32:B24", "24-28"), ("B:W31:B24", "24-28")),
            (WeakensDoubleCorner, ("B:W21-24:B1,6", "6-10"), ("B:W21-24:B1,5,6", "6-10")),
            (Refuge, ("B:WK22,K23:BK6", "6-1"), ("B:WK22:BK6", "6-1")),
            (Restricts, ("B:W22,23:B10", "10-14"), ("B:W22,24:B9", "9-13")),
            (Frees, ("B:W32:BK4", "4-8"), ("B:W32:BK8", "8-11")),
            (Kings, ("B:W12:B25", "25-29"), ("B:W12:BK25", "25-29")),
            (Runaway, ("B:W21:B14", "14-18"), ("B:W21,31:B14", "14-18")),
            (TradesAhead, ("B:W22,32:B6,10,14", "14-18"), ("B:W22,31,32:B6,10,14", "14-18")),
            (TradesBehind, ("B:W22,30-32:B6,10,14", "14-18"), ("B:W22,30-32:B1,6,14", "14-18")),
            (GainsTheMove, ("B:W22,28,32:B6,10,14", "14-18"), ("B:W22,31,32:B6,10,14", "14-18")),
            (KeepsTempo, ("B:W21,25,27-30,32:B1-5,9,14,19", "19-23"), ("B:W27,32:B9,14,19", "19-23")),
            (GainsTempo, ("B:W18,32:B5,9", "9-14"), ("B:W22,32:B6,10,14", "14-18")),
        ];
        assert_eq!(cases.len() + 1, Kind::positional().count(), "all but the narrow path");
        for (kind, hit, miss) in cases {
            assert!(applies(kind, hit) && !applies(kind, miss), "{kind}");
        }
    }
}
