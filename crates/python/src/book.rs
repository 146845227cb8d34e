//! An opening book.

use std::path::PathBuf;

use kingmoot::opening::Opening;
use kingmoot::view;
use pyo3::prelude::*;

use crate::convert::value_error;
use crate::game::Game;

#[pyclass(module = "kingmoot._native", frozen)]
pub struct Book(pub kingmoot::Book);

#[pymethods]
impl Book {
    #[new]
    fn new(py: Python<'_>, path: Option<PathBuf>) -> PyResult<Self> {
        let open = || path.map_or_else(|| Ok(kingmoot::Book::built_in()), kingmoot::Book::open);
        py.detach(open).map(Self).map_err(value_error)
    }

    fn positions(&self) -> usize {
        self.0.positions()
    }

    fn contains(&self, game: &Game) -> bool {
        self.0.contains(&game.0.position())
    }

    /// Its JSON, and its text.
    fn opening(&self, game: &Bound<'_, Game>) -> PyResult<(String, String)> {
        let (py, game) = (game.py(), game.borrow().0.clone());
        py.detach(|| {
            let mut opening = Opening::of(&game, Some(&self.0));
            opening.refute_traps(&self.0);
            Ok((
                serde_json::to_string(&opening).map_err(value_error)?,
                view::opening_text(&opening),
            ))
        })
    }
}
