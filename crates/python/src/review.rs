//! A review beside the record that it is about.

use kingmoot::pdn::Record;
use kingmoot::view;
use pyo3::prelude::*;

use crate::convert::value_error;
use crate::record::Parts;

#[pyclass(module = "kingmoot._native", frozen)]
pub struct Review {
    record: Record,
    review: kingmoot::review::Review,
}

#[pymethods]
impl Review {
    #[new]
    fn new(parts: Parts<'_>, json: &str) -> PyResult<Self> {
        let review = serde_json::from_str(json).map_err(value_error)?;
        Ok(Self { record: parts.record()?, review })
    }

    fn story(&self) -> Option<String> {
        self.review.story(&self.record)
    }

    fn text(&self) -> String {
        view::review_text(&self.record, &self.review)
    }

    fn html(&self) -> String {
        view::review_html([(&self.record, &self.review)])
    }

    fn annotated<'py>(&self, py: Python<'py>) -> PyResult<Parts<'py>> {
        let mut record = self.record.clone();
        self.review.annotate(&mut record);
        Parts::new(py, &record.tags, &record.main_line)
    }
}
