//! `kingmoot._native`, the compiled part of the Python package.
//!
//! **Internal.** It hands the library's results over as plain values, and the classes in
//! `crates/python/kingmoot` give them their public shape. `_native.pyi` there has its types.

#![cfg(feature = "extension")]

mod analysis;
mod book;
mod convert;
mod engine;
mod game;
mod pdn;
mod record;
mod review;
mod tables;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        analysis::Analysis,
        book::Book,
        engine::Engine,
        game::{Game, move_parts},
        pdn::{Reader, parse_record, print_line, print_record, replace_file},
        review::Review,
        tables::Tables,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
