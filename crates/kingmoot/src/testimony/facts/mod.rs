//! A proof as a witness. Its sentence claims only what holds in every branch, and says so when it
//! speaks of the main line alone.

mod survey;
mod table;
mod tactics;

use kingmoot_rules::{Claim, Game, Move, Proof, TableValue};
use kingmoot_tables::Ending;

use crate::{Evidence, Kind, Label, Witness, words};
use survey::Survey;
use table::table_fact;

/// A move's facts, any about the outcome first. A proof of the outcome leaves the tables nothing to
/// add, and overrules them if it shows a draw by rule.
pub(crate) fn facts(
    game: &Game,
    mv: Move,
    (proof, ending): (Option<Proof>, Option<Ending>),
    some_move_wins: bool,
) -> Vec<Witness> {
    let proven = proof.and_then(|proof| fact(game, proof));
    let is_settled = |ending: &Ending| {
        proven.as_ref().is_some_and(|proven| match proven.kind() {
            Kind::AllowsDraw => ending.value == TableValue::Win,
            kind => kind.is_win() || kind.is_loss(),
        })
    };
    let ending = ending.filter(|ending| !is_settled(ending));
    ending
        .and_then(|ending| table_fact(game, mv, ending, some_move_wins))
        .into_iter()
        .chain(proven)
        .collect()
}

/// The witness that a checked proof makes, or `None` if the claim says nothing for or against.
fn fact(game: &Game, proof: Proof) -> Option<Witness> {
    let position = game.position();
    let is_ours = proof.side == position.turn();
    let label = match (proof.claim, is_ours) {
        (Claim::Win, true) => Kind::Wins.of(proof.plies),
        (Claim::Win, false) => Kind::Loses.of(proof.plies),
        (Claim::WonEnding, true) => Kind::ReachesWin.of(proof.plies),
        (Claim::WonEnding, false) => Kind::ReachesLoss.of(proof.plies),
        (Claim::Draw, false) => Kind::AllowsDraw.of(proof.plies),
        (Claim::Lead { pieces }, _) => {
            let gain = u32::try_from(pieces.checked_sub(position.lead(proof.side))?)
                .ok()
                .filter(|&gain| gain > 0)?;
            if is_ours { Kind::WinsPieces.of(gain) } else { Kind::LosesPieces.of(gain) }
        }
        _ => return None,
    };
    let line = proof.main_line();
    let sightings = if proof.claim == Claim::Draw {
        Vec::new()
    } else {
        tactics::find(&position, proof.side, &line)
    };
    let mut text = sentence(game, &proof, label, &line);
    sightings.iter().for_each(|sighting| text = format!("{text} {}", sighting.text));

    let squares = line.iter().flat_map(|mv| mv.captured()).chain(proof.mv.path());
    let squares: Vec<_> =
        squares.chain(sightings.iter().flat_map(|sighting| sighting.squares)).collect();
    let mut witness = Witness::new(label, text, Evidence::Proof(proof)).on(squares);
    witness.tactics = sightings.iter().map(|sighting| sighting.tactic).collect();
    Some(witness)
}

fn sentence(game: &Game, proof: &Proof, label: Label, line: &[Move]) -> String {
    let survey = Survey::of(&game.position(), proof);
    let (start, end) =
        (game.position(), line.iter().fold(game.position(), |position, &mv| position.after(mv)));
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
