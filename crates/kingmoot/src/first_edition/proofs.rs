//! The sentence of a proof.

use kingmoot_rules::{Claim, Game, Move, Proof};

use super::tactics;
use crate::claims::Survey;
use crate::replay::{Replay, end_of};
use crate::{Kind, Label, Witness, words};

pub fn word(game: &Game, mut witness: Witness) -> Witness {
    let Some(proof) = witness.proof().cloned() else { return witness };
    let moves = proof.main_line();
    let Some(line) = Replay::new(game.position(), &moves) else { return witness };
    let mut squares: Vec<_> =
        moves.iter().flat_map(|mv| mv.captured()).chain(proof.mv.path()).collect();
    witness.text = sentence(game, &proof, witness.label, &moves);
    if proof.claim != Claim::Draw {
        for sighting in tactics::named_tactics(&line, proof.side) {
            witness.text = format!("{} {}", witness.text, tactics::sentence(&line, &sighting));
            witness.tactics.push(sighting.tactic);
            squares.extend(tactics::squares(&line, &sighting));
        }
    }
    witness.on(squares)
}

fn sentence(game: &Game, proof: &Proof, label: Label, line: &[Move]) -> String {
    let survey = Survey::of(&game.position(), proof);
    let (start, end) = (game.position(), end_of(game.position(), line));
    let at_least = if end.lead(proof.side) - start.lead(proof.side) > label.size() as i32 {
        "at least "
    } else {
        ""
    };
    let gain = format!("{at_least}{}", words::pieces(label.size(), !survey.takes_a_king));
    let or_the_game = if survey.wins_short_of_the_lead { " or the game" } else { "" };
    let claim = match label.kind {
        Kind::Wins if line.len() == 1 => "wins at once".into(),
        Kind::Wins if survey.always_gives > 0 => {
            format!(
                "wins by giving up {}",
                words::pieces(survey.always_gives, !survey.gives_a_king)
            )
        }
        Kind::Wins => "wins".into(),
        Kind::Loses => "loses the game".into(),
        Kind::ReachesWin if survey.always_gives > 0 => format!(
            "reaches a won ending by giving up {}",
            words::pieces(survey.always_gives, !survey.gives_a_king)
        ),
        Kind::ReachesWin => "reaches a won ending".into(),
        Kind::ReachesLoss => "leads to a lost ending".into(),
        Kind::AllowsDraw if line.len() == 1 => "draws".into(),
        Kind::AllowsDraw => "allows a draw or worse".into(),
        Kind::WinsPieces if start.lead(proof.side) < 0 => format!("wins back {gain}{or_the_game}"),
        Kind::WinsPieces => format!("wins {gain}{or_the_game}"),
        _ => format!("loses {gain}{or_the_game}"),
    };
    let (mv, replies, ending) = (proof.mv, words::line(&line[1..]), ending(game, proof, line));
    match (replies.is_empty(), survey.branches, ending) {
        (true, _, None) => format!("{mv} {claim}."),
        (true, _, Some(ending)) => format!("{mv} {claim}: {ending}."),
        (false, branches, ending) => {
            let ending = ending.map_or(String::new(), |ending| format!(", and {ending}"));
            if branches {
                let plies = words::plies(proof.plies);
                format!(
                    "{mv} {claim}, within {plies} whatever {} does. The longest line is {replies}{ending}.",
                    !proof.side
                )
            } else {
                format!("{mv} {claim}: {replies}{ending}.")
            }
        }
    }
}

/// How the main line ends.
fn ending(game: &Game, proof: &Proof, line: &[Move]) -> Option<String> {
    use kingmoot_rules::Termination::*;
    let mut end = game.clone();
    line.iter().for_each(|&mv| end.push(mv));
    let waiting = end.position().turn();
    match end.outcome().map(|outcome| outcome.termination) {
        Some(NoPieces) => Some(format!("{waiting} has no pieces left")),
        Some(Blocked) => Some(format!("{waiting} cannot move")),
        Some(ThreefoldRepetition) => Some("the position has stood three times".into()),
        Some(_) => Some("forty moves each have passed without progress".into()),
        None if proof.claim == Claim::WonEnding => {
            Some(format!("the endgame tables give the win to {}", proof.side))
        }
        None => (waiting != proof.side && line.last()?.is_capture())
            .then(|| format!("{waiting} has no recapture")),
    }
}
