//! The first edition of the wording, which must not change.
//!
//! The classic player still speaks it, and the engine's analyses that were saved in it are checked
//! against it. The engine itself never does.

mod explain;
mod principles;
mod proofs;
mod tables;
mod tactics;
mod verdicts;

use kingmoot_rules::{Game, Move};

pub use principles::recall as recall_principle;
pub use verdicts::Verdicts;

use crate::debate::Term;
use crate::{Analysis, Evidence, Witness};

/// Gives a debate its summary, and each rival the reason that it lost on its term.
pub fn word(analysis: &mut Analysis, lost_on: &[Option<Term>]) {
    if let [chosen, rivals @ ..] = &mut analysis.moves[..] {
        for (rival, &term) in rivals.iter_mut().zip(lost_on) {
            rival.why_not = Some(explain::contrast(rival, chosen, term));
        }
    }
    analysis.summary = explain::summary(analysis);
}

/// A fact as that edition gave it: with a sentence, and no claim.
pub fn word_fact(game: &Game, mv: Move, fact: Witness) -> Witness {
    let fact = Witness { claim: None, ..fact };
    match fact.evidence {
        Evidence::Table(ending) => tables::word(game, mv, ending, fact),
        _ => proofs::word(game, fact),
    }
}
