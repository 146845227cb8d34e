//! PDN text, in and out.

use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use kingmoot::pdn::{self, ErrorKind, Line, Record, Writer};
use kingmoot_files::Target;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator};

use crate::convert::{texts, value_error};
use crate::record::{Parts, read_line};

/// The bytes that a Python function gives, a piece at each call, until a piece is empty.
struct Input {
    read: Py<PyAny>,
    piece: Cursor<Vec<u8>>,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.position() == self.piece.get_ref().len() as u64 {
            let piece = Python::attach(|py| {
                PyResult::Ok(self.read.bind(py).call0()?.cast::<PyBytes>()?.as_bytes().to_vec())
            });
            self.piece = Cursor::new(piece.map_err(io::Error::other)?);
        }
        self.piece.read(buffer)
    }
}

/// The Python exception that travelled inside an I/O error, if one did.
fn raised_within(py: Python<'_>, error: &io::Error) -> Option<PyErr> {
    Some(error.get_ref()?.downcast_ref::<PyErr>()?.clone_ref(py))
}

/// A game, its warnings, and for a bad one its error and its text.
type Found<'py> = (Parts<'py>, Vec<String>, Option<(String, String)>);

#[pyclass(module = "kingmoot._native")]
pub struct Reader(pdn::Reader<Input>);

#[pymethods]
impl Reader {
    #[new]
    fn new(read: Py<PyAny>) -> Self {
        Self(pdn::Reader::new(Input { read, piece: Cursor::default() }))
    }

    fn read<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Found<'py>>> {
        let Some(game) = self.0.next() else { return Ok(None) };
        let warnings = texts(self.0.warnings());
        let error = match game {
            Ok(Record { tags, main_line, .. }) => {
                return Ok(Some((Parts::new(py, &tags, &main_line)?, warnings, None)));
            }
            Err(error) => error,
        };
        if let ErrorKind::Io(cause) = error.kind() {
            return Err(raised_within(py, cause).unwrap_or_else(|| value_error(cause)));
        } else if error.game().is_none() {
            return Err(value_error(error));
        }
        let mut copy = Writer::new(Vec::new());
        copy.pass_through(&mut self.0)?;
        let text = format!("{}\n", String::from_utf8_lossy(&copy.into_inner()).trim_end());
        let parts = Parts::new(py, error.tags(), &Line::new(Default::default()))?;
        Ok(Some((parts, warnings, Some((error.to_string(), text)))))
    }
}

#[pyfunction]
pub fn parse_record<'py>(py: Python<'py>, text: &str) -> PyResult<Parts<'py>> {
    let record: Record = text.parse().map_err(value_error)?;
    Parts::new(py, &record.tags, &record.main_line)
}

#[pyfunction]
pub fn print_record(parts: Parts<'_>) -> PyResult<String> {
    Ok(parts.record()?.to_string())
}

#[pyfunction]
pub fn print_line(line: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(read_line(line, 0)?.to_string())
}

/// Replaces a file with these texts, once the last has come.
#[pyfunction]
pub fn replace_file(path: PathBuf, texts: Bound<'_, PyIterator>) -> PyResult<()> {
    let py = texts.py();
    let fill = |out: &mut dyn io::Write| {
        texts.into_iter().try_for_each(|text| {
            let text = text.and_then(|text| text.extract::<String>());
            out.write_all(text.map_err(io::Error::other)?.as_bytes())
        })
    };
    Target::claim(&path).and_then(|mut target| target.replace(fill)).map_err(|error| {
        let of_its_kind = || io::Error::new(error.cause.kind(), error.to_string()).into();
        raised_within(py, &error.cause).unwrap_or_else(of_its_kind)
    })
}
