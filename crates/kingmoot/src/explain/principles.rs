//! The rules of thumb, in the players' words.

use kingmoot_rules::{Color, Move, Position, list};

use crate::claims::principles::{Cramp, Detail, Principle};
use crate::{Kind, words};

/// What a move does, to follow its name.
pub fn predicate(position: &Position, mv: Move, principle: &Principle) -> String {
    let (mover, opponent) = (position.turn(), !position.turn());
    let (from, to, squares) = (mv.from(), mv.to(), list(principle.squares, "and"));
    let safe = |count| words::counted(count, "safe move", "safe moves");
    match (principle.kind, &principle.detail) {
        (kind, &Detail::Cramp(Cramp { post, held, corner })) => {
            let deed = match kind {
                Kind::Cramps => format!("cramps {opponent}'s {corner} corner"),
                _ => format!("walks into a {corner}-corner cramp"),
            };
            format!("{deed}: one man on {post} then ties down {}", list(held, "and"))
        }
        (kind, &Detail::SafeMoves { had, has }) => {
            let had = if had == 0 { "none".into() } else { words::number(had) };
            match kind {
                Kind::Restricts => format!("leaves {opponent} {}, where it had {had}", safe(has)),
                _ => format!("frees {mover}'s game: it then has {}, where it had {had}", safe(has)),
            }
        }
        (kind, Detail::Exchange(exchange)) => {
            let (line, tempi) = (words::line(&exchange.captures), exchange.tempi.unsigned_abs());
            let [ours, theirs] =
                [mover, opponent].map(|side| words::number(exchange.end.piece_count(side)));
            match kind {
                Kind::TradesAhead => {
                    format!("trades while ahead: {line} leaves {ours} against {theirs}")
                }
                Kind::TradesBehind => {
                    format!("trades while behind: {line} leaves {ours} against {theirs}")
                }
                Kind::GainsTheMove => {
                    format!("gains the move: after {line}, {mover} has the opposition")
                }
                Kind::GainsTempo => format!(
                    "gains time in the race to crown: {line} is worth {}",
                    words::counted(tempi, "tempo", "tempi")
                ),
                _ => format!(
                    "offers the exchange {line}, which leaves {mover} {} more waiting moves",
                    words::number(tempi)
                ),
            }
        }
        (Kind::TakesCentre, _) => format!("takes the centre square {to}"),
        (Kind::Side, _) => "goes to the side, where a piece has half the moves".into(),
        (Kind::BreaksBridge, _) => format!(
            "gives up the bridge on {squares}, and so makes it easier for {opponent} to crown"
        ),
        (Kind::LeavesBackRow, _) => {
            format!("gives up the back-row square {from} while {opponent} has no king")
        }
        (Kind::Develops, _) => {
            format!("develops the man on {from} from the single corner, where it does least")
        }
        (Kind::Supports, _) => format!("backs up the man on {squares}"),
        (Kind::DogHole, _) => format!(
            "puts a man in the dog hole on {to}, where it cannot move while {opponent} holds {squares}"
        ),
        (Kind::WeakensDoubleCorner, _) => {
            let is_bare = (principle.squares & position.after(mv).men(mover)).is_empty();
            let men = if is_bare { "no man" } else { "only one man" };
            format!("weakens the double corner, leaving {men} on {}", list(principle.squares, "or"))
        }
        (Kind::Refuge, _) => format!(
            "takes the outnumbered side's king to the double corner, on {to}, where it is hardest to trap"
        ),
        (Kind::Kings, _) => format!("makes a king on {to}"),
        _ => format!("makes a runaway: no piece stands between {to} and the king row"),
    }
}

pub fn narrow_path(opponent: Color, natural: usize, wrong: &[Move]) -> String {
    let traps = list(wrong, "and");
    if natural == 1 {
        return format!(
            "sets a trap: the search judges that {opponent}'s natural reply, {traps}, goes wrong"
        );
    }
    format!(
        "leaves {opponent} a narrow path: of {} natural replies, the search judges that {traps} {}",
        words::number(natural as u32),
        if wrong.len() == 1 { "goes wrong" } else { "go wrong" },
    )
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
        let find = |position, mv| Principle::find(kind, &position, mv);
        assert_eq!(
            find(position, mv).is_some(),
            find(position.flipped(), mirror).is_some(),
            "{kind}"
        );
        find(position, mv).map(|principle| predicate(&position, mv, &principle))
    }

    #[test]
    fn each_reason_is_given_where_it_applies_and_not_on_a_near_miss() {
        use Kind::*;
        #[rustfmt::skip]
        let cases = [
            (TakesCentre, "takes the centre square 15", ("B:W32:B11", "11-15"), ("B:W32:B15", "15-19")),
            (Side, "goes to the side, where a piece", ("B:W32:B9", "9-13"), ("B:W32:B9", "9-14")),
            (LeavesBackRow, "back-row square 2", ("B:W21-24:B2", "2-6"), ("B:W21-23:B2", "2-6")),
            (BreaksBridge, "the bridge on 1 and 3", ("B:W21-24:B1,3", "1-6"), ("B:W21-24:B2,4", "2-6")),
            (Develops, "develops the man on 4", ("B:W32:B4", "4-8"), ("B:W32:B8", "8-12")),
            (Supports, "backs up the man on 15", ("B:W32:B6,15", "6-10"), ("B:W32:B6,15", "6-9")),
            (Cramps, "13 then ties down 17 and 22", ("B:W17,22:B9", "9-13"), ("B:W21,22:B9", "9-13")),
            (Cramped, "20 then ties down 8, 11 and 12", ("B:W20:B7,8,12", "7-11"), ("B:W20:B7,12", "7-11")),
            (DogHole, "dog hole on 28", ("B:W32:B24", "24-28"), ("B:W31:B24", "24-28")),
            (WeakensDoubleCorner, "only one man", ("B:W21-24:B1,6", "6-10"), ("B:W21-24:B1,5,6", "6-10")),
            (Refuge, "double corner, on 1", ("B:WK22,K23:BK6", "6-1"), ("B:WK22:BK6", "6-1")),
            (Restricts, "two safe moves, where it had four", ("B:W22,23:B10", "10-14"), ("B:W22,24:B9", "9-13")),
            (Frees, "four safe moves, where it had one", ("B:W32:BK4", "4-8"), ("B:W32:BK8", "8-11")),
            (Kings, "makes a king on 29", ("B:W12:B25", "25-29"), ("B:W12:BK25", "25-29")),
            (Runaway, "between 18 and the king row", ("B:W21:B14", "14-18"), ("B:W21,31:B14", "14-18")),
            (TradesAhead, "22x15 10x19 leaves two against one", ("B:W22,32:B6,10,14", "14-18"), ("B:W22,31,32:B6,10,14", "14-18")),
            (TradesBehind, "leaves two against three", ("B:W22,30-32:B6,10,14", "14-18"), ("B:W22,30-32:B1,6,14", "14-18")),
            (GainsTheMove, "Red has the opposition", ("B:W22,28,32:B6,10,14", "14-18"), ("B:W22,31,32:B6,10,14", "14-18")),
            (KeepsTempo, "two more waiting moves", ("B:W21,25,27-30,32:B1-5,9,14,19", "19-23"), ("B:W27,32:B9,14,19", "19-23")),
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
}
