//! Calls an analysis's witnesses again, from their evidence.

use kingmoot_rules::Game;

use super::{VerifyError, unsound};
use crate::testimony::{self, Verdicts};
use crate::{Analysis, Evidence, Method, Probe, Score, Tier, Witness, classic};

/// The probes as the evidence makes them, before the debate.
pub fn recall(analysis: &Analysis, game: &Game) -> Result<Vec<Probe>, VerifyError> {
    let probes = match analysis.method {
        Method::Classic { .. } => classic::probes(&game.position()),
        Method::Engine { margin, .. } => {
            let verdicts = verdicts(analysis, margin)?;
            analysis
                .moves
                .iter()
                .map(|probe| recall_engine(game, probe, verdicts.as_ref()))
                .collect::<Result<_, _>>()?
        }
    };
    Ok(probes.into_iter().map(|probe| with_stored_judgements(probe, analysis)).collect())
}

fn verdicts(analysis: &Analysis, margin: Score) -> Result<Option<Verdicts>, VerifyError> {
    if margin < Score::DRAW {
        return Err(unsound("method.margin", "it is negative"));
    }
    let Some(leader) = analysis.search.best else { return Ok(None) };
    let lead = analysis
        .probe(leader)
        .and_then(|probe| probe.evaluation.as_ref())
        .map(|evaluation| evaluation.score);
    match lead.filter(|&lead| Some(lead) == analysis.search.score) {
        Some(lead) => Ok(Some(Verdicts { leader, lead, margin })),
        None => Err(unsound(
            "search",
            format!("its score is not the evaluation of its best move, {leader}"),
        )),
    }
}

fn recall_engine(
    game: &Game,
    stored: &Probe,
    verdicts: Option<&Verdicts>,
) -> Result<Probe, VerifyError> {
    let (mut witnesses, mut positional) = (Vec::new(), Vec::<Witness>::new());
    for (number, witness) in stored.witnesses.iter().enumerate() {
        let fault =
            |fault: String| unsound(format!("moves[{}].witnesses[{number}]", stored.mv), fault);
        match &witness.evidence {
            Evidence::Proof(proof) if proof.mv != stored.mv => {
                return Err(fault(format!("its proof is about {}", proof.mv)));
            }
            Evidence::Proof(_) if !witnesses.is_empty() => {
                return Err(fault("a move has at most one proof".into()));
            }
            Evidence::Proof(proof) => {
                proof.check(game).map_err(|error| fault(format!("the proof fails {error}")))?;
                let fact = testimony::fact(game, proof.clone());
                witnesses
                    .push(fact.ok_or_else(|| fault("its proof shows no gain or loss".into()))?);
            }
            Evidence::Judgement if witness.kind().is_verdict() => {}
            Evidence::Judgement if witness.kind().is_positional() => {
                if positional.iter().any(|earlier| earlier.kind() == witness.kind()) {
                    return Err(fault(format!("{} is heard twice", witness.kind())));
                }
                positional.push(Witness::new(witness.label, String::new(), Evidence::Judgement));
            }
            _ => return Err(fault(format!("its evidence cannot support {}", witness.label))),
        }
    }
    if let Some((verdicts, evaluation)) = verdicts.zip(stored.evaluation.as_ref()) {
        witnesses.extend(verdicts.witnesses(
            &game.position(),
            stored.mv,
            evaluation,
            witnesses.first(),
        ));
    }
    witnesses.append(&mut positional);
    Ok(Probe::new(stored.mv, stored.evaluation.clone(), witnesses))
}

/// A judgement's words are taken as given.
fn with_stored_judgements(mut probe: Probe, analysis: &Analysis) -> Probe {
    let stored = analysis.probe(probe.mv).map_or(&[][..], |stored| &stored.witnesses);
    for (witness, stored) in probe
        .witnesses
        .iter_mut()
        .zip(stored)
        .filter(|(witness, _)| witness.tier == Tier::Heuristic)
    {
        witness.text.clone_from(&stored.text);
        witness.squares.clone_from(&stored.squares);
    }
    probe
}
