//! The one seam between the debate and a method.

use kingmoot_argue::{Fusion, Opinion};

use super::selector::Merit;
use super::{Case, Graph, Layer};
use crate::witness::Witness;

/// How a method argues, weighs and ranks. The move of `cases[node]` is that node of the graph.
pub trait Procedure {
    /// Adds a move's arguments to the crisp layer.
    fn argue(&self, graph: &mut Graph, node: usize, cases: &[Case]);

    /// Whether the moves that fell come back, though some survive.
    fn recalls_the_fallen(&self, _cases: &[Case], _survivors: &[usize]) -> bool {
        false
    }

    /// A survivor's opinion before any witness, if the method deals in opinions.
    fn prior(&self, _case: Case) -> Option<Opinion> {
        Some(Opinion::VACUOUS)
    }

    /// A witness's own opinion and the trust in it, if it is weighed.
    fn voice(&self, witness: &Witness) -> Option<(Opinion, Opinion)>;

    /// The node by which a witness speaks in the graded layer, unless it has fallen.
    fn speaker(&self, graph: &mut Graph, case: Case, place: usize) -> Option<usize> {
        Some(graph.add_argument(case.probe.mv, place, &case.probe.witnesses[place], Layer::Graded))
    }

    fn fusion(&self) -> Fusion {
        Fusion::Cumulative
    }

    /// A survivor's strength, from its resolved opinion.
    fn strength(&self, _case: Case, opinion: Opinion) -> f64 {
        opinion.expectation()
    }

    /// What the selector compares, in order.
    fn merits(
        &self,
        graph: &Graph,
        node: usize,
        cases: &[Case],
        strength: Option<f64>,
    ) -> Vec<Merit>;

    /// Whether a rival could win, were one objection to it silenced.
    fn could_win(&self, _case: Case) -> bool {
        true
    }
}
