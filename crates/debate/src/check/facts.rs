//! Checks proofs against the rules, and table values against the tables.

use kingmoot_rules::{Game, Move, Proof, TableValue};
use kingmoot_tables::{Ending, MOST_BUILT_PIECES, Tables};

use super::{VerifyError, unsound};
use crate::evidence::Finding;
use crate::evidence::tables::{is_in_doubt, outruns_the_draw};
use crate::probe::Probe;
use crate::witness::{Evidence, Group};

const OUT_OF_TIME: &str = "the forty-move rule or a repetition may draw the game first";

pub struct FactChecker<'a> {
    game: &'a Game,
    tables: &'a Tables,
    /// The first fact that no table at hand can check, and the most pieces that any such needs.
    unchecked: Option<(String, u32)>,
}

impl<'a> FactChecker<'a> {
    pub fn new(game: &'a Game, tables: &'a Tables) -> Self {
        Self { game, tables, unchecked: None }
    }

    /// A move's evidence, with its proof and its table value checked.
    pub fn recall(&mut self, stored: &Probe) -> Result<Finding, VerifyError> {
        let (mv, evaluation) = (stored.mv, stored.evaluation.clone());
        let mut finding = Finding { evaluation, is_natural: stored.natural, ..Finding::new(mv) };
        for (number, witness) in stored.witnesses.iter().enumerate() {
            let place = format!("moves[{mv}].witnesses[{number}]");
            match &witness.evidence {
                Evidence::Proof(proof) if finding.proof.is_none() => {
                    self.check_proof(mv, proof, place)?;
                    finding.proof = Some(proof.clone());
                }
                Evidence::Table(ending) if finding.ending.is_none() => {
                    self.check_ending(mv, *ending, place)?;
                    finding.ending = Some(*ending);
                }
                Evidence::Proof(_) | Evidence::Table(_) => {
                    return Err(unsound(place, "a move has at most one proof and one table value"));
                }
                Evidence::Judgement
                    if !matches!(witness.kind().group(), Group::Fact | Group::Classic) => {}
                _ => {
                    return Err(unsound(
                        place,
                        format!("its evidence cannot support {}", witness.label),
                    ));
                }
            }
        }
        Ok(finding)
    }

    pub fn missing(self) -> Option<VerifyError> {
        self.unchecked.map(|(place, pieces)| VerifyError::MissingTable { place, pieces })
    }

    fn check_proof(&mut self, mv: Move, proof: &Proof, place: String) -> Result<(), VerifyError> {
        if proof.mv != mv {
            return Err(unsound(place, format!("its proof is about {}", proof.mv)));
        }
        match proof.check_with(self.game, self.tables).map_err(|error| (error.missing_table, error))
        {
            Ok(()) if outruns_the_draw(self.game, proof, self.tables) => Ok(()),
            Ok(()) => Err(unsound(place, OUT_OF_TIME)),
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
        if is_in_doubt(self.game, mv, claimed) {
            return Err(unsound(place, OUT_OF_TIME));
        }
        match self.tables.probe_move(&position, mv) {
            Some(found)
                if found.value != claimed.value
                    || found
                        .plies
                        .zip(claimed.plies)
                        .is_some_and(|(found, claimed)| found != claimed)
                    || (found.value == TableValue::Draw && claimed.plies.is_some()) =>
            {
                let plies = found.plies.map_or(String::new(), |plies| format!(" at ply {plies}"));
                Err(unsound(place, format!("the tables give a {}{plies}", found.value.name())))
            }
            // Only a build of six pieces or more knows which wins are spoiled.
            Some(found) if claimed.is_spoiled && !found.is_spoiled => Err(unsound(
                place,
                "the tables at hand do not give it as drawn by the forty-move rule",
            )),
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
