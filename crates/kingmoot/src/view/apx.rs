//! The crisp layer for argumentation solvers.

use kingmoot_debate::Layer;

use crate::analysis::Analysis;

/// The crisp layer in the ASPARTIX format: an `arg(id).` for each node and an `att(from,to).` for
/// each attack, with the ids of [`Analysis::graph`].
pub fn apx(analysis: &Analysis) -> String {
    let nodes = analysis.graph.nodes.iter().filter(|node| node.layer == Layer::Crisp);
    let edges = analysis.graph.edges.iter().filter(|edge| edge.layer == Layer::Crisp);
    let arguments = nodes.map(|node| format!("arg({}).", node.id));
    let attacks = edges.map(|edge| format!("att({},{}).", edge.from, edge.to));
    arguments.chain(attacks).collect::<Vec<_>>().join("\n")
}
