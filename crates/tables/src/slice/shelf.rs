//! The slices in a folder, each opened when it is first probed.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::file::SliceFile;
use super::group::{Group, MOST_A_SIDE};
use super::{Cell, Half, Slice, Stream};
use crate::TableError;
use crate::cache::PageCache;
use crate::material::Material;
use crate::placement::MOST_PIECES;

/// What opening a slice's file gave.
type Slot = OnceLock<Result<Option<Box<SliceFile>>, Box<TableError>>>;

pub struct Shelf {
    pub folder: PathBuf,
    /// Those that have a folder of slices, the smallest first.
    pub materials: Vec<Material>,
    /// By the numbers of the slice's first group, and of its second.
    slots: Vec<OnceLock<Box<[Slot]>>>,
    cache: Arc<PageCache>,
}

impl Shelf {
    /// `None` if the folder has no slices.
    pub fn open(folder: &Path, cache: Arc<PageCache>) -> Option<Self> {
        let is_there = |material: &Material| {
            material.ours <= MOST_A_SIDE && folder.join(material.to_string()).is_dir()
        };
        let materials: Vec<_> = Material::pairs_up_to(MOST_PIECES).filter(is_there).collect();
        let slots = (0..Group::NUMBERS).map(|_| OnceLock::new()).collect();
        (!materials.is_empty()).then(|| Self { folder: folder.into(), materials, slots, cache })
    }

    /// What a stream says of a position with no capture, as `meaning` reads it.
    #[inline]
    pub fn look_up<T>(
        &self,
        (half, cell): (Half, Cell),
        stream: Stream,
        meaning: impl FnOnce(u8) -> Option<T>,
    ) -> Option<T> {
        let (slice, side) = half.slice();
        let [first, second] = slice.groups().map(Group::number);
        // The whole tables have the lowest keys.
        let key = (first * Group::NUMBERS + second) as u32;
        let file = self.file(slice)?;
        file.source.attempt(|| {
            let symbol = file.symbol((side, stream), cell, (&self.cache, key))?;
            meaning(symbol).ok_or(crate::Fault::Damaged)
        })
    }

    #[inline]
    pub fn file(&self, slice: Slice) -> Option<&SliceFile> {
        let [first, second] = slice.groups().map(Group::number);
        let slots = self.slots[first].get_or_init(|| (0..=first).map(|_| Slot::new()).collect());
        let open = || Ok(SliceFile::open(&self.folder, slice)?.map(Box::new));
        slots[second].get_or_init(open).as_ref().ok()?.as_deref()
    }

    /// Reads every file through, against its checksums.
    pub fn check(&self) {
        let slices = self.materials.iter().flat_map(|&material| Slice::all(material));
        slices.filter_map(|slice| self.file(slice)).for_each(|file| _ = file.is_whole());
    }

    /// The files found unusable so far.
    pub fn problems(&self) -> impl Iterator<Item = TableError> {
        let slots = self.slots.iter().filter_map(OnceLock::get).flatten();
        slots.filter_map(|slot| match slot.get()? {
            Ok(file) => file.as_ref()?.source.problem(),
            Err(error) => Some(TableError::clone(error)),
        })
    }
}
