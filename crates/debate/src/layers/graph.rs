//! Both layers of a debate as one graph.

use std::collections::HashMap;

use kingmoot_argue::{Error, Framework, Label, Opinion, OpinionGraph, Polarity};
use kingmoot_rules::Move;
use serde::{Deserialize, Serialize};

use crate::probe::Probe;
use crate::witness::{Group, Witness};

/// The moves, their witnesses and the first plies of their proofs, with what attacks or supports
/// what. The moves come first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Graph {
    /// The arguments.
    pub nodes: Vec<Node>,
    /// Their attacks and supports.
    pub edges: Vec<Edge>,
}

/// A layer of the debate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    /// Attacks, which defeat outright. Moves and the engine's witnesses enter here.
    Crisp,
    /// Opinions, which weigh the moves that survive.
    Graded,
}

/// What an argument is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum NodeKind {
    /// A legal move.
    Move,
    /// A witness for it.
    Reason,
    /// A witness against it.
    Objection,
    /// A move of the opponent's.
    Reply,
    /// The mover's answer to a reply.
    Answer,
}

/// An argument.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "GraphNode"))]
#[non_exhaustive]
pub struct Node {
    /// Its name: lower-case letters, digits and underscores.
    pub id: String,
    /// What it is.
    pub kind: NodeKind,
    /// The layer that it enters in.
    pub layer: Layer,
    /// Its grounded label. That layer does not judge the graded one, whose nodes are undecided.
    pub label: Label,
    /// Its opinion, if it is a witness that is weighed or a move that survives.
    pub opinion: Option<Opinion>,
    /// The legal move whose case it belongs to.
    #[serde(rename = "move")]
    pub mv: Move,
    /// The place, among that move's witnesses, of the one that it comes from.
    pub witness: Option<usize>,
    /// The move that it stands for in that witness's proof.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub play: Option<Move>,
    /// Whether the proof goes on past it. The rest is in the witness, and has been checked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub folded: bool,
}

/// An attack or a support.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "GraphEdge"))]
#[non_exhaustive]
pub struct Edge {
    /// The source's id.
    pub from: String,
    /// The target's id.
    pub to: String,
    /// Attack or support.
    pub kind: Polarity,
    /// The layer that it acts in.
    pub layer: Layer,
    /// How far the source is heard, if the layer deals in opinions.
    pub trust: Option<Opinion>,
}

impl Graph {
    /// The crisp layer, to edit and resolve again. Argument `n` is `nodes[n]`; the crisp nodes
    /// come first.
    pub fn framework(&self) -> Result<Framework, Error> {
        let mut framework = Framework::new();
        for _ in self.nodes.iter().filter(|node| node.layer == Layer::Crisp) {
            framework.add_argument();
        }
        self.numbered_edges(Layer::Crisp)
            .try_for_each(|(from, to, _)| framework.add_attack(from, to))?;
        Ok(framework)
    }

    /// The graded layer, to edit and resolve again with [`Method::fusion`](crate::Method::fusion).
    /// Node `n` is `nodes[n]`, and one that takes no part is vacuous.
    pub fn opinion_graph(&self) -> Result<OpinionGraph, Error> {
        let mut graph = OpinionGraph::new();
        for node in &self.nodes {
            graph.add_node(match node.opinion {
                Some(resolved) if node.kind == NodeKind::Move => {
                    Opinion::new(0.0, 0.0, 1.0, resolved.base_rate())?
                }
                own => own.unwrap_or(Opinion::VACUOUS),
            });
        }
        for (from, to, edge) in self.numbered_edges(Layer::Graded) {
            let trust = edge.trust.unwrap_or(Opinion::CERTAIN);
            graph.add_edge(kingmoot_argue::Edge { from, to, polarity: edge.kind, trust })?;
        }
        Ok(graph)
    }

    /// A layer's edges with their nodes' numbers. An unknown id gets a number past the end.
    fn numbered_edges(&self, layer: Layer) -> impl Iterator<Item = (usize, usize, &Edge)> {
        let numbers: HashMap<&str, usize> =
            self.nodes.iter().map(|node| node.id.as_str()).zip(0..).collect();
        self.edges.iter().filter(move |edge| edge.layer == layer).map(move |edge| {
            let number = |id: &str| numbers.get(id).copied().unwrap_or(self.nodes.len());
            (number(&edge.from), number(&edge.to), edge)
        })
    }

    pub(crate) fn add_move(&mut self, mv: Move) {
        let squares: Vec<String> = mv.path().map(|square| square.to_string()).collect();
        self.nodes.push(Node {
            id: format!("m{}", squares.join("_")),
            kind: NodeKind::Move,
            layer: Layer::Crisp,
            label: Label::Undecided,
            opinion: None,
            mv,
            witness: None,
            play: None,
            folded: false,
        });
    }

    /// Adds a node that comes from a witness, with its edge, and returns its number.
    pub(crate) fn add_witness(
        &mut self,
        kind: NodeKind,
        layer: Layer,
        place: usize,
        target: usize,
    ) -> usize {
        let node = self.add_node(kind, layer, self.nodes[target].mv, place);
        self.add_edge(node, target, layer);
        node
    }

    /// Adds the node of a witness itself, with no edge yet.
    pub(crate) fn add_argument(
        &mut self,
        mv: Move,
        place: usize,
        witness: &Witness,
        layer: Layer,
    ) -> usize {
        let kind = match (witness.kind().group() == Group::Answer, witness.is_for()) {
            (false, true) => NodeKind::Reason,
            (false, false) => NodeKind::Objection,
            (true, true) => NodeKind::Answer,
            (true, false) => NodeKind::Reply,
        };
        self.add_node(kind, layer, mv, place)
    }

    /// Every edge of the crisp layer is an attack, and so is that of an objection.
    pub(crate) fn add_edge(&mut self, from: usize, to: usize, layer: Layer) -> &mut Edge {
        let supports = layer == Layer::Graded && self.nodes[from].kind == NodeKind::Reason;
        self.edges.push_mut(Edge {
            from: self.nodes[from].id.clone(),
            to: self.nodes[to].id.clone(),
            kind: if supports { Polarity::Support } else { Polarity::Attack },
            layer,
            trust: None,
        })
    }

    /// The number of a witness's own node, if it has one.
    pub(crate) fn argument(&self, mv: Move, place: usize) -> Option<usize> {
        self.nodes
            .iter()
            .position(|node| node.mv == mv && node.witness == Some(place) && node.play.is_none())
    }

    /// Gives a node to each witness that neither layer has heard, and marks those that fell.
    pub(crate) fn complete(&mut self, probes: &mut [Probe]) {
        for probe in probes {
            for (place, witness) in probe.witnesses.iter_mut().enumerate() {
                let node = self.argument(probe.mv, place);
                let node = node
                    .unwrap_or_else(|| self.add_argument(probe.mv, place, witness, Layer::Graded));
                witness.stands = self.nodes[node].label != Label::Out;
            }
        }
    }

    fn add_node(&mut self, kind: NodeKind, layer: Layer, mv: Move, place: usize) -> usize {
        self.nodes.push(Node {
            id: format!("n{}", self.nodes.len()),
            kind,
            layer,
            label: Label::Undecided,
            opinion: None,
            mv,
            witness: Some(place),
            play: None,
            folded: false,
        });
        self.nodes.len() - 1
    }
}
