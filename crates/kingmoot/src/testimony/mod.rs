//! The engine's witnesses: evidence, put into the scheme and into words.

mod facts;
mod positional;
mod verdict;

use kingmoot_rules::{Game, Move, Proof};
use kingmoot_tables::Ending;

pub(crate) use positional::{narrow_path, positional};
pub(crate) use verdict::Verdicts;

use crate::{Evaluation, Probe, Witness};

/// What every move of one debate is heard against.
pub(crate) struct Hearing<'a> {
    pub game: &'a Game,
    pub verdicts: Option<&'a Verdicts>,
    pub some_move_wins: bool,
}

impl Hearing<'_> {
    /// A move with its witnesses: the facts, the search's verdict, then the positional reasons.
    pub fn probe(
        &self,
        mv: Move,
        evidence: (Option<Proof>, Option<Ending>),
        evaluation: Option<Evaluation>,
        positional: Vec<Witness>,
    ) -> Probe {
        let mut witnesses = facts::facts(self.game, mv, evidence, self.some_move_wins);
        if let Some((verdicts, evaluation)) = self.verdicts.zip(evaluation.as_ref()) {
            let position = self.game.position();
            witnesses.extend(verdicts.witnesses(&position, mv, evaluation, witnesses.last()));
        }
        witnesses.extend(positional);
        Probe::new(mv, evaluation, witnesses)
    }
}
