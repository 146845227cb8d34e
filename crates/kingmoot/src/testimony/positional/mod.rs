//! The engine's positional reasons, in the players' words.
//!
//! Squares are written from Red's side, and turned round for White.

mod exchanges;
mod freedom;
mod ground;

use kingmoot_rules::{Bitboard, Color, Move, Position, list};

use crate::{Kind, Witness, words};

/// A move, with the board before and after it.
struct Scene {
    mv: Move,
    mover: Color,
    before: Position,
    after: Position,
}

impl Scene {
    /// Squares given from Red's side, as they are for the mover.
    fn squares(&self, numbers: &[u8]) -> Bitboard {
        Bitboard::of(numbers).relative_to(self.mover)
    }

    fn leaves(&self, numbers: &[u8]) -> bool {
        self.squares(numbers).contains(self.mv.from())
    }

    fn reaches(&self, numbers: &[u8]) -> bool {
        self.squares(numbers).contains(self.mv.to())
    }

    fn moves_a_man(&self) -> bool {
        !self.before.kings().contains(self.mv.from())
    }

    fn say(&self, kind: Kind, squares: Bitboard, predicate: &str) -> Option<Witness> {
        Some(Witness::judgement(kind, self.mv, predicate).on(squares | self.mv.to().into()))
    }
}

/// Every positional reason that applies to a legal move, trusted or not.
pub(crate) fn positional(position: &Position, mv: Move) -> Vec<Witness> {
    let scene = Scene { mv, mover: position.turn(), before: *position, after: position.after(mv) };
    // Where pieces stand means little while some are about to be jumped.
    let rules = if scene.after.must_capture() {
        &[exchanges::RULES][..]
    } else {
        &[ground::RULES, freedom::RULES]
    };
    rules.iter().copied().flatten().filter_map(|rule| rule(&scene)).collect()
}

type Rule = fn(&Scene) -> Option<Witness>;

/// The reason that a move has if some of the opponent's plausible replies go wrong.
pub(crate) fn narrow_path(
    mv: Move,
    opponent: Color,
    plausible: &[Move],
    losing: &[Move],
) -> Option<Witness> {
    let percent =
        (100 * losing.len()).checked_div(plausible.len()).filter(|&percent| percent > 0)?;
    let traps = list(losing, "and");
    let predicate = match (plausible.len() as u32, losing.len()) {
        (1, _) => format!(
            "sets a trap: the search judges that {opponent}'s natural reply, {traps}, goes wrong"
        ),
        (count, lost) => format!(
            "leaves {opponent} a narrow path: of {} natural replies, the search judges that {traps} {}",
            words::number(count),
            if lost == 1 { "goes wrong" } else { "go wrong" },
        ),
    };
    let squares = losing.iter().flat_map(|reply| reply.path()).chain([mv.to()]);
    Some(Witness::judgement(Kind::NarrowPath.of(percent as u32), mv, &predicate).on(squares))
}

#[cfg(test)]
mod tests {
    use kingmoot_rules::Square;

    use super::*;

    /// The sentence of a kind for a move of Red's. White's mirror move must agree.
    fn said(kind: Kind, (fen, mv): (&str, &str)) -> Option<String> {
        let position: Position = fen.parse().unwrap();
        let mv = position.parse_move(mv).unwrap();
        let mirror = Move::from_path(&mv.path().map(Square::flipped).collect::<Vec<_>>()).unwrap();
        let find = |position, mv| {
            positional(&position, mv).into_iter().find(|witness| witness.kind() == kind)
        };
        assert_eq!(
            find(position, mv).is_some(),
            find(position.flipped(), mirror).is_some(),
            "{kind}"
        );
        find(position, mv).map(|witness| witness.text)
    }

    #[test]
    fn each_reason_is_given_where_it_applies_and_not_on_a_near_miss() {
        use Kind::*;
        #[rustfmt::skip]
        let cases = [
            (TakesCentre, "takes the centre square 15", ("B:W32:B11", "11-15"), ("B:W32:B15", "15-19")),
            (Side, "goes to the side, where 13", ("B:W32:B9", "9-13"), ("B:W32:B9", "9-14")),
            (LeavesBackRow, "back-row square 2", ("B:W21-24:B2", "2-6"), ("B:W21-23:B2", "2-6")),
            (BreaksBridge, "the bridge on 1 and 3", ("B:W21-24:B1,3", "1-6"), ("B:W21-24:B2,4", "2-6")),
            (Develops, "develops the man on 4", ("B:W32:B4", "4-8"), ("B:W32:B8", "8-12")),
            (Supports, "backs up the man on 15", ("B:W32:B6,15", "6-10"), ("B:W32:B6,15", "6-9")),
            (Cramps, "13 ties down 17 and 22", ("B:W17,22:B9", "9-13"), ("B:W21,22:B9", "9-13")),
            (Cramped, "20 ties down 8, 11 and 12", ("B:W20:B7,8,12", "7-11"), ("B:W20:B7,12", "7-11")),
            (DogHole, "dog hole on 28", ("B:W32:B24", "24-28"), ("B:W31:B24", "24-28")),
            (WeakensDoubleCorner, "only one man", ("B:W21-24:B1,6", "6-10"), ("B:W21-24:B1,5,6", "6-10")),
            (Refuge, "double corner, on 1", ("B:WK22,K23:BK6", "6-1"), ("B:WK22:BK6", "6-1")),
            (Restricts, "from four to two", ("B:W22,23:B10", "10-14"), ("B:W22,24:B9", "9-13")),
            (Frees, "from one to four", ("B:W32:BK4", "4-8"), ("B:W32:BK8", "8-11")),
            (Kings, "makes a king on 29", ("B:W12:B25", "25-29"), ("B:W12:BK25", "25-29")),
            (Runaway, "between 18 and the king row", ("B:W21:B14", "14-18"), ("B:W21,31:B14", "14-18")),
            (TradesAhead, "22x15 10x19 leaves two against one", ("B:W22,32:B6,10,14", "14-18"), ("B:W22,31,32:B6,10,14", "14-18")),
            (TradesBehind, "leaves two against three", ("B:W22,30-32:B6,10,14", "14-18"), ("B:W22,30-32:B1,6,14", "14-18")),
            (GainsTheMove, "Red has the opposition", ("B:W22,28,32:B6,10,14", "14-18"), ("B:W22,31,32:B6,10,14", "14-18")),
            (KeepsTempo, "takes back two tempi", ("B:W21,25,27-30,32:B1-5,9,14,19", "19-23"), ("B:W27,32:B9,14,19", "19-23")),
            (GainsTempo, "is worth two tempi", ("B:W18,32:B5,9", "9-14"), ("B:W22,32:B6,10,14", "14-18")),
        ];
        assert_eq!(cases.len() + 1, Kind::positional().count(), "all but the narrow path");
        for (kind, words, hit, miss) in cases {
            assert!(
                said(kind, hit).is_some_and(|text| text.contains(words)),
                "{kind}: {:?}",
                said(kind, hit)
            );
            assert_eq!(said(kind, miss), None, "{kind}");
        }
    }

    #[test]
    fn the_narrow_path_is_the_share_of_natural_replies_that_fail() {
        let [mv, one, other] =
            ["11-15", "22-18", "23-19"].map(|text| text.parse::<Move>().unwrap());
        let reason = narrow_path(mv, Color::White, &[one, other], &[other]).unwrap();
        assert_eq!(reason.label.to_string(), "pro:narrow_path:50");
        assert!(reason.text.contains("23-19") && !reason.text.contains("22-18"));
        assert_eq!(narrow_path(mv, Color::White, &[one, other], &[]), None);
    }
}
