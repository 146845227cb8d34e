//! The tables at hand, and where they come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::TableError;
use crate::cache::PageCache;
use crate::embedded::{self, EMBEDDED_PIECES};
use crate::file::{Name, Table};
use crate::placement::MOST_PIECES;
use crate::slice::shelf::Shelf;

/// A set of endgame tables. Clones share it, and threads may probe it at once.
///
/// A table that is damaged is never believed: it answers nothing, and [`Tables::problems`] names it.
#[derive(Clone, derive_more::Debug)]
#[debug("Tables {{ most_pieces: {most_pieces}, .. }}")]
pub struct Tables {
    /// The folder's, by [`Name::number`].
    wholes: Arc<[Option<Table>]>,
    /// Whether it falls back on the built-in ones.
    has_embedded: bool,
    pub(crate) slices: Option<Arc<Shelf>>,
    most_pieces: u32,
    refused: Arc<[TableError]>,
}

impl Tables {
    /// No table at all.
    pub fn none() -> Self {
        Self {
            wholes: Arc::new([]),
            has_embedded: false,
            slices: None,
            most_pieces: 0,
            refused: Arc::new([]),
        }
    }

    /// The built-in tables, of up to four pieces.
    pub fn embedded() -> Self {
        Self { has_embedded: true, most_pieces: EMBEDDED_PIECES, ..Self::none() }
    }

    /// The built-in tables and those in a folder. It fails only if the folder cannot be read, and
    /// takes about a millisecond.
    ///
    /// The files are read a page at a time, into a cache of at most 256 MB. A file that changes
    /// while it is in use counts as damaged.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, TableError> {
        let folder = folder.as_ref();
        folder.read_dir().map_err(|error| TableError::new(folder.into(), error.into()))?;
        let cache = Arc::new(PageCache::new());
        let (mut wholes, mut refused, mut most_pieces) = (Vec::new(), Vec::new(), EMBEDDED_PIECES);
        for name in Name::up_to(MOST_PIECES) {
            let table = Table::open(folder, name, &cache).map_err(|error| refused.push(error));
            if let Ok(Some(_)) = table {
                most_pieces = most_pieces.max(name.material.pieces());
            }
            wholes.push(table.ok().flatten());
        }
        let slices = Shelf::open(folder, cache).map(Arc::new);
        let sliced = slices.iter().flat_map(|shelf| &shelf.materials).map(|all| all.pieces());
        let most_pieces = sliced.fold(most_pieces, u32::max);
        Ok(Self {
            wholes: wholes.into(),
            has_embedded: true,
            slices,
            most_pieces,
            refused: refused.into(),
        })
    }

    /// What a setting names: `off`, `built-in`, or a folder.
    #[doc(hidden)]
    pub fn named(name: &str) -> Result<Self, TableError> {
        match name.to_ascii_lowercase().as_str() {
            "off" => Ok(Self::none()),
            "built-in" => Ok(Self::embedded()),
            _ => Self::open(name),
        }
    }

    /// The built-in tables and any in [`Tables::default_folder`].
    pub fn find() -> Self {
        match Self::default_folder().filter(|folder| folder.exists()).map(Self::open) {
            Some(Ok(tables)) => tables,
            Some(Err(error)) => Self { refused: Arc::new([error]), ..Self::embedded() },
            None => Self::embedded(),
        }
    }

    /// Where `kingmoot tables build` puts tables: the folder that `KINGMOOT_TABLES` names, or else
    /// `tables` in the user's data folder. It is `None` if the user has no home.
    pub fn default_folder() -> Option<PathBuf> {
        let named = std::env::var_os("KINGMOOT_TABLES").filter(|folder| !folder.is_empty());
        named.map(PathBuf::from).or_else(|| Some(data_folder()?.join("tables")))
    }

    /// No position with more pieces than this has an answer.
    #[inline]
    pub fn most_pieces(&self) -> u32 {
        self.most_pieces
    }

    /// The same tables, less those of more pieces than this.
    #[doc(hidden)]
    #[must_use]
    pub fn up_to(&self, pieces: u32) -> Self {
        Self { most_pieces: self.most_pieces.min(pieces), ..self.clone() }
    }

    /// The files found unusable so far. A part of a file is checked when it is first probed, so
    /// the list can grow, unless [`Tables::check`] has been called.
    pub fn problems(&self) -> Vec<TableError> {
        let damaged = self.wholes.iter().flatten().filter_map(|table| table.source.problem());
        let slices = self.slices.iter().flat_map(|shelf| shelf.problems());
        self.refused.iter().cloned().chain(damaged).chain(slices).collect()
    }

    /// Reads every file through, against its checksums, and returns the problems.
    pub fn check(&self) -> Vec<TableError> {
        self.slices.iter().for_each(|shelf| shelf.check());
        self.quick_check()
    }

    /// The same, but it leaves the slices, which can be gigabytes, to be checked as they are probed.
    #[doc(hidden)]
    pub fn quick_check(&self) -> Vec<TableError> {
        self.wholes.iter().flatten().for_each(|table| _ = table.is_whole());
        self.problems()
    }

    /// Whether any table came from a folder, usable or not.
    #[doc(hidden)]
    pub fn has_files(&self) -> bool {
        let has_wholes = self.wholes.iter().any(Option::is_some);
        has_wholes || self.slices.is_some() || !self.refused.is_empty()
    }

    /// The whole tables and the slices apart, so that an audit of one kind cannot read the other.
    pub(crate) fn split(&self) -> (Self, Self) {
        let slices = Self { wholes: Arc::new([]), has_embedded: false, ..self.clone() };
        (Self { slices: None, ..self.clone() }, slices)
    }

    pub(crate) fn has(&self, name: Name) -> bool {
        self.wholes.get(name.number()).is_some_and(Option::is_some)
            || self.has_embedded && name.material.pieces() <= EMBEDDED_PIECES
    }

    #[inline]
    pub(crate) fn symbol(&self, name: Name, cell: u64) -> Option<u8> {
        let from_folder =
            self.wholes.get(name.number()).and_then(|table| table.as_ref()?.symbol(cell));
        from_folder.or_else(|| self.has_embedded.then(|| embedded::table(name)?.symbol(cell))?)
    }
}

/// Where Kingmoot keeps a user's files, unless the user has no home. On Windows it is the folder
/// that does not roam, since tables are large.
pub fn data_folder() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "kingmoot")?.data_local_dir().into())
}
