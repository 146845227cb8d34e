//! Where a line's point shows: the ply at which a lead changes, and stays changed.

use crate::replay::{Measure, Replay};

/// A lead in kings that lasts this many plies was worth having, even if it is matched later.
const KING_LASTS: usize = 8;
/// A rival's loss is no contrast if the better line has it too within this many plies either way.
const HORIZON: usize = 6;
/// Nor is it if the better line has it at any time within this many plies.
pub const IN_SIGHT: usize = 14;
/// Pieces that come back within this many plies were only lent.
pub const WON_BACK: usize = 10;

/// The mover's lead has changed by so much at a quiet ply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub measure: Measure,
    pub ply: usize,
    pub change: i32,
}

impl Shift {
    pub fn at(line: &Replay, measure: Measure, ply: usize) -> Self {
        Self { measure, ply, change: line.gain(measure, ply) }
    }

    /// The first lasting gain, with at least `tail` plies of the line to show that it lasts.
    pub fn rise(line: &Replay, measure: Measure, tail: usize) -> Option<Self> {
        Self::first(line, measure, tail, 1, |_| 0)
    }

    /// The first lasting loss, likewise.
    pub fn fall(line: &Replay, measure: Measure, tail: usize) -> Option<Self> {
        Self::first(line, measure, tail, -1, |_| 0)
    }

    /// The first lasting loss that a better line does not share.
    pub fn fall_behind(
        line: &Replay,
        better: &Replay,
        measure: Measure,
        tail: usize,
    ) -> Option<Self> {
        Self::first(line, measure, tail, -1, |ply| least_gain(better, measure, ply).min(0))
    }

    /// The first king on the board, if the opponent gets it and a better line lets none in so soon.
    pub fn first_king_conceded(line: &Replay, better: &Replay) -> Option<Self> {
        let crowning = (0..=line.plies()).find(|&ply| line.at(ply).kings().any())?;
        let shift = Self::at(line, Measure::Kings, line.quiet_from(crowning).next()?);
        (shift.change < 0 && !shift.is_shared_by(better)).then_some(shift)
    }

    /// Where a line is still short of a gain that a better line has made.
    pub fn short_of(self, line: &Replay) -> Option<Self> {
        let ply = line.calm_from(self.ply).next()?;
        let mut onward = line.calm_from(1).take_while(|&later| later <= ply + HORIZON);
        let stays_short = onward.all(|later| line.gain(self.measure, later) < self.change);
        let is_in_sight = ply + HORIZON / 2 <= line.plies();
        (stays_short && is_in_sight).then(|| Self::at(line, self.measure, ply))
    }

    /// The calm ply, within so many more, at which the change has been undone.
    pub fn undone(self, line: &Replay, within: usize) -> Option<Self> {
        let mut onward = line.calm_from(self.ply).take_while(|&later| later <= self.ply + within);
        let ply = onward.find(|&later| line.gain(self.measure, later) * self.change <= 0)?;
        Some(Self::at(line, self.measure, ply))
    }

    /// Whether another line has a change as large in the same direction, at about the same time.
    pub fn is_shared_by(self, other: &Replay) -> bool {
        match self.change {
            ..0 => least_gain(other, self.measure, self.ply) <= self.change,
            _ => around(other, self.ply).any(|ply| other.gain(self.measure, ply) >= self.change),
        }
    }

    /// `sign` is the direction of the change, and `level` what it must go beyond at each ply.
    fn first(
        line: &Replay,
        measure: Measure,
        tail: usize,
        sign: i32,
        level: impl Fn(usize) -> i32,
    ) -> Option<Self> {
        let is_over = !line.end().can_move();
        let lasts = |&ply: &usize| {
            let beyond = |at: usize, level: i32| (line.gain(measure, at) - level) * sign;
            let (level, next) = (level(ply), line.calm_from(ply).next());
            let until = if measure == Measure::Kings { ply + KING_LASTS } else { line.plies() };
            beyond(ply, level) > 0
                // A pause within a shot overstates the change.
                && next.is_some_and(|next| beyond(next, line.gain(measure, ply)) >= 0)
                && line.calm_from(ply).take_while(|&at| at <= until).all(|at| beyond(at, level) > 0)
        };
        let in_sight = line.quiet_from(1).take_while(|&ply| is_over || ply + tail <= line.plies());
        in_sight.into_iter().find(lasts).map(|ply| Self::at(line, measure, ply))
    }
}

/// The calm plies near one, or the last if the line is shorter.
fn around<'a>(line: &'a Replay, ply: usize) -> impl Iterator<Item = usize> + 'a {
    let from = ply.saturating_sub(HORIZON).clamp(1, line.plies().max(1));
    line.calm_from(from).take_while(move |&at| at <= IN_SIGHT.max(ply + HORIZON))
}

/// The worst that a line comes to near a ply, apart from what it soon gets back.
fn least_gain(line: &Replay, measure: Measure, ply: usize) -> i32 {
    let within = if measure == Measure::Kings { HORIZON } else { WON_BACK };
    let settled = |at: usize| {
        let onward = line.calm_from(at).take_while(|&later| later <= at + within);
        onward.map(|later| line.gain(measure, later)).max()
    };
    around(line, ply).filter_map(settled).min().unwrap_or(0)
}
