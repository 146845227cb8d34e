//! A sentence for each witness.

mod book;
mod classic;
pub mod combinations;
mod consequences;
pub mod endings;
mod facts;
mod kings;
mod principles;
mod said;
mod verdicts;

use kingmoot_debate::{Group, Kind, Point, Probe, Witness};
use kingmoot_rules::{Game, Move};

pub use verdicts::Leader;

use crate::english;
use crate::phrase;
use crate::phrase::Phrase;
use crate::relation::keeps;
use said::Said;

pub fn say(game: &Game, leader: Option<Leader>, probe: &Probe, witness: &Witness) -> Said {
    let (position, mv, kind) = (&game.position(), probe.mv, witness.kind());
    let said = match (kind.group(), &witness.claim) {
        (Group::Fact, _) => facts::say(game, mv, witness),
        (Group::Verdict, _) => verdicts::say(position, leader, probe, kind).map(Said::from),
        (Group::Classic, _) => classic::say(position, mv, witness).map(Said::from),
        (Group::Principle, _) => principles::say(position, mv, witness),
        (_, Some(Point::OnlyMove)) => {
            Some(format!("is the only move that {}", keeps(probe.outlook)).into())
        }
        (_, Some(Point::Ending { name, .. })) => {
            Some(format!("is played in {}", endings::method(position, *name)).into())
        }
        (_, &Some(Point::Book { score, games, total, .. })) => {
            Some(book::say(position, kind, score, games, total).into())
        }
        (_, Some(Point::Pressure { wrong, percent, .. })) => Some(pressure(mv, wrong, *percent)),
        (_, &Some(Point::FortyMoves { plies, .. })) => Some(forty_moves(kind, plies).into()),
        (_, Some(Point::Goal { line, .. })) => endings::goal(position, line),
        (_, point) => point.as_ref().and_then(|point| consequences::say(position, kind, point)),
    };
    said.unwrap_or_default()
}

fn pressure(mv: Move, wrong: &[Move], percent: u32) -> Said {
    // The model is no more exact than this.
    let times = english::counted(((percent + 5) / 10).clamp(1, 9), "time", "times");
    let deed = format!(
        "plays for a trap: the engine judges that a club player goes wrong about {times} in ten, with "
    );
    let replies = Phrase::list(wrong.iter().map(|&reply| Phrase::replies(mv, &[reply])), "or");
    Said::on(wrong.iter().flat_map(|reply| reply.path()), phrase![deed, replies])
}

fn forty_moves(kind: Kind, plies: u32) -> String {
    let deed =
        if kind == Kind::PlaysForDraw { "plays for the draw" } else { "leaves no time to win" };
    let moves = english::moves(plies);
    format!(
        "{deed}: the forty-move rule ends the game in {moves}, unless a man moves or a piece is taken first"
    )
}
