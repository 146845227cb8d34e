//! What the compulsory captures after a move show.

use kingmoot_rules::{Move, Position};
use kingmoot_search::{Resolution, balance};

use crate::witness::{Evidence, Kind, Label, Witness};

/// A defence comes after the reply that it meets.
pub fn witnesses(before: &Position, mv: Move, captures: &Resolution) -> Vec<Witness> {
    let (mover, after) = (before.turn(), before.after(mv));
    let gain = balance(&after, mover) - balance(before, mover);
    let (swing, exact, jumps) = (captures.swing, !captures.truncated, mv.is_capture());
    let loses = exact && captures.winner == Some(!mover);
    let costs = exact && captures.winner.is_none() && swing > 0;
    let sized = |kind: Kind, size: i32| kind.of(size as u32);
    let labels: [(bool, Label); _] = [
        (!after.can_move(), Kind::TerminalWin.into()),
        (jumps, sized(Kind::Captures, gain)),
        (before.crowns(mv), Kind::Crown.into()),
        (jumps && exact && gain > swing, sized(Kind::ShotSetup, gain - swing)),
        (loses, Kind::TerminalLoss.into()),
        (loses, Kind::TerminalReply.into()),
        (costs, sized(Kind::MaterialReply, swing)),
        (costs && !jumps, sized(Kind::AllowsShot, swing)),
        (costs && jumps && gain < swing, sized(Kind::LosesExchange, swing - gain)),
        (costs && jumps && gain >= swing, sized(Kind::HoldsExchange, swing)),
    ];
    let witness = |(_, label)| {
        let mut witness = Witness::new(label, Evidence::Captures(captures.clone()));
        witness.set_squares([mv].iter().chain(&captures.line).flat_map(|mv| mv.path()));
        witness
    };
    labels.into_iter().filter(|&(holds, _)| holds).map(witness).collect()
}
