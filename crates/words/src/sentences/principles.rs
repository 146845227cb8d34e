//! The rules of thumb, in the players' words.

use kingmoot_debate::principles::{self, Cramp, Detail, Exchange, Principle};
use kingmoot_debate::{Kind, Point, Witness};
use kingmoot_rules::{Color, Move, Position, list};

use super::said::Said;
use crate::english;
use crate::phrase;
use crate::phrase::Phrase;

pub fn say(position: &Position, mv: Move, witness: &Witness) -> Option<Said> {
    if witness.kind() == Kind::NarrowPath {
        return Some(narrow_path(!position.turn(), mv, witness));
    }
    let principle = principles::find(witness.kind(), position, mv)?;
    Some(match &principle.detail {
        Detail::Exchange(trade) => {
            Said::on(principle.squares, exchange(position.turn(), mv, principle.kind, trade))
        }
        _ => Said::on(principle.squares, predicate(position, mv, &principle)),
    })
}

fn predicate(position: &Position, mv: Move, principle: &Principle) -> String {
    let (mover, opponent) = (position.turn(), !position.turn());
    let (from, to, squares) = (mv.from(), mv.to(), list(principle.squares, "and"));
    let safe = |count| english::counted(count, "safe move", "safe moves");
    match (principle.kind, &principle.detail) {
        (kind, &Detail::Cramp(Cramp { post, held, corner })) => {
            let deed = match kind {
                Kind::Cramps => format!("cramps {opponent}'s {corner} corner"),
                _ => format!("walks into a {corner}-corner cramp"),
            };
            format!("{deed}: one man on {post} then ties down {}", list(held, "and"))
        }
        (kind, &Detail::SafeMoves { had, has }) => {
            let had = if had == 0 { "none".into() } else { english::number(had) };
            match kind {
                Kind::Restricts => format!("leaves {opponent} {}, where it had {had}", safe(has)),
                _ => format!("frees {mover}'s game: it then has {}, where it had {had}", safe(has)),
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

fn exchange(mover: Color, mv: Move, kind: Kind, exchange: &Exchange) -> Phrase {
    let (line, tempi) = (Phrase::replies(mv, &exchange.captures), exchange.tempi.unsigned_abs());
    let [ours, theirs] =
        [mover, !mover].map(|side| english::number(exchange.end.piece_count(side)));
    let (before, after) = match kind {
        Kind::TradesAhead => ("trades while ahead: ", format!(" leaves {ours} against {theirs}")),
        Kind::TradesBehind => ("trades while behind: ", format!(" leaves {ours} against {theirs}")),
        Kind::GainsTheMove => ("gains the move: after ", format!(", {mover} has the opposition")),
        Kind::GainsTempo => (
            "gains time in the race to crown: ",
            format!(" is worth {}", english::counted(tempi, "tempo", "tempi")),
        ),
        _ => (
            "offers the exchange ",
            format!(", which leaves {mover} {} more waiting moves", english::number(tempi)),
        ),
    };
    phrase![before, line, after]
}

fn narrow_path(opponent: Color, mv: Move, witness: &Witness) -> Said {
    let deed = format!("leaves {opponent} a narrow path");
    // Version 1 of the format did not store the replies.
    let Some(Point::Principle { natural, wrong, .. }) = &witness.claim else {
        return format!(
            "{deed}: the search judges that {}% of the natural replies go wrong",
            witness.label.size()
        )
        .into();
    };
    let traps = Phrase::list(wrong.iter().map(|&reply| Phrase::replies(mv, &[reply])), "and");
    let go = if wrong.len() == 1 { " goes wrong" } else { " go wrong" };
    let predicate = match natural.len() as u32 {
        1 => phrase![
            format!("sets a trap: the search judges that {opponent}'s natural reply, "),
            traps,
            ",",
            go
        ],
        all => phrase![
            format!("{deed}: of {} natural replies, the search judges that ", english::number(all)),
            traps,
            go
        ],
    };
    Said::on(wrong.iter().flat_map(|reply| reply.path()), predicate)
}
