//! The facts of an outcome in the crisp layer, where they alone attack the engine's moves.

use kingmoot_rules::ProofTree;

use super::{Case, Graph, Layer, NodeKind};
use crate::witness::{Kind, Witness};

/// A proof is drawn, two plies at a time, while it takes no more nodes than this. Every first
/// reply is always drawn with its answer.
const MOST_PROOF_NODES: usize = 16;

/// Only the outcome can defeat one of the engine's moves, so a sound sacrifice survives.
pub fn refutes(witness: &Witness, cases: &[Case]) -> bool {
    let kind = witness.kind();
    let draws = matches!(kind, Kind::AllowsDraw | Kind::OnlyDraws);
    kind.is_loss() || (draws && cases.iter().any(|case| case.wins()))
}

/// Adds the first plies of a proof of the outcome, if that is what a witness rests on.
pub fn add_proof(graph: &mut Graph, node: usize, place: usize, witness: &Witness) -> bool {
    let kind = witness.kind();
    let Some(proof) = witness.proof().filter(|_| kind.is_win() || kind.is_loss()) else {
        return false;
    };
    let plies = plies_drawn(&proof.tree, if kind.is_win() { 2 } else { 1 });
    add_plies(graph, node, place, &proof.tree, plies);
    true
}

/// Counting from `fewest` in twos keeps the cut just after a move of the side that wins.
fn plies_drawn(tree: &ProofTree, fewest: u32) -> u32 {
    fn nodes(tree: &ProofTree, plies: u32) -> usize {
        let below = |(_, rest)| 1 + nodes(rest, plies - 1);
        if plies == 0 { 0 } else { tree.branches().map(below).sum() }
    }
    let deeper = (fewest + 2..=MOST_PROOF_NODES as u32).step_by(2);
    deeper.take_while(|&plies| nodes(tree, plies) <= MOST_PROOF_NODES).last().unwrap_or(fewest)
}

/// Each move of a proof attacks the one before it. An odd number of plies is left to draw after a
/// move of the loser's.
fn add_plies(graph: &mut Graph, target: usize, place: usize, tree: &ProofTree, plies: u32) {
    if plies == 0 {
        graph.nodes[target].folded = !tree.is_leaf();
        return;
    }
    let kind = if graph.nodes[target].kind == NodeKind::Reply {
        NodeKind::Answer
    } else {
        NodeKind::Reply
    };
    if tree.is_leaf() && plies % 2 == 1 {
        // The loser's move has entered the tables, and their result answers it.
        graph.add_witness(kind, Layer::Crisp, place, target);
    }
    for (mv, rest) in tree.branches() {
        let node = graph.add_witness(kind, Layer::Crisp, place, target);
        graph.nodes[node].play = Some(mv);
        add_plies(graph, node, place, rest, plies - 1);
    }
}
