//! An opening book: positions, each with a value for every legal move.

mod entry;
mod file;

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub use entry::{Branch, Entry};
pub use file::{BookError, write};
use kingmoot_rules::Position;

/// About fifty million positions, which would take a core years to search.
const LARGEST_FILE: u64 = 1 << 30;

static BUILT_IN: LazyLock<Book> = LazyLock::new(|| {
    Book::indexed(kingmoot_data::built_in!("../../data/book.kmb").into())
        .expect("the built-in book is tested to open")
});

/// An opening book. Its values come from the engine's search, so they are judgements and not facts.
///
/// Clones share their memory.
#[derive(Clone, derive_more::Debug)]
#[debug("Book {{ positions: {} }}", self.positions())]
pub struct Book(Arc<Contents>);

struct Contents {
    bytes: Cow<'static, [u8]>,
    /// Where each position's entry lies in the bytes. An entry is decoded only when it is asked for.
    index: HashMap<Position, Range<u32>>,
}

impl Book {
    /// The book that ships with the engine. The first call takes a few hundredths of a second.
    pub fn built_in() -> Self {
        BUILT_IN.clone()
    }

    /// Reads a file that `kingmoot book build` wrote.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, BookError> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        std::fs::File::open(path)
            .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes))
            .map_err(BookError::Unreadable)
            .and_then(|_| Self::from_bytes(bytes))
            .map_err(|fault| BookError::File { path: PathBuf::from(path), fault: fault.into() })
    }

    /// Reads the bytes of such a file.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, BookError> {
        let book = Self::indexed(bytes.into())?;
        match book.0.index.keys().all(|position| book.entry(position).is_some()) {
            true => Ok(book),
            false => Err(BookError::Damaged("a position's moves are not its legal ones")),
        }
    }

    /// The book that a user names: `on` for the built-in one, `off` for none, or a file.
    #[doc(hidden)]
    pub fn named(name: &str) -> Result<Option<Self>, BookError> {
        match name.to_ascii_lowercase().as_str() {
            "on" | "true" | "built-in" => Ok(Some(Self::built_in())),
            "off" | "false" => Ok(None),
            _ => Self::open(name).map(Some),
        }
    }

    /// The same, for play, which goes on with a warning if the book is damaged or too new. A file
    /// that cannot be read at all is more likely a slip in its name.
    #[doc(hidden)]
    pub fn named_or_none(name: &str, warn: impl FnOnce(String)) -> Result<Option<Self>, BookError> {
        Self::named(name).or_else(|error| match &error {
            BookError::File { fault, .. } if matches!(**fault, BookError::Unreadable(_)) => {
                Err(error)
            }
            _ => {
                warn(error.warning());
                Ok(None)
            }
        })
    }

    fn indexed(bytes: Cow<'static, [u8]>) -> Result<Self, BookError> {
        let index = file::index(&bytes)?;
        Ok(Self(Arc::new(Contents { bytes, index })))
    }

    /// How many positions it has.
    pub fn positions(&self) -> usize {
        self.0.index.len()
    }

    /// Whether it has a position.
    pub fn contains(&self, position: &Position) -> bool {
        self.0.index.contains_key(position)
    }

    /// What it holds for a position.
    #[doc(hidden)]
    pub fn entry(&self, position: &Position) -> Option<Entry> {
        let Range { start, end } = *self.0.index.get(position)?;
        file::entry(position, &self.0.bytes[start as usize..end as usize])
    }

    /// All that it holds.
    #[doc(hidden)]
    pub fn entries(&self) -> HashMap<Position, Entry> {
        let positions = self.0.index.keys();
        positions.filter_map(|&position| Some((position, self.entry(&position)?))).collect()
    }

    /// It tells one book from another.
    #[doc(hidden)]
    pub fn checksum(&self) -> u32 {
        file::stated_checksum(&self.0.bytes)
    }
}
