//! Principal variation search below the root. `PV` marks a node that needs an exact score.

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use kingmoot_rules::{Move, NO_PROGRESS_PLIES};

use super::ordering::{self, Steps};
use super::tuning::*;
use super::{Appraisal, MAX_PLY, Node, Tree};
use crate::table::{Bound, Entry, Finding};
use crate::{Score, Window};

/// The best of a node's moves so far.
struct Best {
    score: Score,
    /// Set once a move has beaten alpha.
    index: Option<usize>,
    window: Window,
}

impl Best {
    #[inline(always)]
    fn new(window: Window) -> Self {
        Self { score: -Score::INFINITE, index: None, window }
    }

    /// Takes a move's score, and says whether it cuts the node off.
    #[inline(always)]
    fn offer(&mut self, index: usize, score: Score) -> bool {
        self.score = self.score.max(score);
        if score > self.window.alpha {
            (self.window.alpha, self.index) = (score, Some(index));
        }
        score >= self.window.beta
    }

    #[inline(always)]
    fn finding(&self, depth: i32) -> Finding {
        let bound = match self.index {
            None => Bound::AtMost,
            Some(_) if self.score >= self.window.beta => Bound::AtLeast,
            Some(_) => Bound::Exact,
        };
        Finding { score: self.score, bound, depth, move_index: self.index }
    }
}

impl<S: Simd> Tree<'_, S> {
    /// The value of a move's position to the side that made the move.
    #[inline(always)]
    pub(super) fn descend<const PV: bool>(
        &mut self,
        child: &Node,
        window: Window,
        depth: i32,
    ) -> Score {
        if self.is_drawn(child) {
            Score::DRAW
        } else if depth <= 0 || child.ply() >= MAX_PLY {
            -self.quiesce(*child, -window)
        } else {
            -self.search::<PV>(child, -window, depth)
        }
    }

    /// Makes a move and searches it: the first in full, and a later one with a null window,
    /// reduced, then again as far as it takes to believe that it is better.
    #[inline(always)]
    pub(super) fn try_move<const PV: bool>(
        &mut self,
        (node, mv): (&Node, Move),
        window: Window,
        depth: i32,
        reduction: Option<i32>,
    ) -> Score {
        if !self.take_node() {
            return Score::DRAW;
        }
        let child = node.child(mv);
        if depth > 0 {
            self.table.prefetch(child.position.key());
        }
        if let Some(reduction) = reduction.filter(|&plies| PV || plies > 0) {
            let scout = Window::at_least(window.alpha + 1);
            let mut score = self.descend::<false>(&child, scout, depth - reduction);
            if PV && score > window.alpha && reduction > 0 {
                score = self.descend::<false>(&child, scout, depth);
            }
            if score <= window.alpha || (PV && score >= window.beta) {
                return score;
            }
        }
        self.descend::<PV>(&child, window, depth)
    }

    #[inline(never)]
    fn search<const PV: bool>(&mut self, node: &Node, window: Window, depth: i32) -> Score {
        self.simd.vectorize(
            #[inline(always)]
            || {
                // No line from here can beat a win already found nearer the root.
                if Score::win_in(node.ply() + 1) <= window.alpha {
                    return window.alpha;
                }
                if Score::loss_in(node.ply()) >= window.beta {
                    return window.beta;
                }
                self.path[node.ply()] = node.position.key();
                if node.position.must_capture() {
                    self.search_captures::<PV>(node, window, depth)
                } else {
                    self.search_steps::<PV>(node, window, depth)
                }
            },
        )
    }

    #[inline(always)]
    fn search_captures<const PV: bool>(
        &mut self,
        node: &Node,
        window: Window,
        depth: i32,
    ) -> Score {
        let moves = ordering::captures(&node.position);
        if let [only] = moves[..] {
            // A forced capture costs no depth, and is not worth a hash entry.
            return self.try_move::<PV>((node, only), window, depth, None);
        }
        let key = self.path[node.ply()];
        let entry = self.table.probe(key);
        if !PV && let Some(score) = hash_cutoff(entry, node, window, depth) {
            return score;
        }
        let first = entry.and_then(Entry::move_index).filter(|&index| index < moves.len());
        let first = first
            .or_else(|| (0..moves.len()).max_by_key(|&index| moves[index].captures()))
            .unwrap_or(0);
        let mut best = Best::new(window);
        for rank in 0..moves.len() {
            let index = if rank == 0 { first } else { rank - usize::from(rank <= first) };
            let scout = (rank > 0).then_some(0);
            let score = self.try_move::<PV>((node, moves[index]), best.window, depth - 1, scout);
            if self.stopped {
                return Score::DRAW;
            }
            if best.offer(index, score) {
                break;
            }
        }
        self.table.store(key, node.ply(), best.finding(depth));
        best.score
    }

    #[inline(always)]
    fn search_steps<const PV: bool>(
        &mut self,
        parent: &Node,
        window: Window,
        mut depth: i32,
    ) -> Score {
        if parent.position.steppers().is_empty() {
            return Score::loss_in(parent.ply());
        }
        // Evaluating first gives the prefetched bucket time to arrive.
        let mut node = *parent;
        let Appraisal { score: value, is_final } = self.appraise(&mut node, window);
        if is_final {
            return value;
        }
        let may_prune =
            !PV && window.beta.0.abs() < PRUNING_BELOW && !node.position.passed().must_capture();
        if may_prune
            && depth <= FUTILITY_TO_DEPTH
            && value - FUTILITY_MARGIN_PER_PLY * depth >= window.beta
        {
            return value;
        }

        let key = self.path[node.ply()];
        let entry = self.table.probe(key);
        if !PV && let Some(score) = hash_cutoff(entry, &node, window, depth) {
            return score;
        }
        if may_prune
            && value >= window.beta
            && let Some(score) = self.probcut(parent, window.beta, depth)
        {
            return score;
        }
        let hash_move = entry.and_then(Entry::move_index);
        if hash_move.is_none() && depth >= UNKNOWN_NODE_FROM_DEPTH {
            depth -= 1;
        }

        let best = self.try_steps::<PV>(&node, window, depth, hash_move);
        if !self.stopped {
            self.table.store(key, node.ply(), best.finding(depth));
        }
        best.score
    }

    #[inline(always)]
    fn probcut(&mut self, node: &Node, beta: Score, depth: i32) -> Option<Score> {
        if depth < PROBCUT_FROM_DEPTH {
            return None;
        }
        let margin = PROBCUT_MARGIN + PROBCUT_MARGIN_PER_PLY * depth;
        let shallow = depth * PROBCUT_DEPTH_PERCENT / 100;
        let score = self.search::<false>(node, Window::at_least(beta + margin), shallow);
        (score >= beta + margin).then(|| if score.is_decided() { score } else { score - margin })
    }

    #[inline(always)]
    fn try_steps<const PV: bool>(
        &mut self,
        node: &Node,
        window: Window,
        depth: i32,
        hash_move: Option<usize>,
    ) -> Best {
        let mut steps = Steps::new();
        steps.generate(&node.position, hash_move);
        let child_depth = if steps.len() == 1 { depth } else { depth - 1 };
        let mut failed = ArrayVec::<Move, 16>::new();
        let mut best = Best::new(window);
        while let Some((mv, index, merit)) = steps.next(self.history, node) {
            let reduction =
                (!failed.is_empty()).then(|| reduction::<PV>(depth, failed.len(), merit));
            let score = self.try_move::<PV>((node, mv), best.window, child_depth, reduction);
            if self.stopped {
                break;
            }
            if best.offer(index, score) {
                let side = node.position.turn();
                self.history.record(side, node.last_move, mv, depth, true);
                for &other in &failed {
                    self.history.record(side, node.last_move, other, depth, false);
                }
                break;
            }
            // Moves past the list's end are too late to be worth blaming.
            let _ = failed.try_push(mv);
        }
        best
    }
}

/// The stored score, if it settles a null-window node.
#[inline(always)]
fn hash_cutoff(entry: Option<Entry>, node: &Node, window: Window, depth: i32) -> Option<Score> {
    // Near the no-progress draw a score depends on the counter, which the key leaves out.
    let counter_matters = i32::from(node.counter) + depth >= NO_PROGRESS_PLIES as i32;
    let entry = entry.filter(|entry| entry.depth() >= depth && !counter_matters)?;
    let score = entry.score(node.ply());
    let settles =
        if score >= window.beta { entry.is_lower_bound() } else { entry.is_upper_bound() };
    settles.then_some(score)
}

/// How much less deeply to search a move after `rank` others have failed.
#[inline(always)]
fn reduction<const PV: bool>(depth: i32, rank: usize, merit: i32) -> i32 {
    /// Sixteen times the binary logarithm, straight between powers of two.
    #[inline(always)]
    fn log(number: i32) -> i32 {
        let whole = number.ilog2();
        16 * whole as i32 + ((number << 4) >> whole) - 16
    }
    if depth < REDUCTION_FROM_DEPTH {
        return 0;
    }
    let plies = (log(depth) * log(rank as i32 + 1) * REDUCTION_PERCENT / 100 + 128) / 256;
    (plies - merit / HISTORY_PER_PLY - i32::from(PV)).clamp(0, depth - 2)
}
