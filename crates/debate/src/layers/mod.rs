//! The debate that every method shares: crisp layer, graded layer, selector.
//!
//! It sees only witnesses, scores and the position, so it runs the same on a saved analysis as on a
//! new one.

mod case;
pub mod crisp;
mod graded;
mod graph;
mod procedure;
pub mod selector;

use std::cmp::Reverse;

use kingmoot_argue::Label;

pub use case::Case;
pub use graph::{Edge, Graph, Layer, Node, NodeKind};
pub use procedure::Procedure;
use selector::{Merit, Term};

/// What the layers and the selector make of some moves. Move `n` is node `n` of the graph.
pub struct Resolved {
    pub graph: Graph,
    /// Only a move that survives has one.
    pub strengths: Vec<Option<f64>>,
    merits: Vec<Vec<Merit>>,
    /// The moves' numbers, from best to worst.
    pub ranking: Vec<usize>,
}

impl Resolved {
    pub fn new(procedure: &dyn Procedure, cases: &[Case]) -> Self {
        let (mut graph, all) = (Graph::default(), 0..cases.len());
        cases.iter().for_each(|case| graph.add_move(case.probe.mv));
        all.clone().for_each(|node| procedure.argue(&mut graph, node, cases));
        let labels = graph.framework().expect("each edge joins nodes just added").grounded();
        graph.nodes.iter_mut().zip(labels).for_each(|(node, label)| node.label = label);

        let mut survivors: Vec<usize> =
            all.clone().filter(|&node| graph.nodes[node].label != Label::Out).collect();
        if survivors.is_empty() || procedure.recalls_the_fallen(cases, &survivors) {
            survivors = all.clone().collect();
        }
        let strengths = graded::weigh(procedure, &mut graph, cases, &survivors);
        let merits: Vec<Vec<Merit>> = all
            .clone()
            .map(|node| procedure.merits(&graph, node, cases, strengths[node]))
            .collect();
        let mut ranking: Vec<usize> = all.collect();
        ranking
            .sort_by_cached_key(|&node| (Reverse(&merits[node]), cases[node].probe.mv.to_string()));
        Self { graph, strengths, merits, ranking }
    }

    /// The first term on which two moves differ.
    pub fn deciding_term(&self, one: usize, other: usize) -> Option<Term> {
        let mut pairs = self.merits[one].iter().zip(&self.merits[other]);
        pairs.find(|(one, other)| one != other).map(|(&(term, _), _)| term)
    }
}
