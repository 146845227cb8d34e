//! The claim that the board shows a named ending.

use kingmoot_features::endings::{KnownEnding, is_paynes_draw, pattern};
use kingmoot_rules::Position;

use crate::probe::Probe;
use crate::witness::Kind;

/// The ending on the board, unless the facts show that it does not go as its name says.
pub fn name(position: &Position, probes: &[Probe]) -> Option<KnownEnding> {
    let (name, attacker) = pattern(position)?;
    let winner = if probes.iter().any(|probe| probe.win().is_some()) {
        Some(position.turn())
    } else {
        probes.iter().all(|probe| probe.loss().is_some()).then_some(!position.turn())
    };
    let holds = |probe: &Probe| probe.witness(Kind::HoldsDraw).is_some();
    let is_drawn =
        winner.is_none() && probes.iter().all(|probe| holds(probe) || probe.loss().is_some());
    let applies = match name {
        KnownEnding::PaynesDraw => {
            winner.is_none()
                && (is_drawn
                    || is_paynes_draw(position)
                    || probes.iter().any(|probe| is_paynes_draw(&position.after(probe.mv))))
        }
        KnownEnding::FirstPosition | KnownEnding::TwoAgainstOne => winner == Some(attacker),
        KnownEnding::FourthPosition | KnownEnding::Bridge => winner != Some(!attacker),
        KnownEnding::TheMove => winner == Some(attacker) || is_drawn,
        _ => !is_drawn && winner != Some(!attacker),
    };
    applies.then_some(name)
}
