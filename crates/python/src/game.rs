//! A game, with its moves and positions as text.

use std::ffi::CString;

use kingmoot::{Color, FenError, Move, Position, Setup, Square, pdn, view};
use kingmoot_rules::{NAMED_SQUARES, has_named_squares};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{texts, value_error};

#[pyclass(module = "kingmoot._native")]
#[derive(Clone)]
pub struct Game(pub kingmoot::Game);

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, fen: Option<&str>, moves: &str) -> PyResult<Self> {
        let start = fen.map_or(Ok(Position::START), str::parse).map_err(value_error)?;
        if fen.is_some_and(has_named_squares) {
            let category = py.get_type::<PyUserWarning>();
            PyErr::warn(py, &category, &CString::new(NAMED_SQUARES)?, 2)?;
        }
        if moves.is_empty() {
            return Ok(Self(kingmoot::Game::from_position(start)));
        }
        pdn::read_moves(start, moves).map(Self).map_err(value_error)
    }

    /// It also takes the empty board, with which a PDN collection holds a problem's place.
    #[staticmethod]
    fn unpickle(fen: &str, moves: Vec<String>) -> PyResult<Self> {
        let setup: Setup = fen.parse().map_err(value_error)?;
        let start = match setup.position() {
            Err(FenError::EmptyBoard) => setup.unchecked(),
            start => start.map_err(value_error)?,
        };
        let mut game = Self(kingmoot::Game::from_position(start));
        moves.iter().try_for_each(|mv| game.push(mv))?;
        Ok(game)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let unpickle = py.get_type::<Self>().getattr("unpickle")?;
        (unpickle, (self.0.start().to_string(), self.moves())).into_pyobject(py)
    }

    /// A copy with at most this many plies.
    fn first(&self, plies: usize) -> Self {
        let mut copy = self.clone();
        while copy.plies() > plies {
            copy.0.undo();
        }
        copy
    }

    fn plies(&self) -> usize {
        self.0.moves().len()
    }

    fn moves(&self) -> Vec<String> {
        texts(self.0.moves())
    }

    fn move_at(&self, ply: usize) -> Option<String> {
        self.0.moves().get(ply.checked_sub(1)?).map(Move::to_string)
    }

    fn legal_moves(&self) -> Vec<String> {
        texts(self.0.position().legal_moves())
    }

    fn parse_move(&self, text: &str) -> PyResult<String> {
        Ok(self.0.position().parse_move(text).map_err(value_error)?.to_string())
    }

    fn push(&mut self, text: &str) -> PyResult<()> {
        self.0.position().parse_move(text).and_then(|mv| self.0.play(mv)).map_err(value_error)
    }

    fn pop(&mut self) {
        self.0.undo();
    }

    fn fen(&self) -> String {
        self.0.position().to_string()
    }

    fn turn(&self) -> &'static str {
        name(self.0.position().turn())
    }

    fn pieces(&self) -> Vec<(u8, &'static str, String)> {
        let position = self.0.position();
        let on = |square: Square| {
            let piece = position.piece_at(square)?;
            Some((square.number(), name(piece.color), piece.role.to_string()))
        };
        Square::all().filter_map(on).collect()
    }

    /// Its JSON, and its sentence.
    fn outcome(&self) -> Option<(String, String)> {
        self.0
            .outcome()
            .map(|outcome| (serde_json::json!(outcome).to_string(), outcome.to_string()))
    }

    fn result(&self) -> String {
        self.0.outcome().map(pdn::GameResult::from).unwrap_or_default().to_string()
    }

    fn opening_name(&self) -> Option<&'static str> {
        kingmoot::opening::Opening::of(&self.0, None).name
    }

    fn diagram(&self) -> String {
        view::diagram(&self.0.position())
    }

    fn svg(&self, flipped: bool) -> String {
        view::diagram_svg(&self.0.position(), if flipped { Color::Red } else { Color::White })
    }
}

fn name(color: Color) -> &'static str {
    match color {
        Color::Red => "red",
        Color::White => "white",
    }
}

/// A move's proper text, the squares that it visits, and those that it captures on.
#[pyfunction]
pub fn move_parts(text: &str) -> PyResult<(String, Vec<u8>, Vec<u8>)> {
    let mv: Move = text.parse().map_err(value_error)?;
    let (path, captured) = (mv.path().map(Square::number), mv.captured().map(Square::number));
    Ok((mv.to_string(), path.collect(), captured.collect()))
}
