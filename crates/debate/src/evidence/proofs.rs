//! Which moves the prover works on, in what order, and with how much of the budget.

use kingmoot_search::{Budget, Score};

use super::prover::{NODES_FOR_ASIDE, Prover};
use super::{Finding, Findings, Purpose, Searchers};

/// The least that each proof may spend, however small the search was, and the most.
const LEAST_NODES: u64 = 20_000;
const MOST_NODES: u64 = 2_000_000;
const MOST_NODES_FOR_RIVAL: u64 = 200_000;

pub fn leaders_win(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    let mut prover = Prover::new(findings, searchers);
    budget.share(100, MOST_NODES, |budget| prover.win(&mut findings.leader, budget));
}

/// In play a proof matters only where it can change the move, or cheaply explain it.
pub fn for_play(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    let (mut prover, mover) =
        (Prover::new(findings, searchers), findings.brief.game.position().turn());
    if findings.all().any(|finding| finding.ending.is_some()) {
        // The tables know nothing of repetition.
        findings.all_mut().for_each(|finding| prover.draw(finding, budget));
    }
    if findings.lead() < -Score::MOST_ESTIMATED {
        in_turn(findings, budget, |finding, budget| prover.loss(finding, budget));
    } else if findings.leader.proof.is_none() {
        // Facts weigh in the graded layer, so every move in contention gets the same chance.
        let threshold = findings.threshold();
        for finding in findings.all_mut() {
            if finding.score() >= Some(threshold) && prover.suspects_gain(finding, mover) {
                budget.share(100, NODES_FOR_ASIDE, |budget| prover.gain(finding, mover, budget));
            }
        }
    }
}

pub fn for_explanation(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    let mut prover = Prover::new(findings, searchers);
    budget.share(50, u64::MAX, |budget| {
        in_turn(findings, budget, |finding, budget| prover.loss(finding, budget));
        in_turn(findings, budget, |finding, budget| prover.win(finding, budget));
    });
    in_turn(findings, budget, |finding, budget| {
        prover.draw(finding, budget);
        prover.material(finding, budget);
    });
}

/// Gives the leader half of the budget, and each rival a good part of the rest.
fn in_turn(
    findings: &mut Findings,
    budget: &mut Budget,
    mut work: impl FnMut(&mut Finding, &mut Budget),
) {
    let (nodes, purpose) = (4 * findings.search_nodes, findings.brief.purpose);
    let is_asked_about = |rival: &&mut Finding| {
        matches!(purpose, Purpose::Play | Purpose::FollowBook) || rival.evaluation.is_some()
    };
    let rivals: Vec<&mut Finding> = findings.rivals.iter_mut().filter(is_asked_about).collect();
    let (count, percent) = (rivals.len(), if rivals.is_empty() { 100 } else { 50 });
    budget.share(percent, nodes.clamp(LEAST_NODES, MOST_NODES), |budget| {
        work(&mut findings.leader, budget)
    });
    for (place, rival) in rivals.into_iter().enumerate() {
        let percent = (200 / (count - place + 1) as u32).max(1);
        budget.share(percent, nodes.clamp(LEAST_NODES, MOST_NODES_FOR_RIVAL), |budget| {
            work(rival, budget)
        });
    }
}
