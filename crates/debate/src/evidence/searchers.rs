//! What finds things out, and is kept from one debate to the next.

use kingmoot_search::human::{Model, Predictor};
use kingmoot_search::{Prover, Searcher};

pub struct Searchers {
    pub searcher: Searcher,
    /// It says which moves are natural.
    pub(crate) people: Predictor,
    pub(crate) prover: Prover,
}

impl Searchers {
    pub fn new(searcher: Searcher) -> Self {
        Self { searcher, people: Predictor::new(Model::built_in()), prover: Prover::default() }
    }
}
