//! Threats and zugzwang, found by letting a side pass.

use kingmoot_features::replay::{Measure, Replay};
use kingmoot_features::shift::Shift;
use kingmoot_rules::{Game, Move, Position, TableValue};
use kingmoot_search::{Budget, Score, Searcher};

use super::{Findings, Searchers, lines};
use crate::outlook::Outlook;

/// A threat is something that a player could see coming.
const THREAT_DEPTH: u32 = 6;
const THREAT_PLIES: usize = 9;
/// A pass must change the score by this much to show anything.
const SWING: i32 = Score::MAN / 5;
/// With more pieces there is nearly always a harmless move.
const MOST_FOR_ZUGZWANG: u32 = 14;

/// The opponent's threat, and then each tested move's own.
pub fn threats(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    let (position, depth) = (findings.brief.game.position(), THREAT_DEPTH.min(findings.depth()));
    findings.threat = threat(&position, -findings.lead(), depth, &mut searchers.searcher, budget);
    for finding in findings.all_mut() {
        let (mv, after) = (finding.mv, position.after(finding.mv));
        if let Some(score) = finding.score().filter(|_| !mv.is_capture()) {
            let line = threat(&after, score, depth, &mut searchers.searcher, budget);
            finding.threat = line.map(|line| [&[mv], &line[..]].concat());
        }
    }
}

/// The play by which the side that is waiting would gain a piece, and do much better than its
/// `score`, if it could move now.
fn threat(
    position: &Position,
    score: Score,
    depth: u32,
    searcher: &mut Searcher,
    budget: &mut Budget,
) -> Option<Vec<Move>> {
    if position.must_capture() {
        return None;
    }
    let game = Game::from_position(position.passed());
    let best = searcher
        .search(&game, depth, budget)
        .filter(|best| best.depth == depth || best.score.is_decided())?;
    if best.score < score + SWING {
        return None;
    }
    let moves = lines::remembered(searcher, &game, best.best, depth + 2);
    let line = Replay::new(game.position(), &moves)?;
    let gain = Shift::rise(&line, Measure::Pieces, 0).filter(|gain| gain.ply <= THREAT_PLIES)?;
    Some(line.up_to(gain.ply))
}

/// Whether the leader owes its advantage to the opponent's having to move.
pub fn zugzwang(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    let (after, lead) = (findings.brief.game.position().after(findings.leader.mv), findings.lead());
    if Outlook::of(lead) < Outlook::Winning
        || after.must_capture()
        || !after.can_move()
        || after.occupied().count() > MOST_FOR_ZUGZWANG
    {
        return;
    }
    let (passed, depth) = (Game::from_position(after.passed()), findings.depth());
    findings.leader.is_zugzwang = match searchers.searcher.tables().value(&passed.position()) {
        Some(value) => value != TableValue::Win && findings.leader.ending.is_some(),
        // A shallower search might only have missed the win.
        None => (searchers.searcher.search(&passed, depth, budget)).is_some_and(|best| {
            best.depth + 2 >= depth && Outlook::of(best.score) <= Outlook::Level
        }),
    };
}
