//! Which nodes and moves deserve less than the full depth, and which more.

use fearless_simd::Simd;

use super::tuning::*;
use super::{Node, Tree};
use crate::table::Entry;
use crate::{Score, Window};

impl<S: Simd> Tree<'_, S> {
    /// ProbCut: a shallow search that misses beta by a margin, either way, stands in for a deep one.
    /// It is never nested, which would leave a sacrifice one ply however deep the search went.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        node: &Node,
        value: Score,
        beta: Score,
        depth: i32,
    ) -> Option<Score> {
        if node.is_in_probcut {
            return None;
        }
        let tuning = &self.tuning;
        let is_high = depth >= HIGH_CUT_FROM_DEPTH
            && value - tuning.high_hint >= beta
            && !is_threatened(node);
        let margin = if is_high {
            tuning.high_base + tuning.high_per_ply * depth
        } else if depth >= LOW_CUT_FROM_DEPTH && value + tuning.low_hint < beta {
            -(tuning.low_base + tuning.low_per_ply * depth)
        } else {
            return None;
        };
        let shallow = (depth * tuning.probcut_depth_percent / 100).max(1);
        let node = Node { is_in_probcut: true, ..*node };
        let score = self.search::<false>(&node, Window::at_least(beta + margin), shallow);
        let is_confirmed = (score >= beta + margin) == is_high;
        is_confirmed.then(|| if score.is_decided() { score } else { score - margin })
    }

    /// Whether every other step seems clearly worse than the hash move, so that all hangs on it.
    #[inline(always)]
    pub(super) fn is_singular(&mut self, node: &Node, entry: Entry, depth: i32) -> bool {
        let score = entry.score(node.ply());
        let is_candidate = depth >= SINGULAR_FROM_DEPTH
            && node.ply() < self.extension_limit
            && entry.is_lower_bound()
            && entry.depth() >= depth - SINGULAR_ENTRY_SHORTFALL
            && score.0.abs() < PRUNING_BELOW
            && node.position.step_count() > 1;
        let bar = score - self.tuning.singular_margin;
        entry
            .move_index()
            .is_some_and(|index| is_candidate && !self.another_reaches(node, index, bar, depth / 2))
    }

    /// Whether a shallow node's value is so far above beta that searching it would be futile.
    #[inline(always)]
    pub(super) fn is_futile(&self, node: &Node, value: Score, beta: Score, depth: i32) -> bool {
        depth <= FUTILITY_TO_DEPTH
            && value - self.tuning.futility_per_ply * depth >= beta
            && !is_threatened(node)
    }

    /// How much less deeply to search a step after `rank` others have failed. `shortfall` is how
    /// far the node's value lies below alpha.
    #[inline(always)]
    pub(super) fn reduction<const PV: bool>(
        &self,
        depth: i32,
        rank: usize,
        merit: i32,
        shortfall: i32,
    ) -> i32 {
        let (tuning, shortfall) = (&self.tuning, shortfall.clamp(-MOST_SHORTFALL, MOST_SHORTFALL));
        let parts = log(depth) * log(rank as i32 + 1) * tuning.reduction_percent / 100
            + if PV { 0 } else { tuning.reduction_if_inexact }
            + shortfall * tuning.reduction_by_shortfall / SHORTFALL_UNIT
            - merit * tuning.reduction_by_history / HISTORY_UNIT;
        (parts / 256).clamp(0, depth - 1)
    }
}

/// Whether the opponent could capture if it were their turn. The network's value is then less sure.
#[inline(always)]
fn is_threatened(node: &Node) -> bool {
    node.position.passed().must_capture()
}

/// Sixteen times the binary logarithm, straight between powers of two.
#[inline(always)]
fn log(number: i32) -> i32 {
    let whole = number.ilog2();
    16 * whole as i32 + ((number << 4) >> whole) - 16
}
