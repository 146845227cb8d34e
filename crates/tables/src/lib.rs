//! Endgame tables: their index, their files, the probe, the builder and its audit.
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
mod cache;
mod embedded;
mod error;
mod file;
mod material;
mod placement;
mod probe;
mod progress;
mod set;

pub use audit::{AuditError, audit};
pub use build::{BuildError, Built, Estimate, MOST_BUILT_PIECES, build};
pub use embedded::EMBEDDED_PIECES;
use error::Fault;
pub use error::TableError;
pub use probe::Ending;
pub use progress::Watcher;
pub use set::{Tables, data_folder};
