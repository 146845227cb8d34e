//! A PDN record, to and from the lists that Python users edit.
//!
//! A `kingmoot.pdn.Line` keeps its moves in `_game`, and a list of notes for each ply in `_notes`.
//! A note is a `str`, an `int` or another line.

use kingmoot::pdn::{Line, MAX_NESTING, Mark, Note, Record, Tags};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyString};

use crate::convert::{number_in, value_error};
use crate::game::Game;

/// A record's tags and its main line.
#[derive(FromPyObject, IntoPyObject)]
pub struct Parts<'py>(Vec<(String, String)>, Bound<'py, PyAny>);

impl<'py> Parts<'py> {
    pub fn new(py: Python<'py>, tags: &Tags, line: &Line) -> PyResult<Self> {
        let tags = tags.iter().map(|(name, value)| (name.into(), value.into()));
        let make = py.import("kingmoot._record")?.getattr("line_of")?;
        Ok(Self(tags.collect(), write_line(line, &make)?))
    }

    pub fn record(&self) -> PyResult<Record> {
        let mut record = Record::new(Default::default());
        record.main_line = read_line(&self.1, 0)?;
        self.0.iter().for_each(|(name, value)| record.tags.add(name, value));
        Ok(record)
    }
}

fn write_line<'py>(line: &Line, make: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (py, by_ply) = (make.py(), PyDict::new(make.py()));
    for ply in (0..=line.plies()).filter(|&ply| !line.notes(ply).is_empty()) {
        let notes = line.notes(ply).iter().filter_map(|note| match note {
            Note::Mark(mark) => Some(mark.0.into_bound_py_any(py)),
            Note::Comment(text) => Some(text.into_bound_py_any(py)),
            note => note.variation().map(|variation| write_line(variation, make)),
        });
        by_ply.set_item(ply, notes.collect::<PyResult<Vec<_>>>()?)?;
    }
    make.call1((Game(line.game().clone()), by_ply))
}

pub fn read_line(object: &Bound<'_, PyAny>, depth: usize) -> PyResult<Line> {
    // This also ends a line that holds itself.
    if depth > MAX_NESTING {
        return Err(value_error(kingmoot::pdn::ErrorKind::TooDeep));
    }
    let mut line = Line::from(object.getattr("_game")?.cast::<Game>()?.borrow().0.clone());
    for (ply, notes) in object.getattr("_notes")?.cast::<PyDict>()?.copy()? {
        let ply = number_in(0..=line.plies(), "a ply", &ply)?;
        for note in notes.try_iter()? {
            line.notes_mut(ply).push(read_note(&note?, depth)?);
        }
    }
    Ok(line)
}

fn read_note(note: &Bound<'_, PyAny>, depth: usize) -> PyResult<Note> {
    if note.is_instance_of::<PyString>() {
        note.extract().map(Note::Comment)
    } else if note.is_instance_of::<PyInt>() {
        number_in(0..=u8::MAX, "a NAG", note).map(Mark).map(Note::Mark)
    } else if note.hasattr("_notes")? {
        read_line(note, depth + 1).map(Note::Variation)
    } else {
        let kind = note.get_type().name()?;
        Err(PyTypeError::new_err(format!("a note must be a str, an int or a Line, not {kind}")))
    }
}
