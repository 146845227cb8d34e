//! Which tables a build or an audit is about.

use std::ops::RangeInclusive;

use kingmoot_rules::Position;

use crate::file::{Content, Name};
use crate::material::Material;
use crate::placement::MOST_PIECES;
use crate::slice::Slice;
use crate::slice::group::MOST_A_SIDE;
use crate::{BuildError, EMBEDDED_PIECES};

/// The largest tables that can be built.
pub const MOST_BUILT_PIECES: u32 = MOST_PIECES;
/// The sizes of tables that can be built.
pub const BUILT_PIECES: RangeInclusive<u32> = 2..=MOST_BUILT_PIECES;
/// Up to here, tables are solved whole, with their distances to the end.
pub(crate) const MOST_WHOLE_PIECES: u32 = 5;
/// Up to here, no ending is left out.
pub(crate) const MOST_COMPLETE_PIECES: u32 = 6;

/// The endings of up to some number of pieces.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// The most pieces on the board.
    pub pieces: u32,
    /// Whether it has five against two and five against three.
    pub is_lopsided: bool,
    /// `[K, N]`: only every `N`th slice, from the `K`th, is this machine's to make.
    pub shard: [u32; 2],
}

impl From<u32> for Scope {
    fn from(pieces: u32) -> Self {
        Self { pieces, is_lopsided: false, shard: [1, 1] }
    }
}

/// The size of the usual build that would hold a position, unless it is built in or none would.
pub fn pieces_to_build(position: &Position) -> Option<u32> {
    let material = Material::of(position);
    let scope = Scope::from(material.pieces()).checked().ok()?;
    let is_held = scope.materials().any(|held| held.pair().contains(&material));
    (is_held && scope.pieces > EMBEDDED_PIECES).then_some(scope.pieces)
}

impl Scope {
    /// Itself, if tables of its size can be built.
    pub fn checked(self) -> Result<Self, BuildError> {
        BUILT_PIECES.contains(&self.pieces).then_some(self).ok_or(BuildError::Pieces(self.pieces))
    }

    pub(crate) fn whole_names(self) -> impl Iterator<Item = Name> {
        let pieces = if self.shard[0] == 1 { self.pieces.min(MOST_WHOLE_PIECES) } else { 0 };
        whole_names(pieces)
    }

    /// Larger slices rest on smaller ones, so a sliced set has every size from two pieces up.
    pub(crate) fn is_sliced(self) -> bool {
        self.pieces > MOST_WHOLE_PIECES
    }

    pub(crate) fn materials(self) -> impl Iterator<Item = Material> {
        Material::pairs_up_to(self.pieces).filter(move |material| {
            let is_usual = material.pieces() <= MOST_COMPLETE_PIECES || material.ours < MOST_A_SIDE;
            is_usual || self.is_lopsided && material.ours == MOST_A_SIDE
        })
    }

    /// Its shard's slices, each after those that it rests on.
    pub(crate) fn slices(self) -> impl Iterator<Item = Slice> {
        let [number, count] = self.shard.map(|part| part as usize);
        self.materials().flat_map(Slice::all).skip(number - 1).step_by(count)
    }
}

/// The files of a complete set of whole tables. Those of six pieces have no distances.
pub(crate) fn whole_names(pieces: u32) -> impl Iterator<Item = Name> {
    Name::up_to(pieces).filter(|name| {
        name.content == Content::Values || name.material.pieces() <= MOST_WHOLE_PIECES
    })
}
