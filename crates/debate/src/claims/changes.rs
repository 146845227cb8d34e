//! The claim of a change in the lead.

use kingmoot_features::replay::{Measure, Replay};
use kingmoot_features::shift::Shift;
use kingmoot_rules::{Move, Position};

use crate::witness::{Kind, Label, Point, Witness};

pub fn point(line: &Replay, Shift { measure, ply, change }: Shift) -> Point {
    match measure {
        Measure::Pieces => Point::Pieces { line: line.up_to(ply), change },
        Measure::Kings => Point::Kings { line: line.up_to(ply), change },
    }
}

pub fn change(line: &Replay, shift: Shift) -> Witness {
    let label: Label = match (shift.measure, shift.change > 0) {
        (Measure::Pieces, true) => Kind::GainsPieces.of(shift.change.unsigned_abs()),
        (Measure::Pieces, false) => Kind::DropsPieces.of(shift.change.unsigned_abs()),
        (Measure::Kings, true) => Kind::GainsKing.of(shift.change.unsigned_abs()),
        (Measure::Kings, false) => Kind::AllowsKing.of(shift.change.unsigned_abs()),
    };
    Witness::claiming(label, point(line, shift))
}

/// Whether a threat that would have gained `change` pieces no longer works from a position.
pub fn is_prevented(position: Position, threat: &[Move], change: i32) -> bool {
    let works =
        |line: Replay| line.is_quiet(line.plies()) && line.final_gain(Measure::Pieces) >= change;
    !Replay::new(position, threat).is_some_and(works)
}
