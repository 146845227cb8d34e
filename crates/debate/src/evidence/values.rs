//! The search's values: of the leader, and of its rivals beside it.

use kingmoot_features::replay::end_of;
use kingmoot_rules::{Game, Move};
use kingmoot_search::{Budget, Contempt, Score, Searcher, Window};

use super::{Finding, Findings, Purpose, Reach, Searchers, lines};
use crate::probe::{Bound, Evaluation};

/// Up to this depth a test costs next to nothing.
const SHALLOW_DEPTH: u32 = 6;
/// A rival this far behind is valued to only two thirds of the leader's depth.
const HOPELESS: i32 = Score::MAN * 4 / 5;

pub fn leader(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    let game = findings.brief.game;
    let candidates = match findings.brief.purpose {
        Purpose::Compare { better, .. } => vec![better],
        _ => game.position().legal_moves(),
    };
    let most_depth = if let Reach::Depth(depth) = findings.brief.reach { depth } else { u32::MAX };
    let line = searchers.searcher.search_among(game, &candidates, most_depth, budget);
    findings.search_nodes = budget.spent();
    if let Some(line) = line {
        findings.make_leader(line.best);
        if line.depth > 0 {
            record(
                &mut findings.leader,
                game,
                (line.score, Bound::Exact, line.depth),
                &mut searchers.searcher,
            );
        }
    }
}

/// Records whether a rival reaches a score, or gives `None` if the budget ran out.
pub fn test(
    rival: &mut Finding,
    game: &Game,
    (needed, depth): (Score, u32),
    searchers: &mut Searchers,
    budget: &mut Budget,
) -> Option<bool> {
    let window = Window::at_least(needed);
    let score = searchers.searcher.value(game, rival.mv, window, depth, budget)?;
    record(rival, game, (score, bound(score, window), depth), &mut searchers.searcher);
    Some(score >= needed)
}

/// Deepens every rival in step, so that all have a value whenever the limit ends. One within the
/// margin gets only a bound.
pub fn rivals(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    let (game, lead, full) = (findings.brief.game, findings.lead(), findings.depth());
    let window = Window { beta: findings.threshold(), ..Window::FULL };
    for depth in 1..=full {
        for rival in &mut findings.rivals {
            let is_hopeless = rival.score().is_some_and(|score| score < lead - HOPELESS);
            if is_hopeless && depth > SHALLOW_DEPTH.max(2 * full / 3) {
                continue;
            }
            let Some(score) = searchers.searcher.value(game, rival.mv, window, depth, budget)
            else {
                return;
            };
            let value = (score.min(window.beta), bound(score, window), depth);
            record(rival, game, value, &mut searchers.searcher);
        }
    }
}

/// Values the rivals within the margin as deeply as the leader. One that is better takes its place.
pub fn contenders(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    let (game, threshold, depth) = (findings.brief.game, findings.threshold(), findings.depth());
    let window = Window { alpha: threshold - 1, ..Window::FULL };
    let mut best = (findings.lead(), findings.leader.mv);
    for rival in findings.rivals.iter_mut().filter(|rival| rival.score() >= Some(threshold)) {
        let Some(score) = searchers.searcher.value(game, rival.mv, window, depth, budget) else {
            break;
        };
        record(rival, game, (score, bound(score, window), depth), &mut searchers.searcher);
        if score > best.0 {
            best = (score, rival.mv);
        }
    }
    findings.make_leader(best.1);
}

/// Values the move that is blamed as deeply as the leader.
pub fn played_move(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    if let Purpose::Compare { played, .. } = findings.brief.purpose {
        rival(findings, played, 2, searchers, budget);
    }
}

/// Values the book's choice as deeply as the leader, so that the search can object to it.
pub fn book_choice(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    if let Some(choice) = findings.brief.book.and_then(|reading| reading.choice) {
        rival(findings, choice, 0, searchers, budget);
    }
}

/// Values one rival to the leader's depth and some plies more.
fn rival(
    findings: &mut Findings,
    mv: Move,
    plies: u32,
    searchers: &mut Searchers,
    budget: &mut Budget,
) {
    let (game, depth) = (findings.brief.game, findings.depth());
    if let Some(rival) = findings.rivals.iter_mut().find(|rival| rival.mv == mv)
        && let Some(line) = searchers.searcher.search_among(game, &[mv], depth + plies, budget)
        && line.depth > 0
    {
        record(rival, game, (line.score, Bound::Exact, line.depth), &mut searchers.searcher);
    }
}

/// Takes the leader's bonus off every estimate, so that the scores say how the game stands.
pub fn remove_contempt(findings: &mut Findings, contempt: Contempt) {
    let end = end_of(findings.brief.game.position(), findings.leader.line());
    let bonus = contempt.part_of(findings.lead(), &end);
    for evaluation in findings.all_mut().filter_map(|finding| finding.evaluation.as_mut()) {
        if !evaluation.score.is_decided() {
            evaluation.score = evaluation.score - bonus;
        }
    }
}

fn bound(score: Score, window: Window) -> Bound {
    if score <= window.alpha {
        Bound::AtMost
    } else if score >= window.beta {
        Bound::AtLeast
    } else {
        Bound::Exact
    }
}

fn record(
    finding: &mut Finding,
    game: &Game,
    (score, bound, depth): (Score, Bound, u32),
    searcher: &mut Searcher,
) {
    let line = lines::remembered(searcher, game, finding.mv, depth);
    finding.evaluation = Some(Evaluation { score, score_text: String::new(), bound, depth, line });
}
