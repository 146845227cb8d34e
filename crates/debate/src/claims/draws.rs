//! The claim that a draw by rule decides what a move is worth.

use kingmoot_features::replay::played_on;
use kingmoot_rules::{Claim, Game, Move, Termination, draws};

use crate::evidence::{Finding, Findings};
use crate::outlook::Outlook;
use crate::witness::{Kind, Point, Witness};

/// A proof of the draw, or of any other result, leaves nothing to say.
pub fn of(findings: &Findings, finding: &Finding) -> Option<Witness> {
    let (game, mover) = (findings.brief.game, findings.brief.game.position().turn());
    let is_proven =
        finding.proof.as_ref().is_some_and(|proof| !matches!(proof.claim, Claim::Lead { .. }));
    if is_proven || game.no_progress_plies() == 0 || game.outcome().is_some() {
        return None;
    }
    let (is_worse, counter) = (findings.is_worse(finding), game.no_progress_plies() + 1);
    let is_level = finding.score().map(Outlook::of) == Some(Outlook::Level);
    // A review may have seen further than the search.
    let is_too_slow = is_worse && finding.is_slow_win;
    let repeats = || is_repetition(game, finding.line());
    let point = match plies_left(game, finding.mv)? {
        _ if (is_level || is_worse) && repeats() => {
            Point::Repetition { line: finding.line().into() }
        }
        plies if is_too_slow || (is_level && draws::is_near(counter, None)) => {
            Point::FortyMoves { plies }
        }
        _ => return None,
    };
    let is_harmful = is_worse || game.position().lead(mover) > 0;
    Some(Witness::claiming(if is_harmful { Kind::RunsIntoDraw } else { Kind::PlaysForDraw }, point))
}

/// The plies from a move to the forty-move draw, if it leaves the count running.
pub fn plies_left(game: &Game, mv: Move) -> Option<u32> {
    let plies = game.plies_until_drawn().checked_sub(1)?;
    (plies > 0 && game.position().is_reversible(mv)).then_some(plies)
}

/// Whether a legal line ends in a third repetition.
pub fn is_repetition(game: &Game, line: &[Move]) -> bool {
    let outcome = played_on(game, line).outcome();
    outcome.is_some_and(|outcome| outcome.termination == Termination::ThreefoldRepetition)
}
