//! The replies that undo a reason, found in the move's own line.

use kingmoot_features::replay::{Measure, Replay};
use kingmoot_features::shift::{Shift, WON_BACK};
use kingmoot_rules::{Claim, Move, Position};

use super::changes::{change, is_prevented, point};
use crate::evidence::Finding;
use crate::principles::{self, Detail, Principle};
use crate::witness::{Kind, Point, Witness};

/// A player would notice a change within this many plies, and want to know that it is undone.
const SOON: usize = 6;
/// A king that is matched within this many plies is no advantage.
const MATCHED: usize = 6;
/// A piece that is captured within this many plies never had its square.
const REMOVED: usize = 4;

/// Each early change that the line soon undoes, with the play that undoes it.
pub fn to_passing_changes(finding: &Finding, line: &Replay) -> Vec<Witness> {
    let proven = finding.proof.as_ref().filter(|proof| matches!(proof.claim, Claim::Lead { .. }));
    let proven_sign = proven.map(|proof| if proof.side == line.mover() { 1 } else { -1 });
    let mut found = Vec::new();
    for (measure, within) in [(Measure::Pieces, WON_BACK), (Measure::Kings, MATCHED)] {
        let is_proven = |shift: &Shift| {
            measure == Measure::Pieces && Some(shift.change.signum()) == proven_sign
        };
        let mut early = line
            .quiet_from(1)
            .take_while(|&ply| ply <= SOON)
            .map(|ply| Shift::at(line, measure, ply));
        let Some(shift) =
            early.find(|shift| is_proven(shift) || (shift.change != 0 && line.is_calm(shift.ply)))
        else {
            continue;
        };
        let Some(undone) = shift.undone(line, within) else { continue };
        let kind = match (measure, shift.change > 0) {
            (Measure::Pieces, true) => Kind::GivesBack,
            (Measure::Pieces, false) => Kind::WinsBack,
            (Measure::Kings, true) => Kind::KingMatched,
            (Measure::Kings, false) => Kind::MatchesKing,
        };
        found.extend((!is_proven(&shift)).then(|| change(line, shift)));
        found.push(Witness::claiming(kind, point(line, undone)));
    }
    found
}

/// The expected reply, if it prevents a threat.
pub fn to_threat(line: &Replay, threat: &[Move], change: i32) -> Option<Witness> {
    let ply = line.quiet_from(2).next().filter(|_| is_prevented(line.at(2), threat, change))?;
    Some(Witness::claiming(Kind::Parried, Point::Parry { line: line.up_to(ply) }))
}

pub fn to_principles(
    position: &Position,
    finding: &Finding,
    principles: &[Witness],
) -> Vec<Witness> {
    let Some(line) = Replay::new(*position, finding.line()) else { return Vec::new() };
    let has = |kind| principles.iter().any(|principle| principle.kind() == kind);
    let mut found = Vec::new();
    if [Kind::TakesCentre, Kind::Kings, Kind::Runaway].into_iter().any(has)
        && let Some(ply) = capture_of_the_mover(&line).filter(|&ply| ply <= REMOVED)
        && let Some(end) = line.quiet_from(ply).next()
    {
        found.push(Witness::claiming(Kind::Removed, Point::Removed { line: line.up_to(end) }));
    }
    for (cramp, answer) in [(Kind::Cramps, Kind::LetsFree), (Kind::Cramped, Kind::GetsFree)] {
        if has(cramp)
            && let Some(Principle { detail: Detail::Cramp(cramp), .. }) =
                principles::find(cramp, position, finding.mv)
            && let Some(ply) = (1..line.plies().min(SOON + 1))
                .find(|&ply| cramp.held.contains(line.moves[ply].from()))
            && let Some(end) = line.quiet_from(ply + 1).next()
        {
            let point = Point::GetsFree { line: line.up_to(end), square: line.moves[ply].from() };
            found.push(Witness::claiming(answer, point));
        }
    }
    found
}

/// The ply by which the piece that makes a line's first move has been captured.
pub fn capture_of_the_mover(line: &Replay) -> Option<usize> {
    let mut square = line.moves.first()?.to();
    for (ply, mv) in line.moves.iter().enumerate().skip(1) {
        if mv.captured_set().contains(square) {
            return Some(ply + 1);
        }
        square = if mv.from() == square { mv.to() } else { square };
    }
    None
}
