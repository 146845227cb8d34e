//! What a proof or a table's value claims.

use kingmoot_features::replay::end_of;
use kingmoot_rules::{Claim, Game, Move, Position, Proof, TableValue};
use kingmoot_tables::Ending;

use crate::evidence::result;
use crate::witness::{Evidence, Kind, Label, Point, Witness};

/// A move's facts, any about the outcome first. A proof of the outcome leaves the tables nothing to
/// add, and overrules them if it shows a draw by rule.
pub fn facts(
    game: &Game,
    mv: Move,
    (proof, ending): (Option<Proof>, Option<Ending>),
    some_move_wins: bool,
) -> Vec<Witness> {
    let proven = proof.and_then(|proof| proven(&game.position(), proof));
    let is_settled = |ending: &Ending| {
        game.is_drawn_after(mv)
            || proven.as_ref().is_some_and(|proven| match proven.kind() {
                Kind::AllowsDraw => ending.value == TableValue::Win,
                kind => kind.is_win() || kind.is_loss(),
            })
    };
    let looked_up = ending.filter(|ending| !is_settled(ending)).map(|ending| {
        let kind = match result(ending) {
            TableValue::Win => Kind::TableWin,
            TableValue::Loss => Kind::TableLoss,
            TableValue::Draw if some_move_wins => Kind::OnlyDraws,
            TableValue::Draw => Kind::HoldsDraw,
        };
        fact(
            Label { kind, magnitude: ending.plies.filter(|_| !ending.is_spoiled) },
            Point::Outcome,
            Evidence::Table(ending),
        )
    });
    looked_up.into_iter().chain(proven).collect()
}

/// The witness that a checked proof makes, or `None` if it says nothing for or against.
fn proven(position: &Position, proof: Proof) -> Option<Witness> {
    let (mover, is_ours) = (position.turn(), proof.side == position.turn());
    let kind = match (proof.claim, is_ours) {
        (Claim::Win, true) => Kind::Wins,
        (Claim::Win, false) => Kind::Loses,
        (Claim::WonEnding, true) => Kind::ReachesWin,
        (Claim::WonEnding, false) => Kind::ReachesLoss,
        (Claim::Draw, false) => Kind::AllowsDraw,
        (Claim::Lead { pieces }, _) => {
            let gain = u32::try_from(pieces.checked_sub(position.lead(proof.side))?)
                .ok()
                .filter(|&gain| gain > 0)?;
            let line = proof.main_line();
            let end = end_of(*position, &line);
            let point = Point::Pieces { line, change: end.lead(mover) - position.lead(mover) };
            let kind = if is_ours { Kind::WinsPieces } else { Kind::LosesPieces };
            return Some(fact(kind.of(gain), point, Evidence::Proof(proof)));
        }
        _ => return None,
    };
    Some(fact(kind.of(proof.plies), Point::Outcome, Evidence::Proof(proof)))
}

fn fact(label: Label, point: Point, evidence: Evidence) -> Witness {
    Witness { claim: Some(point), ..Witness::new(label, evidence) }
}
