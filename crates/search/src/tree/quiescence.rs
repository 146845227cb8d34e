//! Past the horizon: captures are played out before a position is valued.

use fearless_simd::Simd;

use super::{Node, Tree, ordering};
use crate::{Score, Window};

impl<S: Simd> Tree<'_, S> {
    /// Captures are compulsory, so there is no standing pat while one is on the board.
    #[inline(always)]
    pub(super) fn quiesce(&mut self, node: &Node, window: Window) -> Score {
        if node.position.must_capture() {
            self.play_out_captures(node, window)
        } else if node.position.steppers().is_empty() {
            Score::loss_in(node.ply())
        } else {
            self.appraise(node, window).score
        }
    }

    #[inline(never)]
    fn play_out_captures(&mut self, node: &Node, mut window: Window) -> Score {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut best = -Score::INFINITE;
                for &mv in &ordering::captures(&node.position) {
                    if !self.take_node() {
                        break;
                    }
                    best = best.max(-self.quiesce(&node.child(mv), -window));
                    window.alpha = window.alpha.max(best);
                    if best >= window.beta {
                        break;
                    }
                }
                best
            },
        )
    }
}
