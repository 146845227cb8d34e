//! Bipolar opinion graphs: opinions that support and attack one another.

use serde::{Deserialize, Serialize};

use crate::opinion::EPSILON;
use crate::{Error, Fusion, Opinion};

/// Whether an edge speaks for its target or against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Polarity {
    /// For.
    Support,
    /// Against.
    Attack,
}

/// One node's bearing on another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// The source.
    pub from: usize,
    /// The target.
    pub to: usize,
    /// For or against.
    pub polarity: Polarity,
    /// How far the source is heard.
    pub trust: Opinion,
}

/// Nodes with opinions of their own, numbered from 0 as they are added, and edges with no cycle.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OpinionGraph {
    own: Vec<Opinion>,
    /// The edges into each node.
    incoming: Vec<Vec<Edge>>,
}

impl OpinionGraph {
    /// A graph with no node.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a node with its own opinion, and returns its number.
    pub fn add_node(&mut self, own: Opinion) -> usize {
        self.own.push(own);
        self.incoming.push(Vec::new());
        self.own.len() - 1
    }

    /// Replaces a node's own opinion.
    pub fn set_opinion(&mut self, node: usize, own: Opinion) -> Result<(), Error> {
        *self.own.get_mut(node).ok_or(Error::UnknownNode(node))? = own;
        Ok(())
    }

    /// Adds an edge between two different nodes that have none in that direction.
    pub fn add_edge(&mut self, edge: Edge) -> Result<(), Error> {
        let Edge { from, to, .. } = edge;
        if from.max(to) >= self.own.len() {
            Err(Error::UnknownNode(from.max(to)))
        } else if from == to {
            Err(Error::SelfEdge(from))
        } else if self.incoming[to].iter().any(|other| other.from == from) {
            Err(Error::SecondEdge(from, to))
        } else {
            self.incoming[to].push(edge);
            Ok(())
        }
    }

    /// Removes the edge between two nodes, if it is there.
    pub fn remove_edge(&mut self, from: usize, to: usize) {
        if let Some(edges) = self.incoming.get_mut(to) {
            edges.retain(|edge| edge.from != from);
        }
    }

    /// Every edge.
    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        self.incoming.iter().flatten()
    }

    /// Each node's resolved opinion, by number, or an error if there is a cycle.
    ///
    /// A node fuses its own opinion with those of its sources, each discounted by its edge's
    /// trust and negated if it attacks. It keeps its own base rate.
    pub fn resolve(&self, fusion: Fusion) -> Result<Vec<Opinion>, Error> {
        let mut resolved = self.own.clone();
        let mut pool = Vec::new();
        for node in self.sources_first()? {
            let own = self.own[node];
            pool.clear();
            pool.extend((own.uncertainty < 1.0 - EPSILON).then_some(own));
            pool.extend(self.incoming[node].iter().map(|edge| {
                let heard = resolved[edge.from].discounted(edge.trust);
                if edge.polarity == Polarity::Attack { heard.negated() } else { heard }
            }));
            let fused = if pool.is_empty() { Opinion::VACUOUS } else { fusion.fuse(&pool)? };
            resolved[node] = Opinion { base_rate: own.base_rate, ..fused };
        }
        Ok(resolved)
    }

    fn sources_first(&self) -> Result<Vec<usize>, Error> {
        // Peeling from the targets' end needs only the edges into each node.
        let mut waiting_targets = vec![0_usize; self.own.len()];
        self.edges().for_each(|edge| waiting_targets[edge.from] += 1);
        let mut order: Vec<usize> =
            (0..self.own.len()).filter(|&node| waiting_targets[node] == 0).collect();
        let mut next = 0;
        while let Some(&node) = order.get(next) {
            next += 1;
            for edge in &self.incoming[node] {
                waiting_targets[edge.from] -= 1;
                if waiting_targets[edge.from] == 0 {
                    order.push(edge.from);
                }
            }
        }
        if let Some(node) = waiting_targets.iter().position(|&waiting| waiting > 0) {
            return Err(Error::Cycle(node));
        }
        order.reverse();
        Ok(order)
    }
}
