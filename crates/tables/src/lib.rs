//! Endgame tables: their index, their files, the probe, the builder and its audit.
//! Small endings are whole tables, and large ones are slices: see `docs/developers/tables.md`.
//!
//! **Internal.** This crate may change in any release. Programs should use the `kingmoot` crate.
//!
//! ```
//! use kingmoot_rules::TableValue;
//! use kingmoot_tables::Tables;
//!
//! let ending = Tables::embedded().probe(&"B:W30:BK13,25".parse()?).unwrap();
//! assert_eq!((ending.value, ending.plies), (TableValue::Win, Some(5)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod build;
mod bulk;
mod cache;
mod conversion;
mod embedded;
mod error;
mod file;
mod material;
mod placement;
mod probe;
mod progress;
mod scope;
mod seal;
mod set;
mod slice;
mod verdict;

pub use audit::{AuditError, Audited, audit, audit_slices};
pub use build::{BuildError, Built, Estimate, build, build_slices};
pub use conversion::{Conversion, Prospect};
pub use embedded::EMBEDDED_PIECES;
use error::Fault;
pub use error::TableError;
pub use probe::Ending;
pub use progress::Watcher;
pub use scope::{BUILT_PIECES, MOST_BUILT_PIECES, Scope, pieces_to_build};
pub use set::{Tables, data_folder};
pub use verdict::Verdict;

/// How every file of tables starts, whole or in slices.
pub const MARK: &str = "KMOOT";
