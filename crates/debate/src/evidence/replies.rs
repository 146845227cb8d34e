//! The moves that look natural, and which of the opponent's go wrong.

use kingmoot_features::replay::{Measure, Replay, played_on};
use kingmoot_features::shift::Shift;
use kingmoot_rules::{Game, Move};
use kingmoot_search::human::{DEEPEST, GLANCE, Prediction};
use kingmoot_search::{Budget, Score, Searcher, Window};

use super::{Finding, Findings, NarrowPath, Purpose, Searchers, lines};

/// A trap costs the opponent this much, in a line this short.
const TRAP_COST: i32 = Score::MAN / 2;
const TRAP_SETTERS: i32 = Score::MAN / 8;
const TRAP_DEPTH: u32 = 7;
const TRAP_PLIES: usize = 12;

/// For a narrow path, a reply must be natural to a master, and look this close to the best.
const PLAUSIBLE: i32 = Score::MAN / 30;
/// It goes wrong if the deep search then finds the mover this much better off.
const LOSING: i32 = Score::MAN * 3 / 20;
/// It is searched this many plies less deeply than the leader was, and at most to the cap.
const SHALLOWER: u32 = 3;
const MOST_DEPTH: u32 = 11;

/// A fallible opponent is taken to look this far ahead, as a club player does.
pub const OPPONENT_DEPTH: u32 = 2;
/// A rarer reply is not worth a test.
const RARE: f64 = 0.04;

pub fn natural_moves(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    let natural = at_a_glance(findings.brief.game, searchers, budget);
    findings.all_mut().for_each(|finding| finding.is_natural = natural.contains(&finding.mv));
}

/// The moves that are natural to a player who sees only the captures, the most tempting first.
fn at_a_glance(game: &Game, searchers: &mut Searchers, budget: &mut Budget) -> Vec<Move> {
    let moves = searchers.people.predict_within(game, GLANCE, budget).into_iter().flatten();
    moves.filter(Prediction::is_natural).map(|natural| natural.mv).collect()
}

/// Finds the natural reply that loses a piece, to each move that is about as good as the leader.
pub fn traps(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    let (game, threshold, depth) =
        (findings.brief.game, findings.lead() - TRAP_SETTERS, TRAP_DEPTH.min(findings.depth()));
    for finding in findings.all_mut().filter(|finding| finding.score() >= Some(threshold)) {
        finding.trap = trap(game, finding, depth, searchers, budget);
    }
}

fn trap(
    game: &Game,
    finding: &Finding,
    depth: u32,
    searchers: &mut Searchers,
    budget: &mut Budget,
) -> Option<Vec<Move>> {
    let (after, holding) = (played_on(game, &[finding.mv]), -(finding.score()? + TRAP_COST));
    if after.outcome().is_some() || after.position().move_count() < 2 || holding.is_decided() {
        return None;
    }
    for reply in at_a_glance(&after, searchers, budget) {
        if reaches(&mut searchers.searcher, (&after, reply), holding, depth, budget)? {
            continue;
        }
        searchers.searcher.value(&after, reply, Window::FULL, depth, budget)?;
        let moves = [
            vec![finding.mv],
            lines::remembered(&mut searchers.searcher, &after, reply, depth + 2),
        ]
        .concat();
        let line = Replay::new(game.position(), &moves)?;
        if let Some(gain) = Shift::rise(&line, Measure::Pieces, 0)
            .filter(|gain| (4..=TRAP_PLIES).contains(&gain.ply))
        {
            return Some(line.up_to(gain.ply));
        }
    }
    None
}

/// Finds each promising move that leaves a narrow path.
pub fn narrow_paths(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    let (game, depth, threshold) = (findings.brief.game, findings.depth(), findings.threshold());
    let has_a_choice = findings.margin() > Score::DRAW && !findings.rivals.is_empty();
    if !has_a_choice || depth <= DEEPEST + SHALLOWER {
        return;
    }
    let holding = -(findings.lead() + LOSING);
    let look_for_one = |finding: &mut Finding, searchers: &mut Searchers, budget: &mut Budget| {
        let after = played_on(game, &[finding.mv]);
        let depth = (depth - SHALLOWER).min(MOST_DEPTH);
        finding.narrow_path = narrow_path(&after, holding, depth, searchers, budget);
        finding.narrow_path.is_some()
    };
    let mut some_rival_has_one = false;
    for rival in &mut findings.rivals {
        let guess =
            || reaches(&mut searchers.searcher, (game, rival.mv), threshold, depth / 2, budget);
        if rival.score().map(|score| score >= threshold).or_else(guess) == Some(true) {
            some_rival_has_one |= look_for_one(rival, searchers, budget);
        }
    }
    // In play the leader's own is worth its cost only as an answer to a rival's.
    if some_rival_has_one || findings.brief.purpose != Purpose::Play {
        look_for_one(&mut findings.leader, searchers, budget);
    }
}

/// A reply goes wrong if it does not reach `holding`. A forced reply gives nothing.
fn narrow_path(
    game: &Game,
    holding: Score,
    depth: u32,
    searchers: &mut Searchers,
    budget: &mut Budget,
) -> Option<NarrowPath> {
    if game.position().move_count() < 2 || game.outcome().is_some() {
        return None;
    }
    let mut replies = searchers.people.predict_within(game, DEEPEST, budget)?;
    replies.sort_by_key(|reply| reply.mv);
    let tempting = replies.iter().map(|reply| reply.value).max()? - PLAUSIBLE;
    let (mut natural, mut wrong) = (Vec::new(), Vec::new());
    for reply in replies.iter().filter(|reply| reply.is_natural() && reply.value >= tempting) {
        natural.push(reply.mv);
        if !reaches(&mut searchers.searcher, (game, reply.mv), holding, depth, budget)? {
            wrong.push(reply.mv);
        }
    }
    (!wrong.is_empty()).then_some(NarrowPath { natural, wrong })
}

/// The likely replies to a move that do not reach `holding`, or `None` if the budget ran out.
pub fn wrong_replies(
    (game, mv): (&Game, Move),
    holding: Score,
    depth: u32,
    searchers: &mut Searchers,
    budget: &mut Budget,
) -> Option<Vec<Prediction>> {
    let (after, mut wrong) = (played_on(game, &[mv]), Vec::new());
    if after.outcome().is_some() || after.position().move_count() < 2 {
        return Some(wrong);
    }
    let best = searchers.searcher.expected_line(game, mv, 2).get(1).copied();
    for reply in searchers.people.predict_within(&after, OPPONENT_DEPTH, budget)? {
        if reply.probability >= RARE
            && Some(reply.mv) != best
            && !reaches(&mut searchers.searcher, (&after, reply.mv), holding, depth, budget)?
        {
            wrong.push(reply);
        }
    }
    Some(wrong)
}

/// How likely it is that one of some replies is played.
pub fn chance(replies: &[Prediction]) -> f64 {
    replies.iter().map(|reply| reply.probability).sum()
}

/// Whether a move is worth at least a score, or `None` if the budget ran out.
pub fn reaches(
    searcher: &mut Searcher,
    (game, mv): (&Game, Move),
    score: Score,
    depth: u32,
    budget: &mut Budget,
) -> Option<bool> {
    Some(searcher.value(game, mv, Window::at_least(score), depth, budget)? >= score)
}
