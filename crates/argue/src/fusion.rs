//! Ways of making one opinion from several.

use serde::{Deserialize, Serialize};

use crate::opinion::{EPSILON, PRIOR_WEIGHT};
use crate::{Error, Opinion};

/// A rule for fusing opinions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fusion {
    /// Consensus and compromise (CCF): keeps what the sources share and turns conflict into
    /// uncertainty. Equal opinions count as one, and it is neither associative nor monotone.
    ConsensusCompromise,
    /// Adds the sources' evidence, so more belief never lowers the result. Sources with no
    /// uncertainty outweigh all others, and are averaged.
    Cumulative,
}

impl Fusion {
    /// Fuses opinions all at once. One opinion comes back unchanged, and none is an error.
    ///
    /// The base rate is the mean of the sources', weighted by their confidence and kept from
    /// 0.01 to 0.99.
    pub fn fuse(self, opinions: &[Opinion]) -> Result<Opinion, Error> {
        let [belief, disbelief, uncertainty] = match (opinions, self) {
            ([], _) => return Err(Error::NothingToFuse),
            ([only], _) => return Ok(*only),
            (_, Self::ConsensusCompromise) => consensus_compromise(opinions),
            (_, Self::Cumulative) => cumulative(opinions),
        }
        .map(|mass| mass.max(0.0));
        Ok(Opinion { belief, disbelief, uncertainty, base_rate: base_rate(opinions) })
    }
}

fn consensus_compromise(opinions: &[Opinion]) -> [f64; 3] {
    let least = |mass: fn(Opinion) -> f64| opinions.iter().copied().map(mass).fold(1.0, f64::min);
    let (shared_belief, shared_disbelief) = (least(Opinion::belief), least(Opinion::disbelief));
    let extra_belief = |opinion: &Opinion| opinion.belief - shared_belief;
    let extra_disbelief = |opinion: &Opinion| opinion.disbelief - shared_disbelief;
    let product = |term: &dyn Fn(&Opinion) -> f64| opinions.iter().map(term).product::<f64>();

    // A product over the others, not a quotient, so that no uncertainty needs no special case.
    let others_uncertain = |skipped: usize| -> f64 {
        let others = opinions.iter().enumerate().filter(|&(index, _)| index != skipped);
        others.map(|(_, opinion)| opinion.uncertainty).product()
    };
    let compromise = |extra: &dyn Fn(&Opinion) -> f64| {
        let alone = opinions.iter().enumerate().map(|(i, one)| extra(one) * others_uncertain(i));
        alone.sum::<f64>() + product(extra)
    };
    let (belief, disbelief) = (compromise(&extra_belief), compromise(&extra_disbelief));
    let conflict = product(&|opinion| extra_belief(opinion) + extra_disbelief(opinion))
        - product(&extra_belief)
        - product(&extra_disbelief);

    let total = belief + disbelief + conflict;
    let unshared = 1.0 - shared_belief - shared_disbelief;
    if total < EPSILON {
        return [shared_belief, shared_disbelief, unshared];
    }
    let uncertainty = product(&|opinion| opinion.uncertainty);
    let scale = (unshared - uncertainty) / total;
    [
        shared_belief + scale * belief,
        shared_disbelief + scale * disbelief,
        uncertainty + scale * conflict,
    ]
}

fn cumulative(opinions: &[Opinion]) -> [f64; 3] {
    let dogmatic = || opinions.iter().filter(|opinion| opinion.uncertainty < EPSILON);
    let count = dogmatic().count();
    if count > 0 {
        let belief = dogmatic().map(|opinion| opinion.belief).sum::<f64>() / count as f64;
        return [belief, 1.0 - belief, 0.0];
    }
    let evidence = |mass: fn(Opinion) -> f64| -> f64 {
        opinions.iter().map(|&opinion| PRIOR_WEIGHT * mass(opinion) / opinion.uncertainty).sum()
    };
    let (supporting, opposing) = (evidence(Opinion::belief), evidence(Opinion::disbelief));
    let total = supporting + opposing + PRIOR_WEIGHT;
    [supporting / total, opposing / total, PRIOR_WEIGHT / total]
}

fn base_rate(opinions: &[Opinion]) -> f64 {
    let sum = |term: fn(&Opinion) -> f64| opinions.iter().map(term).sum::<f64>();
    let confidence = sum(|opinion| 1.0 - opinion.uncertainty);
    let mean = if confidence < EPSILON {
        sum(|opinion| opinion.base_rate) / opinions.len() as f64
    } else {
        sum(|opinion| opinion.base_rate * (1.0 - opinion.uncertainty)) / confidence
    };
    mean.clamp(0.01, 0.99)
}
