//! How threads share a search. They search the same tree, and help each other through the hash table.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Line;

/// An iteration further than this beyond the deepest finished would seldom end in time.
const MOST_AHEAD: u32 = 2;

/// What the threads of one search know of each other's iterations.
#[derive(Default)]
pub struct Team {
    begun: AtomicU32,
    finished: AtomicU32,
}

impl Team {
    /// The depth for a thread to search once it has finished `last`.
    ///
    /// Two threads at one depth meet the same nodes at the same moment, and little is saved. So
    /// each takes a depth that no other has begun, if there is one within reach.
    pub fn next_depth(&self, last: u32) -> u32 {
        let reach = self.finished.fetch_max(last, Relaxed).max(last) + MOST_AHEAD;
        let depth = reach.min(self.begun.load(Relaxed).max(last) + 1);
        self.begun.fetch_max(depth, Relaxed);
        depth
    }

    /// The better founded of two threads' choices. A deeper search may miss an end that another saw.
    pub fn prefer(one: Line, other: Line) -> Line {
        let rank = |line: &Line| (line.score.is_decided(), line.depth, line.score);
        let both_see_the_end = one.score.is_decided() && other.score.is_decided();
        let is_better = match both_see_the_end {
            true => other.depth > one.depth && other.score >= one.score,
            false => rank(&other) > rank(&one),
        };
        if is_better { other } else { one }
    }
}

#[cfg(test)]
mod tests {
    use kingmoot_rules::Position;

    use super::*;
    use crate::Score;

    #[test]
    fn threads_take_turns_at_the_depths_within_reach() {
        let depths = |lasts: [u32; 5]| {
            let team = Team::default();
            lasts.map(|last| team.next_depth(last))
        };
        assert_eq!(depths([0, 1, 2, 3, 4]), [1, 2, 3, 4, 5], "one thread");
        assert_eq!(depths([0, 0, 2, 1, 3]), [1, 2, 3, 4, 5], "two");
        assert_eq!(depths([0, 0, 0, 0, 1]), [1, 2, 2, 2, 3], "four");
    }

    #[test]
    fn the_deeper_choice_stands_unless_the_other_saw_the_end() {
        let line = |depth, score| Line { best: Position::START.legal_moves()[0], score, depth };
        for (better, worse) in [
            (line(9, Score(-5)), line(8, Score(40))),
            (line(9, Score(6)), line(9, Score(5))),
            (line(8, Score::win_in(7)), line(9, Score(400))),
            (line(9, Score::win_in(5)), line(8, Score::win_in(7))),
        ] {
            assert_eq!([Team::prefer(better, worse), Team::prefer(worse, better)], [better; 2]);
        }
    }
}
