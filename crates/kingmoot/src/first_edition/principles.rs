//! The sentences of the rules of thumb. Those that have not changed since are not repeated here.

use kingmoot_rules::{Move, Position, list};

use crate::claims::principles::{Cramp, Detail, Principle};
use crate::explain::principles::{narrow_path, predicate};
use crate::{Kind, Witness, words};

/// The witness that a stored one should be, or `None` if its rule does not apply.
pub fn recall(position: &Position, mv: Move, stored: &Witness) -> Option<Witness> {
    if stored.kind() == Kind::NarrowPath {
        return recall_narrow_path(position, mv, stored);
    }
    let principle = Principle::find(stored.kind(), position, mv)?;
    let (mover, opponent) = (position.turn(), !position.turn());
    let said = match (principle.kind, &principle.detail) {
        (Kind::Side, _) => format!("goes to the side, where {} has half the moves", mv.to()),
        (Kind::BreaksBridge, _) => format!(
            "breaks the bridge on {}, which makes it hard for {opponent} to crown",
            list(principle.squares, "and")
        ),
        (_, Detail::Cramp(Cramp { .. })) => {
            predicate(position, mv, &principle).replace(" then ", " ")
        }
        (Kind::Restricts, &Detail::SafeMoves { had, has }) => {
            let left = if has == 0 { "none".into() } else { words::number(has) };
            format!(
                "cuts {opponent}'s moves that offer no jump from {} to {left}",
                words::number(had)
            )
        }
        (_, &Detail::SafeMoves { had, has }) => format!(
            "frees {mover}'s game: its moves that offer no jump go from {} to {}",
            words::number(had),
            words::number(has)
        ),
        (Kind::KeepsTempo, Detail::Exchange(exchange)) => {
            let tempi = words::counted(exchange.tempi.unsigned_abs(), "tempo", "tempi");
            format!(
                "keeps waiting moves in hand: {} takes back {tempi}",
                words::line(&exchange.captures)
            )
        }
        _ => predicate(position, mv, &principle),
    };
    Some(Witness::judgement(principle.kind, mv, &said).on(principle.squares | mv.to().into()))
}

/// Only the sentence says which replies go wrong, so they are read from it.
fn recall_narrow_path(position: &Position, mv: Move, stored: &Witness) -> Option<Witness> {
    let after = position.after(mv);
    let named: Vec<&str> = stored.text.split([' ', ',']).skip(1).collect();
    let mut wrong = after.legal_moves();
    wrong.retain(|reply| named.contains(&reply.to_string().as_str()));
    let squares = || wrong.iter().flat_map(|reply| reply.path()).chain([mv.to()]);
    let as_one_of = |natural: usize| {
        let label = Kind::NarrowPath.of((100 * wrong.len() / natural) as u32);
        Witness::judgement(label, mv, &narrow_path(after.turn(), natural, &wrong)).on(squares())
    };
    let mut readings = (wrong.len().max(1)..=after.move_count() as usize).map(as_one_of);
    readings.find(|reading| reading.text == stored.text && !wrong.is_empty())
}
