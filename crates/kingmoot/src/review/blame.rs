//! What is wrong with a blamed move.

use kingmoot_rules::{Game, Move};

use crate::inquiry::Purpose;
use crate::{Debater, Engine, Kind, Tier};

/// What goes wrong after `played`, and what `better` does instead.
pub fn blame(engine: &mut Engine, game: &Game, played: Move, better: Move) -> String {
    let analysis = engine.debate(game, Debater::Engine, Purpose::Review(played));
    let fault = analysis.probe(played).zip(analysis.probe(better)).and_then(|(played, better)| {
        let mut facts = played.witnesses.iter().filter(|witness| witness.tier == Tier::Fact);
        let cost = facts.find(|witness| !witness.is_for() && !better.matches(witness));
        cost.or(played.witness(Kind::Outclassed))
    });
    let fault = fault.map_or(String::new(), |witness| format!("{} ", witness.text));
    format!("{fault}{better} was better.")
}
