//! Calls an analysis's witnesses again, from their evidence and their claims.

use kingmoot_rules::{Game, Move, Position};

use super::facts::FactChecker;
use super::{VerifyError, unsound};
use crate::evidence::Finding;
use crate::first_edition::{self, Verdicts};
use crate::replay::Replay;
use crate::witness::Group;
use crate::{Analysis, Kind, Method, Probe, Score, Witness, claims, classic};

/// Well above the longest line that the engine follows. It bounds the work on a forged one.
const MOST_PLIES: usize = 200;
const TOO_LONG: &str = "the line is longer than any that the engine follows";

/// The probes as the evidence makes them, before the debate.
pub fn recall(
    game: &Game,
    analysis: &Analysis,
    facts: &mut FactChecker,
) -> Result<Vec<Probe>, VerifyError> {
    let position = game.position();
    let (Method::Claims { margin, .. } | Method::Engine { margin, .. }) = analysis.method else {
        return Ok(classic::probes(&position));
    };
    if margin < Score::DRAW {
        return Err(unsound("method.margin", "it is negative"));
    }
    let (leader, has_claims) =
        (leader(analysis)?, matches!(analysis.method, Method::Claims { .. }));
    let mut moves = Vec::new();
    for probe in &analysis.moves {
        check_line(&position, probe, has_claims)?;
        moves.push((facts.recall(probe)?, judgements(&position, probe, has_claims)?));
    }
    Ok(match has_claims {
        true => claims::assemble(game, leader.map(|(mv, _)| mv), margin, moves),
        false => assemble_first_edition(
            game,
            leader.map(|(leader, lead)| Verdicts { leader, lead, margin }),
            moves,
        ),
    })
}

fn leader(analysis: &Analysis) -> Result<Option<(Move, Score)>, VerifyError> {
    let Some(leader) = analysis.search.best else { return Ok(None) };
    let evaluation = analysis.probe(leader).and_then(|probe| probe.evaluation.as_ref());
    match evaluation.filter(|evaluation| Some(evaluation.score) == analysis.search.score) {
        Some(evaluation) => Ok(Some((leader, evaluation.score))),
        None => Err(unsound(
            "search",
            format!("its score is not the evaluation of its best move, {leader}"),
        )),
    }
}

fn check_line(
    position: &Position,
    probe: &Probe,
    must_end_quietly: bool,
) -> Result<(), VerifyError> {
    let Some(evaluation) = &probe.evaluation else { return Ok(()) };
    let fault = match Replay::new(*position, &evaluation.line) {
        _ if evaluation.line.len() > MOST_PLIES => TOO_LONG,
        _ if evaluation.line.first() != Some(&probe.mv) => "it does not begin with the move",
        None => "it is not legal",
        Some(line) if must_end_quietly && !line.is_quiet(line.plies()) => {
            "it stops with a jump pending"
        }
        Some(_) => return Ok(()),
    };
    Err(unsound(format!("moves[{}].evaluation.line", probe.mv), fault))
}

/// The witnesses that do not follow from the evidence alone, each checked on the board.
fn judgements(
    position: &Position,
    probe: &Probe,
    has_claims: bool,
) -> Result<Vec<Witness>, VerifyError> {
    let mut found: Vec<Witness> = Vec::new();
    for (number, stored) in probe.witnesses.iter().enumerate() {
        let (kind, place) = (stored.kind(), || format!("moves[{}].witnesses[{number}]", probe.mv));
        if matches!(kind.group(), Group::Fact | Group::Verdict)
            || matches!(kind, Kind::OnlyMove | Kind::KnownEnding)
        {
            continue;
        }
        let witness = match (has_claims, &stored.claim) {
            _ if stored.line().len() > MOST_PLIES => Err(TOO_LONG),
            (true, Some(point)) => claims::check(position, probe, stored)
                .map(|()| Witness::claiming(stored.label, point.clone())),
            (true, None) => Err("it has no claim"),
            (false, _) => first_edition::recall_principle(position, probe.mv, stored)
                .ok_or("that rule of thumb does not apply"),
        };
        let witness = witness.map_err(|fault| unsound(place(), fault))?;
        // A change that is undone may come again, later in the line.
        let alike = || found.iter().filter(|earlier| earlier.kind() == kind);
        if alike().count() > 1 || alike().any(|earlier| earlier.line() == witness.line()) {
            return Err(unsound(place(), format!("{kind} is heard twice")));
        }
        found.push(witness);
    }
    Ok(found)
}

/// Each move's facts, the search's verdict, then the positional reasons.
fn assemble_first_edition(
    game: &Game,
    verdicts: Option<Verdicts>,
    moves: Vec<(Finding, Vec<Witness>)>,
) -> Vec<Probe> {
    let (position, mover) = (game.position(), game.position().turn());
    let some_move_wins = moves.iter().any(|(finding, _)| finding.winner(mover) == Some(mover));
    let probe =
        |(Finding { mv, evaluation, proof, ending, .. }, principles): (Finding, Vec<Witness>)| {
            let facts = claims::facts(game, mv, (proof, ending), some_move_wins).into_iter();
            let mut witnesses: Vec<Witness> =
                facts.map(|fact| first_edition::word_fact(game, mv, fact)).collect();
            if let Some((verdicts, evaluation)) = verdicts.as_ref().zip(evaluation.as_ref()) {
                witnesses.extend(verdicts.witnesses(&position, mv, evaluation, witnesses.last()));
            }
            witnesses.extend(principles);
            Probe::new(mv, evaluation, witnesses)
        };
    moves.into_iter().map(probe).collect()
}
