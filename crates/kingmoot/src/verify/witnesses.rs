//! Calls an analysis's witnesses again, from their evidence.

use kingmoot_rules::{Game, Move, Proof, TableValue};
use kingmoot_tables::{Ending, MOST_BUILT_PIECES, Tables};

use super::{VerifyError, unsound};
use crate::testimony::{Hearing, Verdicts};
use crate::{Analysis, Evidence, Method, Probe, Score, Tier, Witness, classic, words};

pub struct Court<'a> {
    game: &'a Game,
    tables: &'a Tables,
    /// The first fact that no table at hand can check, and the most pieces that any such needs.
    unchecked: Option<(String, u32)>,
}

impl<'a> Court<'a> {
    pub fn new(game: &'a Game, tables: &'a Tables) -> Self {
        Self { game, tables, unchecked: None }
    }

    /// The probes as the evidence makes them, before the debate.
    pub fn recall(&mut self, analysis: &Analysis) -> Result<Vec<Probe>, VerifyError> {
        let probes = match analysis.method {
            Method::Classic { .. } => classic::probes(&self.game.position()),
            Method::Engine { margin, .. } => {
                let verdicts = verdicts(analysis, margin)?;
                let some_move_wins = analysis.moves.iter().any(|probe| probe.win().is_some());
                let recall = |probe| self.recall_move(probe, verdicts.as_ref(), some_move_wins);
                analysis.moves.iter().map(recall).collect::<Result<_, _>>()?
            }
        };
        Ok(probes.into_iter().map(|probe| with_stored_judgements(probe, analysis)).collect())
    }

    /// A missing table is reported last, so that it hides no fault.
    pub fn finish(self) -> Result<(), VerifyError> {
        self.unchecked
            .map_or(Ok(()), |(place, pieces)| Err(VerifyError::MissingTable { place, pieces }))
    }

    fn recall_move(
        &mut self,
        stored: &Probe,
        verdicts: Option<&Verdicts>,
        some_move_wins: bool,
    ) -> Result<Probe, VerifyError> {
        let (mv, mut proven, mut looked_up, mut positional) =
            (stored.mv, None, None, Vec::<Witness>::new());
        for (number, witness) in stored.witnesses.iter().enumerate() {
            let place = || format!("moves[{mv}].witnesses[{number}]");
            let kind = witness.kind();
            match &witness.evidence {
                Evidence::Proof(proof) if proven.is_none() => {
                    self.check_proof(mv, proof, place())?;
                    proven = Some(proof.clone());
                }
                Evidence::Table(ending) if looked_up.is_none() => {
                    self.check_ending(mv, *ending, place())?;
                    looked_up = Some(*ending);
                }
                Evidence::Proof(_) | Evidence::Table(_) => {
                    return Err(unsound(
                        place(),
                        "a move has at most one proof and one table value",
                    ));
                }
                Evidence::Judgement if kind.is_verdict() => {}
                Evidence::Judgement if positional.iter().any(|earlier| earlier.kind() == kind) => {
                    return Err(unsound(place(), format!("{kind} is heard twice")));
                }
                Evidence::Judgement if kind.is_positional() => {
                    positional.push(Witness::new(
                        witness.label,
                        String::new(),
                        Evidence::Judgement,
                    ));
                }
                _ => {
                    return Err(unsound(
                        place(),
                        format!("its evidence cannot support {}", witness.label),
                    ));
                }
            }
        }
        let hearing = Hearing { game: self.game, verdicts, some_move_wins };
        Ok(hearing.probe(mv, (proven, looked_up), stored.evaluation.clone(), positional))
    }

    fn check_proof(&mut self, mv: Move, proof: &Proof, place: String) -> Result<(), VerifyError> {
        if proof.mv != mv {
            return Err(unsound(place, format!("its proof is about {}", proof.mv)));
        }
        match proof.check_with(self.game, self.tables).map_err(|error| (error.missing_table, error))
        {
            Ok(()) => Ok(()),
            Err((Some(pieces), _)) => self.lack(place, pieces),
            Err((None, error)) => Err(unsound(place, format!("the proof fails {error}"))),
        }
    }

    fn check_ending(
        &mut self,
        mv: Move,
        claimed: Ending,
        place: String,
    ) -> Result<(), VerifyError> {
        let position = self.game.position();
        match self.tables.probe_move(&position, mv) {
            Some(found)
                if found.value != claimed.value
                    || found
                        .plies
                        .zip(claimed.plies)
                        .is_some_and(|(found, claimed)| found != claimed)
                    || (found.value == TableValue::Draw && claimed.plies.is_some()) =>
            {
                Err(unsound(place, format!("the tables give a {}", words::result(found))))
            }
            Some(found) if found.plies.is_some() || claimed.plies.is_none() => Ok(()),
            _ => self.lack(place, position.after(mv).occupied().count()),
        }
    }

    fn lack(&mut self, place: String, pieces: u32) -> Result<(), VerifyError> {
        if pieces > MOST_BUILT_PIECES.max(self.tables.most_pieces()) {
            return Err(unsound(
                place,
                format!("it needs a table of {pieces} pieces, and there is none"),
            ));
        }
        let (_, most) = self.unchecked.get_or_insert((place, pieces));
        *most = pieces.max(*most);
        Ok(())
    }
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
