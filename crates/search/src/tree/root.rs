//! Iterative deepening, and the questions that can be asked of a root move.

use fearless_simd::Simd;
use kingmoot_rules::{Move, Position};

use super::pace::Pace;
use super::tuning::{ASPIRATION_FROM_DEPTH, ROOT_REDUCTION_FROM_DEPTH};
use super::{MAX_DEPTH, Team, Tree};
use crate::{Score, Window};

/// A search's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// The best move found.
    pub best: Move,
    /// Its value.
    pub score: Score,
    /// The depth at which it was valued, or 0 if the budget allowed no search.
    pub depth: u32,
}

impl<S: Simd> Tree<'_, S> {
    /// Deepens until the budget or `most_depth` ends it, or the result cannot improve.
    /// `moves` must not be empty.
    pub fn deepen(&mut self, mut moves: Vec<Move>, most_depth: u32, team: &Team) -> Line {
        self.limits.sort(&mut moves);
        // If the tables show the way, that counts as a ply of search, even when there is no time.
        let score = self.limits.hold(moves[0], Score::DRAW);
        let mut line = Line { best: moves[0], score, depth: u32::from(score > Score::DRAW) };
        let mut pace = Pace::new(self.root.position.occupied().count(), self.root.counter);
        let (mut depth, most_depth) = (0, most_depth.min(MAX_DEPTH));
        while depth < most_depth {
            depth = team.next_depth(depth).min(most_depth);
            self.aspire(&mut moves, depth, &mut line);
            // Reductions can hide a faster win, so look well past the end before stopping.
            let settled = line
                .score
                .plies_to_end()
                .is_some_and(|plies| depth >= plies + plies / 2 || self.appraiser.know_the_way());
            let share = pace.share(&line, self.budget.spent());
            if self.stopped || settled || !self.budget.may_begin_iteration(share) {
                break;
            }
        }
        line
    }

    /// One move's value, or `None` if the budget ran out.
    pub fn value(&mut self, mv: Move, window: Window, depth: u32) -> Option<Score> {
        let depth = depth.min(MAX_DEPTH);
        let score = if window.beta == window.alpha + 1 {
            self.try_root_move::<false>(mv, window, depth, None)
        } else {
            self.try_root_move::<true>(mv, window, depth, None)
        };
        (!self.stopped).then_some(score)
    }

    #[inline(never)]
    fn try_root_move<const PV: bool>(
        &mut self,
        mv: Move,
        window: Window,
        depth: u32,
        reduction: Option<i32>,
    ) -> Score {
        let root = self.root;
        self.extension_limit = 2 * depth as usize;
        let score = self.simd.vectorize(
            #[inline(always)]
            || self.try_move::<PV>((&root, mv), window, depth as i32 - 1, reduction),
        );
        self.limits.hold(mv, score)
    }

    /// One iteration, in a window around the last score that widens until the value is inside.
    fn aspire(&mut self, moves: &mut [Move], depth: u32, line: &mut Line) {
        let mut width = self.tuning.aspiration_width + line.score.0.abs() / 16;
        let mut window = Window { alpha: line.score - width, beta: line.score + width };
        if (line.depth as i32) < ASPIRATION_FROM_DEPTH - 1 || line.score.is_decided() {
            window = Window::FULL;
        }
        loop {
            let score = self.try_root_moves(moves, window, depth, line);
            width *= 2;
            if self.stopped {
                return;
            } else if score <= window.alpha {
                window.alpha = (score - width).max(-Score::INFINITE);
            } else if score >= window.beta {
                window.beta = (score + width).min(Score::INFINITE);
            } else {
                return;
            }
        }
    }

    /// A move that beats alpha goes to the front and into `line` at once, so that an unfinished
    /// iteration is not wasted.
    fn try_root_moves(
        &mut self,
        moves: &mut [Move],
        mut window: Window,
        depth: u32,
        line: &mut Line,
    ) -> Score {
        let mut best = -Score::INFINITE;
        for rank in 0..moves.len() {
            let scout = (rank > 0).then_some(i32::from(depth >= ROOT_REDUCTION_FROM_DEPTH));
            let score = self.try_root_move::<true>(moves[rank], window, depth, scout);
            if self.stopped {
                break;
            }
            best = best.max(score);
            if score > window.alpha {
                *line = Line { best: moves[rank], score, depth };
                moves[..=rank].rotate_right(1);
                window.alpha = score;
            }
            if score >= window.beta {
                break;
            }
        }
        best
    }
}

/// The move at an index of the generator's order, which is how the hash table keeps it.
pub(crate) fn move_at(position: &Position, index: usize) -> Option<Move> {
    let (mut found, mut count) = (None, 0);
    position.for_each_move(|mv| {
        found = found.or((count == index).then_some(mv));
        count += 1;
    });
    found
}
