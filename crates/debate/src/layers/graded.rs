//! The graded layer: a bipolar opinion graph over the moves that survive.

use super::{Case, Graph, Layer, Procedure};

/// Joins the survivors' standing witnesses to them, resolves the graph, and returns the strengths.
pub fn weigh(
    procedure: &dyn Procedure,
    graph: &mut Graph,
    cases: &[Case],
    survivors: &[usize],
) -> Vec<Option<f64>> {
    for &node in survivors {
        let prior = procedure.prior(cases[node]);
        graph.nodes[node].opinion = prior;
        for (place, witness) in cases[node].heard() {
            if let Some((own, trust)) = procedure.voice(witness)
                && let Some(speaker) = procedure.speaker(graph, cases[node], place)
            {
                graph.add_edge(speaker, node, Layer::Graded).trust = prior.and(Some(trust));
                graph.nodes[speaker].opinion = prior.and(Some(own));
            }
        }
    }
    let resolved = graph.opinion_graph().and_then(|opinions| opinions.resolve(procedure.fusion()));
    let resolved = resolved.expect("witnesses are leaves, each with one edge");
    let mut strengths = vec![None; cases.len()];
    for &node in survivors {
        graph.nodes[node].opinion = graph.nodes[node].opinion.and(Some(resolved[node]));
        strengths[node] = Some(procedure.strength(cases[node], resolved[node]));
    }
    strengths
}
