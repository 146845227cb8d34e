//! One move's grade and its reason, from its value and its best rival's.

use kingmoot_debate::Outlook;
use kingmoot_rules::{Move, Position};
use kingmoot_search::{Score, resolve_captures};
use kingmoot_words::relation::{Relation, standing};
use kingmoot_words::{Phrase, phrase};

use super::Verdict;
use super::hindsight::Comparison;

/// The least share of a game that each verdict gives away.
const GRADES: [(f64, Verdict); 3] =
    [(0.35, Verdict::Blunder), (0.2, Verdict::Mistake), (0.1, Verdict::Inaccuracy)];
/// A move that falls behind by less than this share only crosses a line that we drew.
const LEAST_SLIP: f64 = 0.03;
/// A move that keeps a level game level is playable, and is noted only if it costs this share.
const LEAST_LEVEL_SLIP: f64 = 0.15;
/// A piece given for less than this is a pitch. Scores are close together once a side is behind.
const LEAST_GIFT: i32 = Score::MAN / 5;

pub fn verdict(position: &Position, comparison: &Comparison, is_turning_point: bool) -> Verdict {
    let [best, played] = [comparison.best(), &comparison.played].map(|mv| Outlook::of(mv.score));
    let loss = comparison.loss();
    match (best, played) {
        _ if position.move_count() == 1 => Verdict::Forced,
        _ if comparison.rival.is_none() => Verdict::Good,
        _ if comparison.better_rival().is_none() => Verdict::Best,
        (_, Outlook::Winning) => Verdict::Good,
        (Outlook::Level, Outlook::Level) if loss < LEAST_LEVEL_SLIP => Verdict::Good,
        (Outlook::Level, Outlook::Level) => Verdict::Inaccuracy,
        _ => by_cost(position, comparison, is_turning_point),
    }
}

fn by_cost(position: &Position, comparison: &Comparison, is_turning_point: bool) -> Verdict {
    let loss = comparison.loss();
    let by_share = GRADES.into_iter().find(|&(least, _)| loss >= least);
    // In a game that slides away, the score shows only part of what the losing move cost.
    let lost_the_game = is_turning_point && by_share.is_some();
    let least = if lost_the_game || gives_a_piece_away(position, comparison) {
        Verdict::Mistake
    } else if is_turning_point || (comparison.falls_behind() && loss >= LEAST_SLIP) {
        Verdict::Inaccuracy
    } else {
        Verdict::Good
    };
    by_share.map_or(least, |(_, verdict)| verdict.max(least))
}

/// Whether the move leaves a piece to be taken for nothing, and its rival does not. A side that is
/// behind has little share to lose, so the share alone would pass this.
fn gives_a_piece_away(position: &Position, comparison: &Comparison) -> bool {
    let (played, best, mover) = (&comparison.played, comparison.best(), position.turn());
    let lead_after = |mv: Move| {
        let after = position.after(mv);
        let jumps = resolve_captures(&after).line;
        jumps.into_iter().fold(after, |position, jump| position.after(jump)).lead(mover)
    };
    let is_hopeless = best.score <= -Score::WON_ENDING;
    !is_hopeless
        && played.score + LEAST_GIFT <= best.score
        && lead_after(played.line[0]) < lead_after(best.line[0]).min(position.lead(mover))
}

/// Why a move is not blamed.
pub fn reason(position: &Position, comparison: &Comparison) -> Phrase {
    let (mv, score) = (comparison.played.line[0], comparison.played.score);
    let outlook = Outlook::of(score);
    let sentence = match &comparison.rival {
        Some(rival) => compared(score, rival.score).say(mv, rival.line[0]),
        None if position.move_count() == 1 => phrase![mv, " is the only legal move."],
        None => {
            return phrase!["The limit was too small to compare ", mv, " with the other moves."];
        }
    };
    phrase![standing(position.turn(), outlook), ". ", sentence]
}

fn compared(score: Score, rival: Score) -> Relation {
    let (outlook, gap) = (Outlook::of(score), score.expected_result() - rival.expected_result());
    match (outlook, Outlook::of(rival)) {
        (Outlook::Winning, _) if rival.is_decided() && rival > score => Relation::Slower,
        (Outlook::Losing, Outlook::Losing) => Relation::BothLose,
        (_, other) if outlook > other && gap >= GRADES[2].0 => Relation::Only(outlook),
        (Outlook::Losing, _) => Relation::Weaker(outlook),
        (Outlook::Winning, _) if score > rival => Relation::Stronger,
        (Outlook::Winning, _) if score < rival => Relation::Weaker(outlook),
        _ if gap.abs() < LEAST_SLIP => Relation::Equal,
        _ if gap > 0.0 => Relation::Stronger,
        _ => Relation::Weaker(outlook),
    }
}
