//! One move beside another: what is true of it, and not of the other.

use kingmoot_features::freedom::has_no_safe_move;
use kingmoot_features::replay::{Measure, Replay};
use kingmoot_features::shift::{IN_SIGHT, Shift};
use kingmoot_rules::{Move, Position};

use crate::outlook::Outlook;
use crate::probe::Probe;
use crate::witness::{Group, Kind, Point, Witness};

/// A piece that is soon lost is the clearer lesson, unless a king gets in this many plies before.
const KING_FIRST: usize = 8;
/// What a move can achieve, the weightiest first.
const MERITS: [Kind; 10] = [
    Kind::Wins,
    Kind::ReachesWin,
    Kind::TableWin,
    Kind::HoldsDraw,
    Kind::PlaysForDraw,
    Kind::WinsPieces,
    Kind::GainsPieces,
    Kind::GainsKing,
    Kind::LeavesNoSafeMove,
    Kind::Stops,
];
/// What a move can be played for, the weightiest first.
const IDEAS: [Kind; 10] = [
    Kind::WinsPieces,
    Kind::GainsPieces,
    Kind::GainsKing,
    Kind::LeavesNoSafeMove,
    Kind::Zugzwang,
    Kind::SeeSaw,
    Kind::Stops,
    Kind::WinsBack,
    Kind::Threatens,
    Kind::SetsTrap,
];

#[derive(Clone, Copy)]
pub struct Contrast<'a> {
    pub position: &'a Position,
    pub probe: &'a Probe,
    pub other: &'a Probe,
}

impl<'a> Contrast<'a> {
    pub fn reversed(self) -> Self {
        Self { probe: self.other, other: self.probe, ..self }
    }

    /// The move's standing witnesses on one side that are not true of the other move too.
    pub fn unshared(self, for_the_move: bool) -> impl Iterator<Item = &'a Witness> {
        self.probe.standing().filter(move |witness| {
            witness.is_for() == for_the_move && !is_true_of(self.position, witness, self.other)
        })
    }

    /// The clearest objection to it.
    pub fn fault(self) -> Option<&'a Witness> {
        let result = self.unshared(false).find(|witness| witness.claim == Some(Point::Outcome));
        result.or_else(|| self.consequence())
    }

    /// The clearest thing that goes wrong on the board after it.
    pub fn consequence(self) -> Option<&'a Witness> {
        let rank = |witness: &Witness| match (witness.kind(), witness.line().len()) {
            (Kind::LosesPieces, plies) | (Kind::DropsPieces, plies @ ..=IN_SIGHT) => {
                Some((0, plies))
            }
            (Kind::DropsPieces | Kind::AllowsKing, plies) => Some((0, plies + KING_FIRST)),
            // To take fewer pieces than another move does is plain to see.
            (Kind::MissesPieces, plies) if self.position.must_capture() => Some((0, plies)),
            (Kind::RunsOutOfMoves, plies) => Some((0, IN_SIGHT.max(plies) + KING_FIRST)),
            (Kind::RunsIntoDraw, _) => Some((1, 0)),
            (Kind::MissesPieces, _) => Some((2, 0)),
            (Kind::MissesKing, _) => Some((3, 0)),
            _ => None,
        };
        let ranked = self.unshared(false).filter_map(|witness| Some((rank(witness)?, witness)));
        ranked.min_by_key(|&(rank, _)| rank).map(|(_, witness)| witness)
    }

    /// The clearest thing that it achieves.
    pub fn merit(self) -> Option<&'a Witness> {
        let own = || self.unshared(true).filter(|witness| !is_optional(self.position, witness));
        MERITS.into_iter().find_map(|kind| own().find(|witness| witness.kind() == kind))
    }

    /// The rule of thumb on one side of it that decides the debate, and so may be quoted.
    pub fn deciding_principle(self, for_the_move: bool) -> Option<&'a Witness> {
        self.unshared(for_the_move)
            .find(|witness| witness.decisive && witness.kind().is_positional())
    }
}

/// The reply to a move, if it takes a piece and there is no jump in return.
pub fn gift(position: &Position, probe: &Probe) -> Option<Move> {
    let line = Replay::new(*position, probe.line().get(..2)?)?;
    (line.is_quiet(2) && line.final_gain(Measure::Pieces) < 0).then(|| line.moves[1])
}

/// What a move is played for.
pub fn idea<'a>(position: &Position, probe: &'a Probe, rivals: &[Probe]) -> Option<&'a Witness> {
    // Where every move recaptures, that is no idea.
    let is_routine = |witness: &&Witness| {
        position.must_capture()
            && !rivals.is_empty()
            && rivals.iter().all(|rival| is_true_of(position, witness, rival))
    };
    // A piece that leaves the game only level is soon given back, or paid for.
    let is_hollow = |witness: &&Witness| {
        let is_ahead = Replay::new(*position, witness.line())
            .is_some_and(|line| line.end().lead(position.turn()) > 0);
        witness.kind() == Kind::WinsPieces && is_ahead && probe.outlook <= Some(Outlook::Level)
    };
    let first =
        IDEAS.into_iter().filter_map(|kind| probe.standing_witness(kind)).find(|witness| {
            !is_routine(witness) && !is_hollow(witness) && !is_optional(position, witness)
        })?;
    // Where a piece falls only much later, the cause says more than the effect.
    let is_cause = |cause: &&Witness| {
        first.line().len() > IN_SIGHT.max(cause.line().len()) - 2 && first.proof().is_none()
    };
    probe.standing_witness(Kind::LeavesNoSafeMove).filter(is_cause).or(Some(first))
}

/// Whether a witness's gain is a king that is taken after a reply that need not be made. No score
/// backs so small a gain, so the other replies may be just as good.
fn is_optional(position: &Position, witness: &Witness) -> bool {
    let line = Replay::new(*position, witness.line()).filter(|_| witness.kind() == Kind::GainsKing);
    line.is_some_and(|line| {
        let kings = |position: Position| (position.side(!line.mover()) & position.kings()).count();
        kings(line.end()) < kings(*position) && line.leaves_a_choice()
    })
}

fn is_true_of(position: &Position, witness: &Witness, other: &Probe) -> bool {
    let expected =
        other.evaluation.as_ref().and_then(|evaluation| Replay::new(*position, &evaluation.line));
    let is_short = |line: &Replay| line.plies() < witness.line().len() && line.end().can_move();
    let shifted = |measure, ply, change: i32| {
        let shift = Shift { measure, ply, change };
        let gains_more = |line: &Replay| Shift { change: change + 1, ..shift }.is_shared_by(line);
        match witness.kind() {
            Kind::MissesPieces | Kind::MissesKing => !expected.as_ref().is_some_and(gains_more),
            // A line that stops sooner may have the same gain to come.
            _ if change > 0 => {
                expected.as_ref().is_none_or(|line| is_short(line) || shift.is_shared_by(line))
            }
            _ => expected.as_ref().is_some_and(|line| shift.is_shared_by(line)),
        }
    };
    let has_twin = |twins: &[Kind]| {
        other
            .standing()
            .any(|twin| twins.contains(&twin.kind()) && twin.label.size() >= witness.label.size())
    };
    match (witness.kind(), &witness.claim) {
        (kind, _) if kind.is_win() => other.win().is_some(),
        (kind, _) if kind.is_loss() => other.loss().is_some(),
        (_, Some(Point::Pieces { line, change })) if witness.kind().group() != Group::Answer => {
            let twins = if *change > 0 {
                [Kind::WinsPieces, Kind::GainsPieces]
            } else {
                [Kind::LosesPieces, Kind::DropsPieces]
            };
            let is_miss = witness.kind() == Kind::MissesPieces;
            shifted(Measure::Pieces, line.len(), *change) || (!is_miss && has_twin(&twins))
        }
        (kind, Some(Point::Kings { line, change })) => {
            shifted(Measure::Kings, line.len(), *change) || has_twin(&[kind])
        }
        (Kind::LeavesNoSafeMove, _) => expected.is_none_or(|line| {
            is_short(&line)
                || (1..=line.plies()).step_by(2).any(|ply| has_no_safe_move(&line.at(ply)))
        }),
        // A move that loses in some other way may stop the threat too.
        (Kind::Stops, Some(Point::Stops { line, .. })) => {
            expected.is_none_or(|expected| expected.moves.get(1) != line.first())
        }
        (kind, _) => has_twin(&[kind]),
    }
}
