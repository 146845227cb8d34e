//! How a piece is won: what brings about the last captures of a line.

use kingmoot_rules::{Color, Square};

use crate::freedom::has_no_safe_move;
use crate::replay::{Measure, Replay};
use crate::tactics::{self, Tactic};

/// The last run of captures in a line, with the sacrifices that force them.
pub struct Combination {
    /// The number of moves before the first capture.
    pub start: usize,

    /// The pieces that the winner takes, and those that it gives.
    pub taken: u32,
    pub given: u32,
    pub cause: Cause,
    /// Where the first piece that the winner takes stands on the board shown.
    pub victim: Option<Square>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// The captures were there for the taking.
    Plain,
    /// The winner gives pieces to take more, perhaps in and out of the king row.
    Shot { is_in_and_out: bool },
    /// The winner attacks, and the loser has no good defence.
    Attack(Tactic),
    /// The loser had no safe move.
    NoSafeMove,
    /// The loser gave the piece of its own accord.
    Pitch,
}

impl Combination {
    pub fn last(line: &Replay, winner: Color) -> Option<Self> {
        let is_winners = |ply: usize| line.at(ply).turn() == winner;
        let jumps = |ply: usize| line.moves[ply].is_capture();
        let last = (0..line.plies()).rfind(|&ply| jumps(ply))?;
        // A quiet move of the winner's between two forced jumps is one more sacrifice.
        let belongs = |ply: usize| {
            jumps(ply)
                || (is_winners(ply)
                    && !line.is_calm(ply)
                    && ply > 0
                    && jumps(ply - 1)
                    && jumps(ply + 1))
        };
        let start = (0..=last).rev().take_while(|&ply| belongs(ply)).last()?;
        let captures = |ours: bool| {
            (start..=last)
                .filter(|&ply| is_winners(ply) == ours)
                .map(|ply| line.moves[ply].captures())
                .sum()
        };
        let (taken, given): (u32, u32) = (captures(true), captures(false));

        let sightings = tactics::find(line, winner);
        let seen = |tactics: &[Tactic]| {
            let mut near = sightings.iter().filter(|sighting| sighting.ply + 2 >= start);
            near.find(|sighting| tactics.contains(&sighting.tactic)).map(|sighting| sighting.tactic)
        };
        let cause = match start.checked_sub(1).map(|ply| (ply, line.at(ply))) {
            // A line that has won something already has no one cause.
            _ if start == 0 || line.gain(Measure::Pieces, start) != 0 => Cause::Plain,
            _ if !is_winners(start) && taken > given => {
                Cause::Shot { is_in_and_out: seen(&[Tactic::InAndOut]).is_some() }
            }
            Some((ply, before))
                if !is_winners(ply) && ply > 0 && before.passed().must_capture() =>
            {
                Cause::Attack(seen(&[Tactic::Breeches, Tactic::Fork]).unwrap_or(Tactic::Squeeze))
            }
            Some((ply, before)) if !is_winners(ply) && ply > 0 && has_no_safe_move(&before) => {
                Cause::NoSafeMove
            }
            Some((ply, _)) if !is_winners(ply) && ply > 0 => Cause::Pitch,
            _ => Cause::Plain,
        };
        let first_taken = (start..=last).find(|&ply| is_winners(ply) && jumps(ply));
        let victim =
            first_taken.and_then(|ply| Some(line.origin(line.moves[ply].captured().next()?, ply)));
        Some(Self { start, taken, given, cause, victim })
    }

    /// The stroke that the winner plays first, if that is more than a plain exchange.
    pub fn prelude(&self, line: &Replay, winner: Color) -> Option<Self> {
        let before = Replay::new(line.at(0), &line.moves[..self.start])?;
        let is_winners = |first: &Self| line.at(first.start).turn() != winner && first.taken > 1;
        Self::last(&before, winner).filter(is_winners)
    }

    pub fn tactic(&self) -> Option<Tactic> {
        match self.cause {
            Cause::Shot { is_in_and_out } => {
                Some(if is_in_and_out { Tactic::InAndOut } else { Tactic::Shot })
            }
            Cause::Attack(tactic) => Some(tactic),
            Cause::NoSafeMove => Some(Tactic::Trap),
            Cause::Plain | Cause::Pitch => None,
        }
    }
}
