//! How much of its time a move deserves.
//!
//! What more search gains differs fiftyfold between positions. It gains most with many pieces, with
//! a score between a draw and a win, and when the best move has changed lately.

use kingmoot_rules::Move;

use super::Line;
use crate::Score;

/// A move with a third of the greatest need takes all its time.
const SHARE_AT_GREATEST_NEED: f32 = 3.0;
/// Each is a number, then the need that goes with it. Between them the need is on a straight line.
const BY_PIECES: [(f32, f32); 2] = [(6.0, 0.2), (16.0, 1.0)];
const BY_MEN_AHEAD: [(f32, f32); 4] = [(0.0, 0.3), (0.1, 1.0), (0.4, 1.0), (1.0, 0.3)];
/// By the share of the nodes so far that had been spent when the best move last changed.
const BY_LAST_CHANGE: [(f32, f32); 2] = [(0.0, 0.45), (0.3, 1.0)];
/// A lead this large that has made no progress for these plies needs a plan, and so all its time.
const STALLED_LEAD: i32 = Score::MAN / 2;
const STALLED_PLIES: u8 = 8;

/// Follows the iterations of one search.
pub struct Pace {
    pieces: u32,
    /// The plies without progress.
    counter: u8,
    best: Option<Move>,
    nodes_at_change: u64,
}

impl Pace {
    pub fn new(pieces: u32, counter: u8) -> Self {
        Self { pieces, counter, best: None, nodes_at_change: 0 }
    }

    /// Takes an iteration's result, and gives the share of the time within which another may begin.
    pub fn share(&mut self, line: &Line, nodes: u64) -> f32 {
        if self.best.replace(line.best).is_some_and(|best| best != line.best) {
            self.nodes_at_change = nodes;
        }
        if line.score.0 >= STALLED_LEAD && self.counter >= STALLED_PLIES {
            return 1.0;
        }
        let need = along(&BY_PIECES, self.pieces as f32)
            * along(&BY_MEN_AHEAD, line.score.0.abs() as f32 / Score::MAN as f32)
            * along(&BY_LAST_CHANGE, self.nodes_at_change as f32 / nodes.max(1) as f32);
        (SHARE_AT_GREATEST_NEED * need).min(1.0)
    }
}

/// The height of a line through some points, which is level beyond its ends.
fn along(points: &[(f32, f32)], x: f32) -> f32 {
    points.array_windows().fold(points[0].1, |height, &[(left, low), (right, high)]| {
        height + (high - low) * ((x - left) / (right - left)).clamp(0.0, 1.0)
    })
}

#[cfg(test)]
mod tests {
    use kingmoot_rules::Position;

    use super::*;

    /// The percentage of the time after two iterations, of which the second may change the move.
    fn percent(pieces: u32, counter: u8, score: i32, changes: bool) -> f32 {
        let (moves, mut pace) = (Position::START.legal_moves(), Pace::new(pieces, counter));
        let line = |best| Line { best, score: Score(score), depth: 9 };
        pace.share(&line(moves[0]), 1000);
        (100.0 * pace.share(&line(moves[usize::from(changes)]), 2000)).round()
    }

    #[test]
    fn time_goes_where_the_game_is_undecided() {
        assert_eq!([60, -60].map(|score| percent(20, 0, score, false)), [100.0; 2]);
        assert_eq!([false, true].map(|changes| percent(20, 0, 0, changes)), [41.0, 90.0]);
        assert_eq!([0, 900, -900].map(|score| percent(6, 0, score, false)), [8.0; 3]);
    }

    #[test]
    fn a_stalled_lead_gets_all_the_time() {
        assert_eq!([900, -900].map(|score| percent(6, 8, score, false)), [100.0, 8.0]);
    }
}
