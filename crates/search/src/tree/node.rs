//! Principal variation search below the root. `PV` marks a node that needs an exact score.

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use kingmoot_rules::{Move, NO_PROGRESS_PLIES};

use super::ordering::{self, Steps};
use super::tuning::{PRUNING_BELOW, PRUNING_FROM_PIECES};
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
            -self.quiesce(child, -window)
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
    pub(super) fn search<const PV: bool>(
        &mut self,
        node: &Node,
        window: Window,
        depth: i32,
    ) -> Score {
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
        if let Some(score) = hash_cutoff::<PV>(entry, node, window, depth) {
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
    fn search_steps<const PV: bool>(&mut self, node: &Node, window: Window, depth: i32) -> Score {
        if node.position.steppers().is_empty() {
            return Score::loss_in(node.ply());
        }
        // Evaluating first gives the prefetched bucket time to arrive.
        let Appraisal { score: value, is_final } = self.appraise(node, window);
        let may_prune = !PV
            && window.beta.0.abs() < PRUNING_BELOW
            && node.position.occupied().count() >= PRUNING_FROM_PIECES;
        if is_final || (may_prune && self.is_futile(node, value, window.beta, depth)) {
            return value;
        }
        let key = self.path[node.ply()];
        let entry = self.table.probe(key);
        if let Some(score) = hash_cutoff::<PV>(entry, node, window, depth) {
            return score;
        }
        if may_prune && let Some(score) = self.probcut(node, value, window.beta, depth) {
            return score;
        }

        let is_singular = entry.is_some_and(|entry| self.is_singular(node, entry, depth));
        let mut steps = Steps::new();
        steps.generate(&node.position, entry.and_then(Entry::move_index));
        let first_depth = if is_singular || steps.len() == 1 { depth } else { depth - 1 };
        let best = self.try_steps::<PV>((node, value), &mut steps, window, [first_depth, depth]);
        if !self.stopped {
            self.table.store(key, node.ply(), best.finding(depth));
        }
        best.score
    }

    /// Whether any step but the one at `index` is worth at least `bar`.
    #[inline(never)]
    pub(super) fn another_reaches(
        &mut self,
        node: &Node,
        index: usize,
        bar: Score,
        depth: i32,
    ) -> bool {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut steps = Steps::new();
                steps.generate(&node.position, Some(index));
                steps.next(self.history, node);
                let window = Window::at_least(bar);
                self.try_steps::<false>((node, bar), &mut steps, window, [depth - 1, depth]).score
                    >= bar
            },
        )
    }

    /// Searches a node's steps: the first to `first_depth`, and the rest to less than `depth`.
    #[inline(always)]
    fn try_steps<const PV: bool>(
        &mut self,
        (node, value): (&Node, Score),
        steps: &mut Steps,
        window: Window,
        [first_depth, depth]: [i32; 2],
    ) -> Best {
        let mut failed = ArrayVec::<Move, 16>::new();
        let mut best = Best::new(window);
        while let Some((mv, index, merit)) = steps.next(self.history, node) {
            let (child_depth, reduction) = match failed.len() {
                0 => (first_depth, None),
                rank => {
                    let shortfall = window.alpha.0 - value.0;
                    (depth - 1, Some(self.reduction::<PV>(depth, rank, merit, shortfall)))
                }
            };
            let score = self.try_move::<PV>((node, mv), best.window, child_depth, reduction);
            if self.stopped {
                break;
            }
            if best.offer(index, score) {
                let size = (depth * self.tuning.history_step).min(self.tuning.history_step_cap);
                self.history.record(node, mv, size);
                for &other in &failed {
                    self.history.record(node, other, -size);
                }
                break;
            }
            // Moves past the list's end are too late to be worth blaming.
            let _ = failed.try_push(mv);
        }
        best
    }
}

/// The stored score, if it settles the node. A `PV` node takes only one that was given from outside.
#[inline(always)]
fn hash_cutoff<const PV: bool>(
    entry: Option<Entry>,
    node: &Node,
    window: Window,
    depth: i32,
) -> Option<Score> {
    // Near the no-progress draw a score depends on the counter, which the key leaves out.
    let counter_matters = i32::from(node.counter) + depth >= NO_PROGRESS_PLIES as i32;
    let depth = if PV { Entry::SETTLED } else { depth };
    let entry = entry.filter(|entry| entry.depth() >= depth && !counter_matters)?;
    let score = entry.score(node.ply());
    let settles =
        if score >= window.beta { entry.is_lower_bound() } else { entry.is_upper_bound() };
    settles.then_some(score)
}
