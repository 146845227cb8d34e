//! The search's values for a position's moves.

use kingmoot_openings::book::Entry;
use kingmoot_rules::{Game, Move, Position};
use kingmoot_search::{Budget, Line, MAX_DEPTH, Score, Searcher, Window};

/// The more one side leads, the likelier is a wrong choice. So the search goes on for the limit once
/// for each this much of the lead, and at most for the next.
const LEAD_PER_EFFORT: i32 = 2 * Score::HUNDREDTH;
const MOST_EFFORT: u64 = 16;
/// A choice is settled once it has stood while the search grew this many times longer.
const SETTLED_AFTER: u64 = 4;

/// The rivals share this percentage of what the leader's search took.
const RIVALS_PERCENT: u64 = 40;
/// A rival is searched a ply less deep than the leader for each this much that it is behind.
const GAP_PER_PLY: i32 = 6 * Score::HUNDREDTH;
/// But always this deep, which costs next to nothing.
const LEAST_DEPTH: u32 = 5;

/// A value for each of some moves, in hundredths of a man. It depends on nothing but the arguments.
pub fn values(searcher: &mut Searcher, position: Position, moves: &[Move], nodes: u64) -> Vec<i16> {
    searcher.clear();
    let game = Game::from_position(position);
    let (leader, spent) = leader(searcher, &game, moves, nodes);

    let mut budget = Budget::nodes(spent.saturating_mul(RIVALS_PERCENT) / 100);
    let mut lines: Vec<Line> =
        moves.iter().map(|&best| Line { best, depth: 0, ..leader }).collect();
    let window = Window { beta: leader.score, ..Window::FULL };
    for depth in 1..=leader.depth.max(LEAST_DEPTH) {
        for rival in lines.iter_mut().filter(|rival| rival.best != leader.best) {
            let shortfall = (leader.score.0 - rival.score.0) / GAP_PER_PLY;
            let budget = match depth {
                ..=LEAST_DEPTH => &mut Budget::nodes(u64::MAX),
                _ if depth + shortfall as u32 > leader.depth => continue,
                _ => &mut budget,
            };
            if let Some(score) = searcher.value(&game, rival.best, window, depth, budget) {
                (rival.score, rival.depth) = (score.min(leader.score), depth);
            }
        }
    }
    // A rival that was searched less deeply must not pass for the leader's equal.
    let score = |line: Line| match line.best == leader.best {
        true => leader.score,
        false => {
            let doubt = 1 + leader.depth.saturating_sub(line.depth + 1) as i32;
            line.score.min(leader.score - doubt * Score::HUNDREDTH)
        }
    };
    lines.into_iter().map(score).map(hundredths).collect()
}

/// The best move and the nodes spent on it. Errors gather where the choice keeps changing, so the
/// search is doubled until it settles.
fn leader(searcher: &mut Searcher, game: &Game, moves: &[Move], nodes: u64) -> (Line, u64) {
    let mut search = |nodes: u64| {
        let line = searcher.search_among(game, moves, MAX_DEPTH, &mut Budget::nodes(nodes));
        line.expect("there is a move to value")
    };
    let mut spent = (nodes / SETTLED_AFTER).max(1);
    let (mut line, mut chosen_at) = (search(spent), spent);
    loop {
        let effort = (line.score.0.abs() / LEAD_PER_EFFORT).max(1) as u64;
        let wanted = nodes.saturating_mul(effort).max(chosen_at.saturating_mul(SETTLED_AFTER));
        let more = wanted.min(nodes.saturating_mul(MOST_EFFORT)).saturating_sub(spent).min(spent);
        if more < spent / 4 || more == 0 || line.score.is_decided() {
            return (line, spent);
        }
        let deeper = search(more);
        spent += more;
        if deeper.best != line.best {
            chosen_at = spent;
        }
        line = deeper;
    }
}

fn hundredths(score: Score) -> i16 {
    let most = i32::from(Entry::MOST_VALUE);
    ((score.0 + score.0.signum() * (Score::HUNDREDTH / 2)) / Score::HUNDREDTH).clamp(-most, most)
        as i16
}
