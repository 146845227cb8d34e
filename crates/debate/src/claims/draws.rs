//! The claim that a draw by rule decides what a move is worth.

use kingmoot_features::replay::{Replay, played_on};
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
    let (is_worse, lead) = (findings.is_worse(finding), game.position().lead(mover));
    let is_level = finding.score().map(Outlook::of) == Some(Outlook::Level);
    // A review may have seen further than the search.
    let is_too_slow = findings.is_blamed(finding) && finding.is_slow_win;
    let is_near = is_level && draws::is_near(game.no_progress_plies() + 1, None);
    let point = if (is_level || is_worse) && is_repetition(game, finding.line()) {
        Point::Repetition { line: finding.line().into() }
    } else {
        Point::FortyMoves {
            plies: plies_left(game, finding.line()).filter(|_| is_too_slow || is_near)?,
        }
    };
    let kind = if is_worse || lead > 0 { Kind::RunsIntoDraw } else { Kind::PlaysForDraw };
    suits(kind, lead).then(|| Witness::claiming(kind, point))
}

/// Whether a side with this lead in pieces can be said to want the draw, or to suffer it.
pub fn suits(kind: Kind, lead: i32) -> bool {
    if kind == Kind::PlaysForDraw { lead <= 0 } else { lead >= 0 }
}

/// The plies from a line's first move to the forty-move draw, if the line does not put it off.
pub fn plies_left(game: &Game, line: &[Move]) -> Option<u32> {
    let plies = game.plies_until_drawn().checked_sub(1).filter(|&plies| plies > 0)?;
    let line = Replay::new(game.position(), line).filter(|line| line.plies() > 0)?;
    let is_idle = |ply: usize| line.at(ply).is_reversible(line.moves[ply]);
    (0..line.plies()).take(plies as usize + 1).all(is_idle).then_some(plies)
}

/// Whether a legal line ends in a third repetition.
pub fn is_repetition(game: &Game, line: &[Move]) -> bool {
    let outcome = played_on(game, line).outcome();
    outcome.is_some_and(|outcome| outcome.termination == Termination::ThreefoldRepetition)
}
