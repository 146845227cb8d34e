//! The claim that a person is likely to go wrong after a move.

use kingmoot_rules::{Move, Position};

use crate::evidence::Finding;
use crate::evidence::replies::chance;
use crate::witness::{Kind, Label, Point, Witness};

/// A reply that the move's own line expects is never blamed.
pub fn of(finding: &Finding) -> Option<Witness> {
    let mut replies = finding.wrong_replies.clone();
    replies.retain(|reply| Some(&reply.mv) != finding.line().get(1));
    let percent = (100.0 * chance(&replies)).round().clamp(1.0, 99.0) as u32;
    let wrong: Vec<Move> = replies.iter().map(|reply| reply.mv).collect();
    (!wrong.is_empty())
        .then(|| Witness::claiming(Kind::Presses.of(percent), Point::Pressure { wrong, percent }))
}

/// The label of such a claim, if it could be true of a move with this expected line.
pub fn label(position: &Position, line: &[Move], wrong: &[Move], percent: u32) -> Option<Label> {
    let mut others = position.after(*line.first()?).legal_moves();
    let all = others.len();
    others.retain(|reply| !wrong.contains(reply));
    let are_some_of_the_replies =
        (1..all).contains(&wrong.len()) && others.len() + wrong.len() == all;
    let spares_the_best = line.get(1).is_none_or(|best| others.contains(best));
    (are_some_of_the_replies && spares_the_best && (1..100).contains(&percent))
        .then(|| Kind::Presses.of(percent))
}
