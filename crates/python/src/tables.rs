//! Endgame tables.

use std::path::PathBuf;

use kingmoot::{Ending, TableError};
use pyo3::prelude::*;

use crate::convert::value_error;
use crate::game::Game;

/// The value, the plies to the end, those to a conversion, and whether the forty-move rule spoils it.
type Known = (&'static str, Option<u32>, Option<u32>, bool);

fn known(ending: Ending, conversion: Option<u32>) -> Known {
    (ending.value.name(), ending.plies, conversion, ending.is_spoiled)
}

#[pyclass(module = "kingmoot._native", frozen)]
pub struct Tables(pub kingmoot::Tables);

#[pymethods]
impl Tables {
    #[new]
    fn new(folder: Option<PathBuf>) -> PyResult<Self> {
        let embedded = || Ok(kingmoot::Tables::embedded());
        folder.map_or_else(embedded, kingmoot::Tables::open).map(Self).map_err(value_error)
    }

    #[staticmethod]
    fn default_folder() -> Option<PathBuf> {
        kingmoot::Tables::default_folder()
    }

    fn most_pieces(&self) -> u32 {
        self.0.most_pieces()
    }

    fn warnings(&self) -> Vec<String> {
        self.0.problems().iter().map(TableError::warning).collect()
    }

    fn probe(&self, game: &Bound<'_, Game>) -> Option<Known> {
        let position = game.borrow().0.position();
        game.py().detach(|| {
            let (ending, conversion) = (self.0.probe(&position)?, self.0.conversion(&position));
            Some(known(ending, conversion.and_then(|conversion| conversion.plies)))
        })
    }

    fn probe_moves(&self, game: &Bound<'_, Game>) -> Vec<(String, Option<Known>)> {
        let position = game.borrow().0.position();
        let moves = game.py().detach(|| self.0.probe_moves_fully(&position)).into_iter();
        let moves = moves.map(|(mv, ending, conversion)| {
            let conversion = conversion.and_then(|conversion| conversion.plies);
            (mv.to_string(), ending.map(|ending| known(ending, conversion)))
        });
        moves.collect()
    }
}
