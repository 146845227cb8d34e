//! The graded layer: a bipolar opinion graph over the moves that survive.

use kingmoot_argue::{Label, Opinion};
use kingmoot_rules::Position;

use super::{Case, Graph, Layer, Method, classic};
use crate::Kind;
use crate::classic::Graded;

/// Adds the survivors' standing witnesses to the graph, resolves it, and returns each one's strength.
pub fn build(
    method: &Method,
    position: &Position,
    cases: &[Case],
    survivors: &[usize],
    graph: &mut Graph,
) -> Vec<f64> {
    let counts_only = matches!(method, Method::Classic { graded: Graded::Categoriser, .. });
    for &case in survivors {
        graph.nodes[case].opinion = match method {
            Method::Claims { .. } | Method::Engine { .. } => Some(Opinion::VACUOUS),
            Method::Classic { .. } => {
                (!counts_only).then(|| classic::unargued(&position.after(cases[case].mv)))
            }
        };
        for (place, witness) in cases[case].heard() {
            let voice = match method {
                // Its defeat of the objection is all that compensation does.
                Method::Claims { .. } if witness.kind() == Kind::Compensation => None,
                Method::Claims { weights, trust, .. } | Method::Engine { weights, trust, .. } => {
                    weights.voice(witness.label, trust)
                }
                Method::Classic { .. } => {
                    classic::voice(witness).map(|own| (own, Opinion::CERTAIN))
                }
            };
            let Some((own, trust)) = voice else { continue };
            let (mv, is_argued) = (cases[case].mv, matches!(method, Method::Claims { .. }));
            let node = match is_argued.then(|| graph.argument(mv, place)).flatten() {
                Some(node) if graph.nodes[node].label != Label::In => continue,
                Some(node) => node,
                None => graph.add_argument(mv, place, witness, Layer::Graded),
            };
            graph.add_edge(node, case, Layer::Graded);
            if !counts_only && let Some(edge) = graph.edges.last_mut() {
                (graph.nodes[node].opinion, edge.trust) = (Some(own), Some(trust));
            }
        }
    }
    if counts_only {
        return survivors.iter().map(|&case| classic::categoriser(cases[case])).collect();
    }
    let resolved = graph.opinion_graph().and_then(|opinions| opinions.resolve(method.fusion()));
    let resolved = resolved.expect("witnesses are leaves, each with one edge");
    survivors
        .iter()
        .map(|&case| graph.nodes[case].opinion.insert(resolved[case]).expectation())
        .collect()
}
