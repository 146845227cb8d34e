//! The crisp layer: a Dung framework in which only facts attack moves, and replies attack reasons.

use kingmoot_rules::ProofTree;

use super::attacks::attacks;
use super::{Case, Graph, Layer, Method, NodeKind};
use crate::{Kind, Stance, Tier, Witness};

/// A proof is drawn, two plies at a time, while it takes no more nodes than this. Every first
/// reply is always drawn with its answer.
const MOST_PROOF_NODES: usize = 16;

/// A graph of the moves and the facts that attack them, with its grounded labels.
pub fn build(method: &Method, cases: &[Case]) -> Graph {
    let mut graph = Graph::default();
    cases.iter().for_each(|case| graph.add_move(case.mv));
    let some_move_wins = cases.iter().any(|case| case.win().is_some());
    for (node, &case) in cases.iter().enumerate() {
        match method {
            Method::Claims { .. } => add_claims(&mut graph, node, case, some_move_wins),
            Method::Engine { .. } => {
                for (place, witness) in case.heard() {
                    if !add_proof(&mut graph, node, place, witness)
                        && refutes(witness, some_move_wins)
                    {
                        graph.add_witness(NodeKind::Objection, Layer::Crisp, place, node);
                    }
                }
            }
            Method::Classic { .. } => add_every_fact(&mut graph, node, case),
        }
    }
    let labels = graph.framework().expect("each edge joins nodes just added").grounded();
    graph.nodes.iter_mut().zip(labels).for_each(|(node, label)| node.label = label);
    graph
}

/// Every witness is an argument, which the others of its move may attack.
fn add_claims(graph: &mut Graph, node: usize, case: Case, some_move_wins: bool) {
    let add =
        |(place, witness)| (graph.add_argument(case.mv, place, witness, Layer::Crisp), witness);
    let arguments: Vec<(usize, &Witness)> = case.heard().map(add).collect();
    for ((place, _), &(argument, witness)) in case.heard().zip(&arguments) {
        if !add_proof(graph, node, place, witness) && refutes(witness, some_move_wins) {
            graph.add_edge(argument, node, Layer::Crisp);
        }
        for &(target, _) in arguments.iter().filter(|(_, other)| attacks(witness, other)) {
            graph.add_edge(argument, target, Layer::Crisp);
        }
    }
}

/// Only the outcome can defeat one of the engine's moves, so a sound sacrifice survives.
fn refutes(witness: &Witness, some_move_wins: bool) -> bool {
    let kind = witness.kind();
    kind.is_loss() || (some_move_wins && matches!(kind, Kind::AllowsDraw | Kind::OnlyDraws))
}

/// Adds the first plies of a proof of the outcome, if that is what a witness rests on.
fn add_proof(graph: &mut Graph, node: usize, place: usize, witness: &Witness) -> bool {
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

/// For the classic player a loss of material defeats a move too, unless a defence meets it.
fn add_every_fact(graph: &mut Graph, node: usize, case: Case) {
    let mut material_reply = None;
    for (place, witness) in case.heard().filter(|(_, witness)| witness.tier == Tier::Fact) {
        let (kind, target) = match (witness.kind().stance(), material_reply) {
            (Stance::Objection, _) => (NodeKind::Objection, node),
            (Stance::Reply, _) => (NodeKind::Reply, node),
            (Stance::Defense, Some(reply)) => (NodeKind::Answer, reply),
            _ => continue,
        };
        let added = graph.add_witness(kind, Layer::Crisp, place, target);
        if witness.kind() == Kind::MaterialReply {
            material_reply = Some(added);
        }
    }
}
