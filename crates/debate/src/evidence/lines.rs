//! Following a move's line, past the search's horizon, until its point shows.

use kingmoot_features::replay::{Measure, Replay, end_of, played_on};
use kingmoot_features::shift::Shift;
use kingmoot_rules::{Game, Move};
use kingmoot_search::{Budget, Score, Searcher, resolve_captures};

use super::{Finding, Findings, Searchers};

const MOST_PLIES: usize = 44;
/// The tables' own line costs no search, and its first progress can be far off.
const MOST_TABLE_PLIES: usize = 80;
/// The last plies of a search's line were chosen with little sight, and are searched again.
const DOUBTFUL_PLIES: u32 = 6;
/// A point has shown once it has lasted this many plies.
const TAIL: usize = 8;
/// What one search along a line may take of the rest of that line's share.
const STEP_PERCENT: u32 = 7;
const LEAST_STEP_NODES: u64 = 500;

/// A move and the play that a search to some depth expects, up to a point with no jump pending.
pub fn remembered(searcher: &mut Searcher, game: &Game, mv: Move, depth: u32) -> Vec<Move> {
    let line = searcher.expected_line(game, mv, (depth as usize + 2).min(MOST_PLIES));
    with_captures(game, line)
}

/// The line, with the jumps that are pending at its end, unless the rules end the game first.
fn with_captures(game: &Game, mut line: Vec<Move>) -> Vec<Move> {
    let mut end = end_of(game.position(), &line);
    // A thicket of captures is resolved only in part at each try.
    while end.must_capture() && played_on(game, &line).outcome().is_none() {
        for mv in resolve_captures(&end).line {
            end = end.after(mv);
            line.push(mv);
        }
    }
    line
}

/// Follows the leader's line, and then that of each worse rival until it falls behind.
pub fn follow_all(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    let (game, start) = (findings.brief.game, findings.brief.game.position());
    let step_nodes = (findings.search_nodes / 8).max(LEAST_STEP_NODES);
    let mut worse: Vec<(Option<Score>, Move)> = (findings.rivals.iter())
        .filter(|rival| findings.is_worse(rival))
        .map(|rival| (rival.score(), rival.mv))
        .collect();
    // The worst show their point soonest, and leave their share to the subtler ones.
    worse.sort_unstable();

    let lead = findings.lead();
    for best in findings.all_mut().filter(|finding| finding.score() >= Some(lead)) {
        if let Some(evaluation) = &mut best.evaluation
            && best.ending.is_some_and(|ending| ending.plies.is_some())
        {
            let line = searchers.searcher.expected_line(game, best.mv, MOST_TABLE_PLIES);
            evaluation.line = with_captures(game, line);
        }
    }
    budget.share(if worse.len() > 1 { 30 } else { 50 }, u64::MAX, |budget| {
        follow(&mut findings.leader, game, step_nodes, |_| false, &mut searchers.searcher, budget);
    });

    let Some(better) = Replay::new(start, findings.leader.line()) else { return };
    // A king that gets in is often only the beginning, so the line goes on until a piece is lost.
    let has_shown = |line: &Replay| {
        let fall = |measure| Shift::fall_behind(line, &better, measure, TAIL);
        fall(Measure::Pieces).is_some_and(|fall| fall.ply <= TAIL)
            || fall(Measure::Pieces).and(fall(Measure::Kings)).is_some()
    };
    for (place, &(_, mv)) in worse.iter().enumerate() {
        let percent = (150 / (worse.len() - place) as u32).clamp(1, 100);
        if let Some(rival) = findings.rivals.iter_mut().find(|rival| rival.mv == mv) {
            budget.share(percent, u64::MAX, |budget| {
                follow(rival, game, step_nodes, has_shown, &mut searchers.searcher, budget);
            });
        }
    }
}

fn follow(
    finding: &mut Finding,
    root: &Game,
    step_nodes: u64,
    has_shown: impl Fn(&Replay) -> bool,
    searcher: &mut Searcher,
    budget: &mut Budget,
) {
    let Some(evaluation) = &mut finding.evaluation else { return };
    let (start, first, mut game) = (root.position(), root.moves().len(), root.clone());
    let (mut expected, mut depth) = (std::mem::take(&mut evaluation.line), evaluation.depth);
    loop {
        let is_known =
            searcher.tables().probe(&game.position()).is_some_and(|ending| ending.plies.is_some());
        let sure = if is_known {
            usize::MAX
        } else {
            depth.saturating_sub(DOUBTFUL_PLIES).max(1) as usize
        };
        let doubtful = expected.split_off(sure.min(expected.len()));
        expected.iter().for_each(|&mv| game.push(mv));

        let line = &game.moves()[first..];
        let is_done = line.len() >= MOST_PLIES
            || game.outcome().is_some()
            || game.positions()[first..game.moves().len()].contains(&game.position())
            || Replay::new(start, line).is_some_and(|line| has_shown(&line));
        let search = |budget: &mut Budget| searcher.search(&game, evaluation.depth, budget);
        let next = (!is_done).then(|| budget.share(STEP_PERCENT, step_nodes, search)).flatten();
        let Some(next) = next.filter(|next| next.depth > 1) else {
            let rest = if is_done { &[][..] } else { &doubtful };
            evaluation.line = with_captures(root, [line, rest].concat());
            return;
        };
        (expected, depth) =
            (searcher.expected_line(&game, next.best, next.depth as usize), next.depth);
    }
}
