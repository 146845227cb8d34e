//! Portable Draughts Notation: games as people save and type them, and clean PDN 3.0.
//!
//! A [`Reader`] streams [`Record`]s out of a file, and a bad game costs only itself. A record has
//! [`Tags`] and a main [`Line`]: legal moves, each followed by [`Note`]s. A note is a mark, a
//! comment or a variation, which is a line again. A [`Writer`] writes records to a file, and
//! [`read_moves`] reads the moves that someone typed.
//!
//! ```
//! # mod kingmoot { pub use {kingmoot_pdn as pdn, kingmoot_rules::*}; }
//! use kingmoot::pdn::{Mark, Note, Reader};
//!
//! let file = "[Event \"Club night\"]\n11-15, 22-18, 15-22, 25-18. 1/2-1/2";
//! for record in Reader::new(file.as_bytes()) {
//!     let mut record = record?;
//!     assert_eq!(record.tags.get("Event"), Some("Club night"));
//!     assert_eq!(record.game().moves().len(), 4);
//!
//!     record.main_line.set_mark(2, Some(Mark::GOOD));
//!     record.main_line.notes_mut(2).push(Note::Comment("Single Corner".into()));
//!     assert!(record.to_string().ends_with("1. 11-15 22-18! {Single Corner} 2. 15x22 25x18 *\n"));
//! }
//! # Ok::<(), kingmoot::pdn::Error>(())
//! ```

mod columns;
mod enclosed;
mod error;
mod footnote;
mod foreign;
mod hops;
mod lexer;
mod line;
mod mention;
mod parse;
mod phrase;
mod piece;
mod reader;
mod record;
mod replay;
mod route;
mod run;
mod signed;
mod source;
mod split;
mod tags;
mod token;
mod variant;
mod warning;
mod writer;

pub use error::{Error, ErrorKind};
pub use line::{Line, Mark, Note};
pub use reader::{Reader, read_moves};
pub use record::{GameResult, Record};
#[doc(hidden)]
pub use signed::Signed;
pub use tags::Tags;
pub use warning::{Warning, WarningKind};
pub use writer::Writer;

/// The most text that one game may hold, in bytes of UTF-8.
pub const MAX_GAME_BYTES: usize = 4 << 20;

/// How deep variations may lie within variations.
pub const MAX_NESTING: usize = 256;

/// The most moves, numbers, words and brackets in one game. With the next limit, it bounds memory.
const MAX_TOKENS: usize = 1_000_000;

/// The most tags, marks, comments and variations in one game.
const MAX_NOTES: usize = 50_000;

/// The most warnings that are listed for one game.
const MAX_WARNINGS: usize = 100;
