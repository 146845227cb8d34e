//! The debate's say in the evidence: which rivals are worth a test, since their reasons would win.

use kingmoot_search::{Budget, Score};

use crate::claims;
use crate::evidence::replies::{self, OPPONENT_DEPTH, chance, reaches, wrong_replies};
use crate::evidence::{Finding, Findings, Searchers, values};
use crate::probe::Bound;
use crate::weights::Weights;
use crate::witness::Kind;

/// A reply goes wrong if it leaves the mover this much better off than the leader's score.
const WRONG: i32 = Score::MAN * 3 / 20;
/// It is searched this many plies less deeply than the leader was, within these bounds.
const SHALLOWER: u32 = 2;
const DEPTHS: [u32; 2] = [OPPONENT_DEPTH + 2, 8];
/// A smaller chance, or a smaller lead over the leader's, is within the model's error.
const LEAST_CHANCE: f64 = 0.1;
/// What the mover would give up for a reply that is sure to go wrong.
const PRICE: f64 = Score::MAN as f64 / 5.0;
/// A side that stands worse than this looks to its own safety.
const LEAST_LEAD: Score = Score(-Score::MAN / 10);

/// Looks for narrow paths, if that reason would be heard.
pub fn narrow_paths(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    if findings.brief.trust.of(Kind::NarrowPath) > 0.0 {
        replies::narrow_paths(findings, searchers, budget);
    }
}

/// Tests just the rivals whose reasons would beat the leader, the strongest first, until one
/// holds. Testing any other could not change the move. A test is as deep as the leader's search,
/// since a shallower one lets worse moves through.
pub fn challengers(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    if findings.margin() == Score::DRAW {
        return;
    }
    let (game, lead, margin, depth) =
        (findings.brief.game, findings.lead(), findings.margin(), findings.depth());

    let brief = findings.brief;
    let leaders = claims::principles(&brief, &findings.leader);
    let mut challengers: Vec<(Score, &mut Finding)> = (findings.rivals.iter_mut())
        .filter_map(|rival| {
            let own = claims::principles(&brief, rival);
            let lag = Weights::CURRENT.lag_made_up(&own, &leaders, margin, brief.trust)?;
            Some((lead - lag.0, rival))
        })
        .collect();
    challengers.sort_by_key(|&(needed, _)| needed);
    for (needed, rival) in challengers {
        if values::test(rival, game, (needed, depth), searchers, budget) != Some(false) {
            break;
        }
    }
}

/// Gives its wrong replies to one move: the rival with the most of them that is worth what it gives
/// up, or else the leader.
pub fn press(findings: &mut Findings, searchers: &mut Searchers, budget: &mut Budget) {
    let (game, lead, margin) = (findings.brief.game, findings.lead(), findings.margin());
    let full = findings.depth();
    let depth = full.saturating_sub(SHALLOWER).min(DEPTHS[1]);
    let has_a_choice = margin > Score::DRAW && lead >= LEAST_LEAD && !findings.rivals.is_empty();
    if !findings.brief.traps || !has_a_choice || depth < DEPTHS[0] {
        return;
    }
    let wrong_after = |mv, searchers: &mut Searchers, budget: &mut Budget| {
        wrong_replies((game, mv), -(lead + WRONG), depth, searchers, budget)
    };
    let Some(own) = wrong_after(findings.leader.mv, searchers, budget) else { return };
    let (to_beat, threshold) = (chance(&own), findings.threshold());
    findings.leader.wrong_replies = if to_beat < LEAST_CHANCE { Vec::new() } else { own };

    let mut challengers = Vec::new();
    for rival in &mut findings.rivals {
        let guess = || reaches(&mut searchers.searcher, (game, rival.mv), threshold, depth, budget);
        if rival.score().map(|score| score >= threshold).or_else(guess) == Some(true)
            && let Some(wrong) = wrong_after(rival.mv, searchers, budget)
            && chance(&wrong) >= to_beat + LEAST_CHANCE
        {
            challengers.push((rival, wrong));
        }
    }
    challengers.sort_by(|one, other| chance(&other.1).total_cmp(&chance(&one.1)));

    for (rival, wrong) in challengers {
        let needed = lead - margin.0.min((PRICE * (chance(&wrong) - to_beat)) as i32);
        // An analysis has valued its rivals already.
        let holds = match &rival.evaluation {
            Some(evaluation) => evaluation.score >= needed && evaluation.bound != Bound::AtMost,
            None => values::test(rival, game, (needed, full), searchers, budget) == Some(true),
        };
        if holds {
            (rival.wrong_replies, findings.leader.wrong_replies) = (wrong, Vec::new());
            break;
        }
    }
}
