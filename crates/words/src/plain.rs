//! The passages of a debate whose witnesses make no claims, such as the classic player's. They can
//! only quote the witnesses.

use kingmoot_debate::contrast::Contrast;
use kingmoot_debate::{Probe, Status, Term, Tier};
use kingmoot_rules::Position;

use crate::passage::Passage;
use crate::phrase;

/// The choice, its best reason, and one more.
pub fn summary(passage: &mut Passage, position: &Position, chosen: &Probe, rivals: &[Probe]) {
    let mv = chosen.mv;
    let own = chosen.standing().filter(|witness| witness.is_for() || witness.kind().is_loss());
    let mut reasons: Vec<_> = own.map(|witness| (chosen, witness)).collect();
    reasons.sort_by_key(|(_, witness)| (witness.tier != Tier::Fact, !witness.decisive));
    let decisive = rivals.iter().find_map(|probe| {
        let mut faults = Contrast { position, probe, other: chosen }.unshared(false);
        Some((probe, faults.find(|fault| fault.decisive)?))
    });
    if rivals.is_empty() {
        passage.add(phrase![mv, " is the only legal move."]);
    } else if rivals.iter().all(|rival| rival.status == Status::Refuted) {
        passage.add(phrase!["Every move but ", mv, " is refuted."]);
    } else if reasons.is_empty() {
        passage.add(phrase!["Nothing speaks for ", mv, ", but no move has a better case."]);
    }
    let second = decisive.or(reasons.get(1).copied());
    for (probe, witness) in reasons.into_iter().take(1).chain(second) {
        passage.quote(probe, witness);
    }
}

/// Why a move lost to the chosen one, which first differs from it on the term given.
pub fn why_not(contrast: Contrast, term: Option<Term>) -> Passage {
    let Contrast { probe, other: chosen, .. } = contrast;
    let (mv, best, mut passage) = (probe.mv, chosen.mv, Passage::default());
    let (fault, merit) =
        (contrast.unshared(false).next(), contrast.reversed().unshared(true).next());
    match term {
        None => {
            passage.add(phrase![mv, " ties with ", best, ", which only comes first in the list."])
        }
        Some(Term::Material) => {
            passage.add(phrase![mv, " has as good a case, but ", best, " leaves more material."])
        }
        _ if fault.or(merit).is_none() => {
            passage.add(phrase![
                "The same kinds of reason speak for ",
                mv,
                " and ",
                best,
                ", but weigh more for ",
                best,
                "."
            ]);
        }
        _ => {
            fault.into_iter().for_each(|fault| passage.quote(probe, fault));
            merit.into_iter().for_each(|merit| passage.quote(chosen, merit));
        }
    }
    passage
}
