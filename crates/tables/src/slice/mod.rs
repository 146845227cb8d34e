//! Tables in slices, which are solved and stored one at a time.
//!
//! A slice holds the positions that moves of kings lead between: one side's pieces are in one
//! [`Group`], and the other's in another. It has a [`Half`] for each side to move.

pub mod code;
pub mod file;
pub mod group;
pub mod runs;
pub mod shelf;

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use kingmoot_rules::Position;

use crate::Verdict;
use crate::material::Material;
use crate::placement::Placement;
use group::{Group, MOST_A_SIDE};

/// A page is a square of cells, with this many rows and columns.
pub const PAGE_SIDE: usize = 512;
pub const PAGE_CELLS: usize = PAGE_SIDE * PAGE_SIDE;

/// The positions of a slice with one side to move: a row for each placement of the side that waits,
/// and a column for each of the mover's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Half {
    pub mover: Group,
    pub waiter: Group,
}

/// Where a position is in its half.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

impl Half {
    /// `None` if a side has more pieces than slices reach.
    #[inline]
    pub fn of(position: &Position) -> Option<(Self, Cell)> {
        let Material { ours, theirs } = Material::of(position);
        (ours.max(theirs) <= MOST_A_SIDE).then(|| {
            let (mover, column) = Group::of(Placement::of(position, position.turn()));
            let (waiter, row) = Group::of(Placement::of(position, !position.turn()));
            (Self { mover, waiter }, Cell { row, column })
        })
    }

    /// The half that a king's step leads to.
    #[inline]
    pub fn swapped(self) -> Self {
        Self { mover: self.waiter, waiter: self.mover }
    }

    /// Its slice, and its place in [`Slice::halves`].
    #[inline]
    pub fn slice(self) -> (Slice, usize) {
        let is_first = self.mover.number() >= self.waiter.number();
        if is_first { (Slice(self), 0) } else { (Slice(self.swapped()), 1) }
    }

    /// Whether its verdicts are left to be worked out from its moves, which all lead to halves that
    /// have theirs. Then only their spoiling is stored.
    ///
    /// That halves the size of four against four. Two against two is seldom probed in slices, and
    /// is stored likewise so that a small build tries the same code.
    #[inline]
    pub fn is_derived(self) -> bool {
        matches!((self.mover.pieces(), self.waiter.pieces()), (2, 2) | (4, 4))
            && self.slice().1 == 1
    }

    /// How many pages there are from the top to the bottom. Pages are numbered that way first.
    #[inline]
    pub fn bands(self) -> usize {
        self.waiter.size().div_ceil(PAGE_SIDE)
    }

    pub fn pages(self) -> usize {
        self.bands() * self.mover.size().div_ceil(PAGE_SIDE)
    }

    /// The halves that a man's step leads to: as a man, and by being crowned.
    pub fn after_steps(self) -> [Option<Self>; 2] {
        self.mover.after_advance(1).map(|group| Some(Self { mover: self.waiter, waiter: group? }))
    }

    /// The halves that captures can lead to, if the other side has a piece left.
    pub fn after_captures(self) -> Vec<Self> {
        let (mut halves, mut victims) = (Vec::new(), vec![self.waiter]);
        for jumps in 1..self.waiter.pieces() as u8 {
            victims = victims.into_iter().flat_map(Group::after_loss).collect();
            victims.sort_unstable_by_key(|group| group.number());
            victims.dedup();
            let by_king = (self.mover.kings > 0).then_some(self.mover);
            for waiter in self.mover.after_advance(2 * jumps).into_iter().chain([by_king]).flatten()
            {
                halves.extend(victims.iter().map(|&mover| Self { mover, waiter }));
            }
        }
        halves
    }
}

/// A slice, by the half in which the side with more pieces moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{}/{}-{}", self.material(), _0.mover, _0.waiter)]
pub struct Slice(Half);

impl Slice {
    /// Those of a material and its swap. Each comes after all that its moves lead to, and
    /// neighbours seldom depend on each other.
    pub fn all(material: Material) -> Vec<Self> {
        let halves = Group::all(material.ours).flat_map(|mover| {
            Group::all(material.theirs).map(move |waiter| Half { mover, waiter })
        });
        let mut slices: Vec<Self> = halves.filter(|half| half.slice().1 == 0).map(Self).collect();
        slices.sort_by_key(|Self(Half { mover, waiter })| {
            (mover.men, waiter.men, Reverse(mover.advance + waiter.advance))
        });
        slices
    }

    /// There is only one if both sides are in the same group.
    pub fn halves(self) -> Vec<Half> {
        let Self(half) = self;
        if half.mover == half.waiter { vec![half] } else { vec![half, half.swapped()] }
    }

    #[inline]
    pub fn groups(self) -> [Group; 2] {
        [self.0.mover, self.0.waiter]
    }

    #[inline]
    pub fn material(self) -> Material {
        Material { ours: self.0.mover.pieces(), theirs: self.0.waiter.pieces() }
    }

    pub fn cells(self) -> u64 {
        self.0.mover.size() as u64 * self.0.waiter.size() as u64 * self.halves().len() as u64
    }

    /// The slices that its moves lead to.
    pub fn successors(self) -> impl Iterator<Item = Self> {
        let after =
            |half: Half| half.after_steps().into_iter().flatten().chain(half.after_captures());
        self.halves().into_iter().flat_map(after).map(|half| half.slice().0)
    }

    pub fn path(self, folder: &Path) -> PathBuf {
        let [first, second] = self.groups();
        folder.join(self.material().to_string()).join(format!("{first}-{second}.kms"))
    }
}

/// What a half stores of each position in which the mover has no capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Its [`Verdict`], in three bits: the mover wins, the mover loses, and the rule spoils it.
    Verdicts = 0,
    /// If it is lost, the [`span`] of its plies to the next conversion.
    Spans = 1,
}

pub const VERDICT_BITS: usize = 3;
pub const SPAN_BITS: usize = 6;
/// The bit of a verdict's symbol that says so.
pub const SPOILED: u8 = 0b100;

#[inline]
pub fn verdict_of_symbol(symbol: u8) -> Option<Verdict> {
    match symbol {
        0b000 => Some(Verdict::Draw),
        0b001 => Some(Verdict::Win),
        0b010 => Some(Verdict::Loss),
        0b101 => Some(Verdict::SpoiledWin),
        0b110 => Some(Verdict::SpoiledLoss),
        _ => None,
    }
}

/// Distances are stored only to within this many plies, which a short search makes exact.
pub const SPAN_PLIES: u32 = 6;

/// Span 0 is up to 6 plies, span 1 is from 7 to 12, and so on.
pub fn span(plies: u32) -> u32 {
    plies.saturating_sub(1) / SPAN_PLIES
}

/// The distances in a span, for a position with a move.
pub fn plies_of_span(span: u8) -> RangeInclusive<u32> {
    u32::from(span) * SPAN_PLIES + 1..=(u32::from(span) + 1) * SPAN_PLIES
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_slice_comes_after_those_that_its_moves_lead_to() {
        let mut done = HashSet::new();
        for material in Material::pairs_up_to(8).filter(|material| material.ours <= MOST_A_SIDE) {
            for slice in Slice::all(material) {
                assert!(slice.successors().all(|other| done.contains(&other)), "{slice}");
                assert!(done.insert(slice));
            }
        }
    }
}
