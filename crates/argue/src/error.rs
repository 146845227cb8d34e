//! What can be wrong with an opinion or a graph.

/// An opinion or graph that breaks the rules of its kind.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Belief, disbelief and uncertainty are not shares of one.
    #[error("belief {0}, disbelief {1} and uncertainty {2} must be from 0 to 1 and add up to 1")]
    Masses(f64, f64, f64),
    /// The base rate is not strictly between 0 and 1.
    #[error("the base rate {0} must be above 0 and below 1")]
    BaseRate(f64),
    /// Fusion was given no opinion.
    #[error("there is no opinion to fuse")]
    NothingToFuse,
    /// An edge names a node that was never added.
    #[error("there is no node {0}")]
    UnknownNode(usize),
    /// An edge of an opinion graph joins a node to itself.
    #[error("node {0} cannot support or attack itself")]
    SelfEdge(usize),
    /// An opinion graph already has an edge from the first node to the second.
    #[error("node {0} already supports or attacks node {1}")]
    SecondEdge(usize, usize),
    /// An opinion graph has a cycle, which this node is on or leads to.
    #[error("node {0} is on a cycle, or leads to one")]
    Cycle(usize),
}
