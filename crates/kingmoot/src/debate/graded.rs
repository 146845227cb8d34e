//! The graded layer: a bipolar opinion graph over the moves that survive.

use kingmoot_argue::{Fusion, Opinion};
use kingmoot_rules::Position;

use super::{Case, Graph, Layer, Method, NodeKind};
use crate::{Graded, Kind, Label, Trust, Witness, classic};

// The evidence that each of the engine's witnesses brings, in units of which the base rate has 2.
const OUTCOME: f64 = 60.0;
const PER_PIECE: f64 = 2.0;
const WITHIN_MARGIN: f64 = 1.0;
/// What a rival's reasons must make up to displace the search's first choice.
const FIRST_CHOICE: f64 = 0.25;
/// More than all the positional reasons that one move can have.
const OUTCLASSED: f64 = 20.0;
const OUTCLASSED_PER_MAN: f64 = 10.0;
/// Before the trust in its kind discounts it.
const POSITIONAL: f64 = 2.0;

/// Adds the survivors' witnesses to the graph, resolves it, and returns each one's strength.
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
            Method::Engine { .. } => Some(Opinion::VACUOUS),
            Method::Classic { .. } => {
                (!counts_only).then(|| classic::unargued(&position.after(cases[case].mv)))
            }
        };
        for (place, witness) in cases[case].heard() {
            let voice = match method {
                Method::Engine { trust, .. } => engine_voice(witness.label, trust),
                Method::Classic { .. } => {
                    classic::voice(witness).map(|own| (own, Opinion::CERTAIN))
                }
            };
            let Some((own, trust)) = voice else { continue };
            let kind = if witness.is_for() { NodeKind::Reason } else { NodeKind::Objection };
            let node = graph.add_witness(kind, Layer::Graded, place, case);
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

/// A witness's own opinion and the trust in it. It believes and never disbelieves, so that a
/// reason can only raise its move and an objection only lower it.
fn engine_voice(label: Label, trust: &Trust) -> Option<(Opinion, Opinion)> {
    let size = f64::from(label.size());
    let evidence = match label.kind {
        Kind::Wins | Kind::Loses => OUTCOME,
        Kind::WinsPieces | Kind::LosesPieces | Kind::Compensation => PER_PIECE * size,
        Kind::SearchBest => WITHIN_MARGIN + FIRST_CHOICE,
        Kind::SearchClose => WITHIN_MARGIN,
        Kind::Outclassed => (OUTCLASSED + OUTCLASSED_PER_MAN * size / 100.0).min(OUTCOME),
        Kind::NarrowPath => 4.0 * POSITIONAL * size / 100.0,
        kind if kind.is_positional() => POSITIONAL,
        // A draw counts as level.
        _ => return None,
    };
    let heard = if label.kind.is_positional() { trust.of(label.kind) } else { 1.0 };
    Opinion::from_evidence(evidence, 0.0).ok().zip(Opinion::new(heard, 0.0, 1.0 - heard, 0.5).ok())
}

/// How much of one of the engine's witnesses is heard, from 0 to 1.
pub(crate) fn weight(witness: &Witness, trust: &Trust) -> f64 {
    engine_voice(witness.label, trust).map_or(0.0, |(own, trust)| own.discounted(trust).belief())
}

/// The strength that the engine's graded layer would give a move with these witnesses.
pub(crate) fn engine_strength(labels: impl IntoIterator<Item = Label>, trust: &Trust) -> f64 {
    let heard = |label: Label| {
        let (own, trust) = engine_voice(label, trust)?;
        let heard = own.discounted(trust);
        Some(if label.kind.stance() == crate::Stance::Reason { heard } else { heard.negated() })
    };
    let pool: Vec<Opinion> = labels.into_iter().filter_map(heard).collect();
    Fusion::Cumulative.fuse(&pool).unwrap_or(Opinion::VACUOUS).expectation()
}
