//! One position's debate.

use kingmoot::{Color, Verified, VerifyError, view};
use pyo3::prelude::*;

use crate::convert::value_error;
use crate::tables::Tables;

#[pyclass(module = "kingmoot._native", frozen, eq)]
#[derive(PartialEq)]
pub struct Analysis(pub kingmoot::Analysis);

#[pymethods]
impl Analysis {
    #[new]
    fn new(json: &[u8]) -> PyResult<Self> {
        let analysis = kingmoot::Analysis::read(json);
        analysis
            .map(Self)
            .map_err(|error| value_error(format!("cannot read the analysis: {error}")))
    }

    fn __getnewargs__(&self) -> (Vec<u8>,) {
        (self.json().into_bytes(),)
    }

    fn json(&self) -> String {
        self.0.to_json()
    }

    fn fen(&self) -> String {
        self.0.position.to_string()
    }

    fn best(&self) -> Option<String> {
        self.0.best.map(|best| best.to_string())
    }

    fn summary(&self) -> &str {
        &self.0.summary
    }

    fn why_not(&self, text: &str) -> PyResult<Option<&str>> {
        Ok(self.0.why_not(self.0.position.parse_move(text).map_err(value_error)?))
    }

    fn reworded(&self) -> PyResult<Self> {
        Ok(Self(self.0.reworded().map_err(unsound)?.into_owned()))
    }

    /// What a view shows, and any notice that goes with it.
    fn afresh(&self) -> (Self, Option<String>) {
        let (shown, notice) = view::afresh(&self.0);
        (Self(shown.into_owned()), notice)
    }

    /// The facts, the judgements, the claims among those, and whether the sentences were checked.
    fn verify(&self, py: Python<'_>, tables: &Tables) -> PyResult<(usize, usize, usize, bool)> {
        let Verified { facts, judgements, claims, sentences, .. } =
            py.detach(|| self.0.verify_with(&tables.0)).map_err(unsound)?;
        Ok((facts, judgements, claims, sentences))
    }

    fn text(&self) -> String {
        view::text(&self.0)
    }

    fn svg(&self) -> String {
        view::diagram_svg(&self.0.position, Color::White)
    }
}

fn unsound(error: VerifyError) -> PyErr {
    value_error(format!("the analysis does not verify: {error}"))
}
