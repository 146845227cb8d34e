//! Jøsang's binomial opinions.

use serde::{Deserialize, Serialize};

use crate::Error;

/// Differences below this are rounding.
pub(crate) const EPSILON: f64 = 1e-9;

/// The weight of the base rate, in units of evidence.
pub(crate) const PRIOR_WEIGHT: f64 = 2.0;

/// Belief, disbelief and uncertainty, which add up to 1, and the base rate that stands in for
/// what is uncertain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(try_from = "Unchecked")]
pub struct Opinion {
    pub(crate) belief: f64,
    pub(crate) disbelief: f64,
    pub(crate) uncertainty: f64,
    pub(crate) base_rate: f64,
}

impl Opinion {
    /// Full belief. As a trust, it passes an opinion on unchanged.
    pub const CERTAIN: Self =
        Self { belief: 1.0, disbelief: 0.0, uncertainty: 0.0, base_rate: 0.5 };

    /// No evidence either way, at even odds.
    pub const VACUOUS: Self =
        Self { belief: 0.0, disbelief: 0.0, uncertainty: 1.0, base_rate: 0.5 };

    /// An opinion, if the first three are shares of one and the base rate is between 0 and 1.
    pub fn new(
        belief: f64,
        disbelief: f64,
        uncertainty: f64,
        base_rate: f64,
    ) -> Result<Self, Error> {
        let masses = [belief, disbelief, uncertainty];
        let shares = masses.iter().all(|mass| (0.0..=1.0 + EPSILON).contains(mass));
        if !shares || (masses.iter().sum::<f64>() - 1.0).abs() > EPSILON {
            return Err(Error::Masses(belief, disbelief, uncertainty));
        }
        if !(base_rate > 0.0 && base_rate < 1.0) {
            return Err(Error::BaseRate(base_rate));
        }
        Ok(Self { belief, disbelief, uncertainty, base_rate })
    }

    /// The opinion that amounts of evidence for and against give, at even odds.
    pub fn from_evidence(supporting: f64, opposing: f64) -> Result<Self, Error> {
        let total = supporting + opposing + PRIOR_WEIGHT;
        Self::new(supporting / total, opposing / total, PRIOR_WEIGHT / total, 0.5)
    }

    /// The share of evidence for.
    pub const fn belief(self) -> f64 {
        self.belief
    }

    /// The share of evidence against.
    pub const fn disbelief(self) -> f64 {
        self.disbelief
    }

    /// The share that evidence leaves open.
    pub const fn uncertainty(self) -> f64 {
        self.uncertainty
    }

    /// The probability in the absence of evidence.
    pub const fn base_rate(self) -> f64 {
        self.base_rate
    }

    /// The probability to act on: belief, plus the base rate's share of the uncertainty.
    pub fn expectation(self) -> f64 {
        self.belief + self.base_rate * self.uncertainty
    }

    /// The same opinion about the opposite claim.
    #[must_use]
    pub fn negated(self) -> Self {
        Self {
            belief: self.disbelief,
            disbelief: self.belief,
            uncertainty: self.uncertainty,
            base_rate: 1.0 - self.base_rate,
        }
    }

    /// This opinion as heard from a source: what is not trusted becomes uncertainty.
    #[must_use]
    pub fn discounted(self, trust: Self) -> Self {
        Self {
            belief: trust.belief * self.belief,
            disbelief: trust.belief * self.disbelief,
            uncertainty: trust.disbelief + trust.uncertainty + trust.belief * self.uncertainty,
            base_rate: self.base_rate,
        }
    }
}

#[derive(Deserialize)]
struct Unchecked {
    belief: f64,
    disbelief: f64,
    uncertainty: f64,
    base_rate: f64,
}

impl TryFrom<Unchecked> for Opinion {
    type Error = Error;

    fn try_from(raw: Unchecked) -> Result<Self, Error> {
        Self::new(raw.belief, raw.disbelief, raw.uncertainty, raw.base_rate)
    }
}
