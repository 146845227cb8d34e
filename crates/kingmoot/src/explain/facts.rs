//! The sentences of proofs and of the tables' results. A proof's sentence claims only what holds
//! in every branch, and says so when it speaks of the longest line alone.

use kingmoot_rules::{Claim, Game, Move, NO_PROGRESS_PLIES, Proof, TableValue, Termination};
use kingmoot_tables::Ending;

use super::quote::Quote;
use super::{Said, consequences};
use crate::claims::{Survey, tactics};
use crate::replay::{Measure, Replay};
use crate::{Evidence, Kind, Tactic, Witness, words};

/// A sentence names at most this many tactics.
const MOST_NAMED: usize = 2;

pub fn say(game: &Game, mv: Move, witness: &Witness) -> Option<Said> {
    match &witness.evidence {
        Evidence::Table(ending) => Some(table(game, mv, *ending, witness.kind()).into()),
        Evidence::Proof(proof) => {
            let moves = proof.main_line();
            let (line, survey) =
                (Replay::new(game.position(), &moves)?, Survey::of(&game.position(), proof));
            Some(match proof.claim {
                Claim::Lead { .. } => material(&line, &survey, witness.label.size()),
                _ => outcome(game, proof, &line, &survey, witness.kind()),
            })
        }
        _ => None,
    }
}

fn table(game: &Game, mv: Move, ending: Ending, kind: Kind) -> String {
    if ending.is_spoiled {
        let (deed, side) = if ending.value == TableValue::Win {
            ("only draws", game.position().turn())
        } else {
            ("draws", !game.position().turn())
        };
        return format!(
            "{deed}, by the endgame tables: {side} would win, but for the forty-move rule"
        );
    }
    let how_soon = ending
        .plies
        .map_or(String::new(), |plies| format!(" in {} with best play", words::moves(plies)));
    let claim = match kind {
        Kind::TableWin => "wins",
        Kind::TableLoss => "loses",
        Kind::OnlyDraws => "only draws",
        _ => "holds the draw",
    };
    let sentence = format!("{claim}{how_soon}, by the endgame tables.{}", doubt(game, mv, ending));
    sentence.trim_end_matches('.').into()
}

/// The draw rule that might come before the end. The quickest win never repeats a position, so only
/// one that has stood twice already can draw it.
pub fn doubt(game: &Game, mv: Move, ending: Ending) -> &'static str {
    let mut after = game.clone();
    after.push(mv);
    let seen = after.reversible_positions();
    let may_repeat = (0..seen.len()).any(|place| seen[..place].contains(&seen[place]));
    let may_run_out = ending.plies.is_none_or(|plies| {
        plies > (NO_PROGRESS_PLIES + 1).saturating_sub(after.no_progress_plies())
    });
    match (may_run_out, may_repeat) {
        _ if ending.value == TableValue::Draw => "",
        (false, false) => "",
        (true, false) => " They ignore the forty-move rule.",
        (false, true) => " They ignore this game's repetitions.",
        (true, true) => " They ignore the forty-move rule and this game's repetitions.",
    }
}

/// "By force" is said only if every defence costs as much as the line that is quoted.
fn material(line: &Replay, survey: &Survey, proven: u32) -> Said {
    let is_exact =
        line.final_gain(Measure::Pieces).unsigned_abs() == proven && !survey.wins_short_of_the_lead;
    if is_exact {
        return consequences::pieces(line, if survey.branches { " by force" } else { "" });
    }
    let verb = if line.final_gain(Measure::Pieces) > 0 { "wins" } else { "loses" };
    let or_the_game = if survey.wins_short_of_the_lead { " or the game" } else { "" };
    let gain = words::pieces(proven, !survey.takes_a_king);
    format!("{verb} at least {gain}{or_the_game} by force{}", Quote::of(line, 1).tail()).into()
}

fn outcome(game: &Game, proof: &Proof, line: &Replay, survey: &Survey, kind: Kind) -> Said {
    let first_capture = (0..line.plies()).find(|&ply| line.moves[ply].is_capture());
    let is_even_exchange = first_capture.is_some_and(|ply| {
        line.calm_from(ply + 1)
            .next()
            .is_some_and(|end| end == ply + 2 && line.gain(Measure::Pieces, end) == 0)
    });
    let means = match survey.always_gives {
        0 => String::new(),
        1 if is_even_exchange => " by an exchange".into(),
        given => format!(" by giving up {}", words::pieces(given, !survey.gives_a_king)),
    };
    let deed = match kind {
        Kind::Wins if line.plies() == 1 => "wins at once".into(),
        Kind::Wins => format!("wins{means}"),
        Kind::ReachesWin => format!("reaches a won ending{means}"),
        Kind::Loses => "loses the game".into(),
        Kind::ReachesLoss => "leads to a lost ending".into(),
        _ if line.plies() == 1 => "draws".into(),
        _ => "allows a draw or worse".into(),
    };
    let (quote, end) = (Quote::of(line, 1), how_it_ends(game, proof, line));
    let (moves, defender) = (&quote.moves, !proof.side);
    let mut predicate = match (survey.branches, quote.is_whole()) {
        _ if moves.is_empty() => format!("{deed}: {end}"),
        (false, true) => format!("{deed}: {moves}, and {end}"),
        (false, false) => format!("{deed}: {} {end}", quote.when()),
        (true, true) => {
            format!("{deed}, whatever {defender} does. The longest line is {moves}, and {end}")
        }
        (true, false) => format!(
            "{deed}. That takes at most {}, whatever {defender} does, and the longest line begins {moves}",
            words::moves(proof.plies)
        ),
    };
    let named = if proof.claim == Claim::Draw { Vec::new() } else { named_tactics(line, proof) };
    if !named.is_empty() {
        let names: Vec<&str> = named.iter().map(|(_, name)| name.as_str()).collect();
        predicate += &format!(". On the way, {}", names.join(", and then "));
    }
    let taken = (0..line.plies())
        .flat_map(|ply| line.moves[ply].captured().map(move |square| line.origin(square, ply)));
    Said {
        predicate,
        squares: taken.collect(),
        tactics: named.into_iter().map(|(tactic, _)| tactic).collect(),
    }
}

/// The first tactics of the longest line, each as a clause that names no square.
fn named_tactics(line: &Replay, proof: &Proof) -> Vec<(Tactic, String)> {
    let mut named: Vec<(Tactic, String)> = Vec::new();
    for sighting in tactics::find(line, proof.side) {
        let mv = line.moves[sighting.ply];
        let clause = match sighting.tactic {
            Tactic::Shot => format!(
                "{mv} starts a {}-for-{} shot",
                words::number(sighting.taken),
                words::number(sighting.given)
            ),
            Tactic::InAndOut => format!("{mv} starts an in-and-out shot through the king row"),
            Tactic::Breeches => format!("{mv} puts a king in the breeches"),
            Tactic::Fork => format!("{mv} forks two pieces"),
            Tactic::Squeeze => format!("{mv} squeezes a piece"),
            // A last piece is nearly always trapped.
            Tactic::Trap if line.at(sighting.ply).ours().count() == 1 => continue,
            Tactic::Trap => {
                format!(
                    "{} is left with {}",
                    !proof.side,
                    consequences::starved(&line.at(sighting.ply))
                )
            }
            Tactic::Runaway => format!("{mv} starts a run to the king row"),
            Tactic::Block => continue,
        };
        if named.len() < MOST_NAMED && named.iter().all(|&(earlier, _)| earlier != sighting.tactic)
        {
            named.push((sighting.tactic, clause));
        }
    }
    named
}

fn how_it_ends(game: &Game, proof: &Proof, line: &Replay) -> String {
    let mut end = game.clone();
    line.moves.iter().for_each(|&mv| end.push(mv));
    let waiting = line.end().turn();
    match end.outcome().map(|outcome| outcome.termination) {
        Some(Termination::NoPieces) => format!("{waiting} has no pieces left"),
        Some(Termination::Blocked) => format!("{waiting} is blocked, and cannot move"),
        Some(Termination::ThreefoldRepetition) => "the position has stood three times".into(),
        Some(_) => "forty moves each have passed without progress".into(),
        None => format!("the endgame tables give the win to {}", proof.side),
    }
}
