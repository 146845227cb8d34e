//! Which table a position is in, and where.

use kingmoot_rules::Position;

use crate::placement::Placement;

/// The pieces of the side to move and of the other, men and kings together. Each has one table,
/// with a row for each placement of ours and a column for each of theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[display("{ours}v{theirs}")]
pub struct Material {
    pub ours: u32,
    pub theirs: u32,
}

impl Material {
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        Self { ours: position.ours().count(), theirs: position.theirs().count() }
    }

    /// Those with up to this many pieces and at least one a side, the smallest first.
    pub fn up_to(pieces: u32) -> impl Iterator<Item = Self> {
        (2..=pieces).flat_map(|all| (1..all).map(move |ours| Self { ours, theirs: all - ours }))
    }

    /// One of each [`Material::pair`] with up to this many pieces, the smallest first.
    pub fn pairs_up_to(pieces: u32) -> impl Iterator<Item = Self> {
        Self::up_to(pieces).filter(|material| material.ours >= material.theirs)
    }

    /// Its place in [`Material::up_to`].
    #[inline(always)]
    pub fn number(self) -> usize {
        ((self.pieces() - 1) * (self.pieces() - 2) / 2 + self.ours - 1) as usize
    }

    #[inline(always)]
    pub fn pieces(self) -> u32 {
        self.ours + self.theirs
    }

    /// The material after a move that captures nothing.
    pub fn swapped(self) -> Self {
        Self { ours: self.theirs, theirs: self.ours }
    }

    /// Itself and its swap, if that differs. Play passes between them until the next capture.
    pub fn pair(self) -> Vec<Self> {
        if self.ours == self.theirs { vec![self] } else { vec![self, self.swapped()] }
    }

    pub fn rows(self) -> usize {
        Placement::count(self.ours)
    }

    #[inline(always)]
    pub fn columns(self) -> usize {
        Placement::count(self.theirs)
    }

    /// About a quarter of the cells hold no position, since two pieces share a square.
    pub fn cells(self) -> u64 {
        self.rows() as u64 * self.columns() as u64
    }

    /// The cell of a position that has this material.
    #[inline(always)]
    pub fn cell(self, position: &Position) -> u64 {
        let number = |side| Placement::of(position, side).number() as u64;
        number(position.turn()) * self.columns() as u64 + number(!position.turn())
    }
}
