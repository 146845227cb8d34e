//! The sentences of pieces won and lost, which name the combination that does it.

use kingmoot_features::combination::{Cause, Combination};
use kingmoot_features::freedom::{Corner, jam};
use kingmoot_features::replay::Measure;
use kingmoot_features::tactics::Tactic;
use kingmoot_rules::Position;

use super::said::Said;
use crate::english;
use crate::phrase;
use crate::phrase::Phrase;
use crate::variation::Variation;

/// A change in the lead in pieces. `surety` qualifies it: " by force".
pub fn pieces(line: &Variation, surety: &str) -> Said {
    let (mover, gain) = (line.mover(), line.final_gain(Measure::Pieces));
    let winner = if gain > 0 { mover } else { !mover };
    let (verb, link) = match gain > 0 {
        true if line.end().lead(mover) <= 0 => ("wins back", "with"),
        true => ("wins", "with"),
        false => ("loses", "to"),
    };
    let deed = format!("{verb} {}{surety}", line.pieces(!winner, gain.unsigned_abs()));
    let Some(combination) = Combination::last(line, winner) else { return deed.into() };
    let (quote, loser, forced) = (line.quote(1), !winner, combination.start.saturating_sub(1));
    let victim = combination.victim.map_or("a piece".into(), |square| line.piece(square));
    let predicate = match (name(&combination), combination.cause) {
        (name, cause) if !quote.is_whole() => {
            let how = match (name, cause) {
                (Some(name), Cause::Shot { .. }) => format!("{winner} has {name}"),
                (Some(name), _) => format!("{victim} falls to {name}"),
                (_, Cause::NoSafeMove) => {
                    format!("{loser} has run out of safe moves, and {victim} goes")
                }
                (_, Cause::Pitch) => format!("{loser} has nothing better than to give up {victim}"),
                _ => format!("{victim} falls"),
            };
            let pace = if surety.is_empty() { " in the long run" } else { "" };
            phrase![deed, pace, ": ", quote.when(), how]
        }
        (Some(name), Cause::Attack(_)) if let Some(first) = combination.prelude(line, winner) => {
            phrase![format!("{deed} {link} a {} and then {name}", size(&first)), quote.tail()]
        }
        (Some(name), _) => phrase![format!("{deed} {link} {name}"), quote.tail()],
        (_, Cause::NoSafeMove) if forced > 1 => {
            let (before, captures) = (line.cite(1..forced), line.cite(forced..line.plies()));
            phrase![
                deed,
                ": after ",
                before,
                format!(", {loser} has no safe move, and "),
                captures,
                " follows"
            ]
        }
        (_, Cause::NoSafeMove) => {
            phrase![format!("{deed}, as {loser} has no safe move"), quote.tail()]
        }
        (_, Cause::Pitch) => phrase![
            format!("{deed}, as {loser} has nothing better than to give it up"),
            quote.tail()
        ],
        _ => phrase![deed, quote.tail()],
    };
    said(predicate, &combination)
}

pub fn threat(line: &Variation) -> Said {
    gain("threatens to win".into(), "with", line, 0)
}

pub fn stops(line: &Variation) -> Said {
    gain(format!("stops {}'s threat to win", line.mover()).into(), "with", line, 0)
}

pub fn trap(line: &Variation) -> Said {
    gain(phrase!["sets a trap, as the natural ", line.cite(1..2), " loses"], "to", line, 2)
}

/// A gain by the side that makes the line's first move, quoted from a ply on.
fn gain(deed: Phrase, link: &str, line: &Variation, from: usize) -> Said {
    let winner = line.mover();
    let gain = line.pieces(!winner, line.final_gain(Measure::Pieces).unsigned_abs());
    let Some(combination) = Combination::last(line, winner) else { return Said::default() };
    let name = name(&combination).map_or(String::new(), |name| format!(" {link} {name}"));
    said(phrase![deed, " ", gain, name, line.quote(from).tail()], &combination)
}

fn said(predicate: Phrase, combination: &Combination) -> Said {
    Said {
        tactics: combination.tactic().into_iter().collect(),
        ..Said::on(combination.victim, predicate)
    }
}

/// "two-for-one".
pub fn size(combination: &Combination) -> String {
    format!("{}-for-{}", english::number(combination.taken), english::number(combination.given))
}

/// The players' name for it, if it has one: "a two-for-one shot".
fn name(combination: &Combination) -> Option<String> {
    Some(match combination.tactic()? {
        Tactic::InAndOut => "an in-and-out shot".into(),
        Tactic::Shot => format!("a {} shot", size(combination)),
        Tactic::Breeches => "the breeches".into(),
        Tactic::Fork => "a fork".into(),
        Tactic::Squeeze => "a squeeze".into(),
        _ => return None,
    })
}

/// What the side to move has, when that is no safe move.
pub fn starved(position: &Position) -> String {
    let moves = if position.can_move() { "no safe move" } else { "no move" };
    let Some((corner, count)) = jam(position) else { return moves.into() };
    let place = match corner {
        Corner::Double => "jammed in the double",
        Corner::Single => "shut in the single",
    };
    format!("{moves}, with {} {place} corner", english::pieces(count, false))
}
