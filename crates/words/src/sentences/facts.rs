//! The sentences of proofs and of the tables' results. A proof's sentence claims only what holds
//! in every branch, and says so when it speaks of the longest line alone.

use kingmoot_debate::{Ending, Evidence, Kind, Witness};
use kingmoot_features::replay::{Measure, played_on};
use kingmoot_features::survey::Survey;
use kingmoot_features::tactics::{self, Tactic};
use kingmoot_rules::{Claim, Game, Move, Proof, TableValue, Termination, draws};

use super::combinations;
use super::said::Said;
use crate::english;
use crate::phrase;
use crate::phrase::Phrase;
use crate::variation::Variation;

/// A sentence names at most this many tactics.
const MOST_NAMED: usize = 2;

pub fn say(game: &Game, mv: Move, witness: &Witness) -> Option<Said> {
    match &witness.evidence {
        Evidence::Table(ending) => Some(table(game, mv, *ending, witness.kind()).into()),
        Evidence::Proof(proof) => {
            let moves = proof.main_line();
            let (line, survey) =
                (Variation::new(&game.position(), &moves)?, Survey::of(&game.position(), proof));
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
        .map_or(String::new(), |plies| format!(" in {} with best play", english::moves(plies)));
    let claim = match kind {
        Kind::TableWin => "wins",
        Kind::TableLoss => "loses",
        Kind::OnlyDraws => "only draws",
        _ => "holds the draw",
    };
    format!("{claim}{how_soon}, by the endgame tables{}", doubt(&played_on(game, &[mv]), ending))
}

/// The draw rule that might come before the end. The quickest win never repeats a position, so only
/// one that has stood twice already can draw it.
fn doubt(after: &Game, ending: Ending) -> &'static str {
    let plies_after = ending.plies.map(|plies| plies.saturating_sub(1));
    let may_run_out = draws::may_come_first(after.no_progress_plies(), plies_after);
    match (may_run_out, after.drawing_positions().is_empty()) {
        _ if ending.value == TableValue::Draw => "",
        (false, true) => "",
        (true, true) => ". They ignore the forty-move rule",
        (false, false) => ". They ignore this game's repetitions",
        (true, false) => ". They ignore the forty-move rule and this game's repetitions",
    }
}

/// "By force" is said only if every defence costs as much as the line that is quoted.
fn material(line: &Variation, survey: &Survey, proven: u32) -> Said {
    let is_exact =
        line.final_gain(Measure::Pieces).unsigned_abs() == proven && !survey.wins_short_of_the_lead;
    if is_exact {
        return combinations::pieces(line, if survey.branches { " by force" } else { "" });
    }
    let verb = if line.final_gain(Measure::Pieces) > 0 { "wins" } else { "loses" };
    let or_the_game = if survey.wins_short_of_the_lead { " or the game" } else { "" };
    let gain = english::pieces(proven, !survey.takes_a_king);
    phrase![format!("{verb} at least {gain}{or_the_game} by force"), line.quote(1).tail()].into()
}

fn outcome(game: &Game, proof: &Proof, line: &Variation, survey: &Survey, kind: Kind) -> Said {
    let first_capture = (0..line.plies()).find(|&ply| line.moves[ply].is_capture());
    let is_even_exchange = first_capture.is_some_and(|ply| {
        line.calm_from(ply + 1)
            .next()
            .is_some_and(|end| end == ply + 2 && line.gain(Measure::Pieces, end) == 0)
    });
    let means = match survey.always_gives {
        0 => String::new(),
        1 if is_even_exchange => " by an exchange".into(),
        given => format!(" by giving up {}", english::pieces(given, !survey.gives_a_king)),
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
    let (quote, end) = (line.quote(1), how_it_ends(game, proof, line));
    let whatever = format!("whatever {} does", !proof.side);
    let mut predicate = match (survey.branches, quote.is_whole()) {
        _ if quote.moves.is_empty() => phrase![deed, ": ", end],
        (false, true) => phrase![deed, ": ", quote.moves, ", and ", end],
        (false, false) => phrase![deed, ": ", quote.when(), end],
        (true, true) => {
            phrase![deed, ", ", whatever, ". The longest line is ", quote.moves, ", and ", end]
        }
        (true, false) => {
            let length =
                format!(". That takes at most {}, {whatever}", english::moves(proof.plies));
            phrase![deed, length, ", and the longest line begins ", quote.moves]
        }
    };
    let named = if proof.claim == Claim::Draw { Vec::new() } else { named_tactics(line, proof) };
    let (tactics, clauses): (Vec<Tactic>, Vec<Phrase>) = named.into_iter().unzip();
    for (link, clause) in [". On the way, ", ", and then "].into_iter().zip(clauses) {
        predicate = phrase![predicate, link, clause];
    }
    let taken = (0..line.plies())
        .flat_map(|ply| line.moves[ply].captured().map(move |square| line.origin(square, ply)));
    Said { tactics, ..Said::on(taken, predicate) }
}

/// The first tactics of the longest line, each as a clause that names no square.
fn named_tactics(line: &Variation, proof: &Proof) -> Vec<(Tactic, Phrase)> {
    let mut named: Vec<(Tactic, Phrase)> = Vec::new();
    for sighting in tactics::find(line, proof.side) {
        let (mv, position) = (line.cite(sighting.ply..sighting.ply + 1), line.at(sighting.ply));
        let clause = match sighting.tactic {
            Tactic::Shot => {
                let [taken, given] = [sighting.taken, sighting.given].map(english::number);
                phrase![mv, format!(" starts a {taken}-for-{given} shot")]
            }
            Tactic::InAndOut => phrase![mv, " starts an in-and-out shot through the king row"],
            Tactic::Breeches => phrase![mv, " puts a king in the breeches"],
            Tactic::Fork => phrase![mv, " forks two pieces"],
            Tactic::Squeeze => phrase![mv, " squeezes a piece"],
            // A last piece is nearly always trapped.
            Tactic::Trap if position.ours().count() > 1 => {
                format!("{} is left with {}", !proof.side, combinations::starved(&position)).into()
            }
            Tactic::Runaway => phrase![mv, " starts a run to the king row"],
            _ => continue,
        };
        if named.len() < MOST_NAMED && named.iter().all(|&(earlier, _)| earlier != sighting.tactic)
        {
            named.push((sighting.tactic, clause));
        }
    }
    named
}

fn how_it_ends(game: &Game, proof: &Proof, line: &Variation) -> String {
    let waiting = line.end().turn();
    match played_on(game, line.moves).outcome().map(|outcome| outcome.termination) {
        Some(Termination::NoPieces) => format!("{waiting} has no pieces left"),
        Some(Termination::Blocked) => format!("{waiting} is blocked, and cannot move"),
        Some(Termination::ThreefoldRepetition) => "the position has stood three times".into(),
        Some(_) => "forty moves each have passed without progress".into(),
        None => format!("the endgame tables give the win to {}", proof.side),
    }
}
