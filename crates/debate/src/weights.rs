//! How much evidence each of the engine's witnesses brings to the graded layer.

use kingmoot_argue::{Fusion, Opinion};
use kingmoot_search::Score;
use serde::{Deserialize, Serialize};

use crate::trust::Trust;
use crate::witness::{Group, Kind, Label, Stance, Witness};

/// The evidence that each kind of the engine's witnesses brings, in units of which the base rate
/// has 2. An analysis keeps them, so that it can be checked after they have been tuned again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weights {
    outcome: f64,
    per_piece: f64,
    /// The search's value counts these already, so they only settle near ties. So does the book.
    #[serde(default)]
    consequence: f64,
    within_margin: f64,
    /// What a rival's reasons must make up to displace the search's first choice.
    first_choice: f64,
    /// And this much more for each hundredth of a man that it may be behind.
    per_hundredth_behind: f64,
    /// More than all the positional reasons that one move can have.
    outclassed: f64,
    outclassed_per_man: f64,
    /// These two are before the trust in their kind discounts them.
    positional: f64,
    narrow_path_per_percent: f64,
}

impl Weights {
    pub(crate) const CURRENT: Self = Self {
        outcome: 60.0,
        per_piece: 2.0,
        consequence: 0.3,
        within_margin: 1.0,
        first_choice: 0.02,
        per_hundredth_behind: 0.3,
        outclassed: 20.0,
        outclassed_per_man: 10.0,
        positional: 2.0,
        narrow_path_per_percent: 0.06,
    };

    /// A witness's own opinion and the trust in it. It believes and never disbelieves, so that a
    /// reason can only raise its move and an objection only lower it.
    pub(crate) fn voice(&self, label: Label, trust: &Trust) -> Option<(Opinion, Opinion)> {
        let size = f64::from(label.size());
        let evidence = match label.kind {
            kind if kind.is_win() || kind.is_loss() => self.outcome,
            Kind::WinsPieces | Kind::LosesPieces => self.per_piece * size,
            // Just enough to restore a contender's odds.
            Kind::Compensation => self.per_piece * size * (1.0 + self.within_margin),
            kind if matches!(kind.group(), Group::Consequence | Group::Book) => self.consequence,
            Kind::SearchBest => self.within_margin + self.first_choice,
            Kind::SearchClose => (self.within_margin - self.per_hundredth_behind * size).max(0.0),
            Kind::Outclassed => {
                (self.outclassed + self.outclassed_per_man * size / 100.0).min(self.outcome)
            }
            Kind::NarrowPath => self.narrow_path_per_percent * size,
            kind if kind.is_positional() => self.positional,
            // A draw counts as level, and a playable move is neither praised nor blamed.
            _ => return None,
        };
        let heard = if label.kind.is_positional() { trust.of(label.kind) } else { 1.0 };
        Opinion::from_evidence(evidence, 0.0)
            .ok()
            .zip(Opinion::new(heard, 0.0, 1.0 - heard, 0.5).ok())
    }

    /// How much of a witness is heard, from 0 to 1.
    pub(crate) fn heard(&self, label: Label, trust: &Trust) -> f64 {
        self.voice(label, trust).map_or(0.0, |(own, trust)| own.discounted(trust).belief())
    }

    /// The most that a rival may be behind the leader, within the margin, and still win on its
    /// witnesses. Play tests a rival at no other score.
    pub(crate) fn lag_made_up(
        &self,
        rival: &[Witness],
        leader: &[Witness],
        margin: Score,
        trust: &Trust,
    ) -> Option<Score> {
        let strength = |witnesses: &[Witness], verdict: Label| {
            self.strength(witnesses.iter().map(|witness| witness.label).chain([verdict]), trust)
        };
        let to_beat = strength(leader, Kind::SearchBest.into());
        let wins =
            |&hundredths: &i32| strength(rival, Kind::SearchClose.of(hundredths as u32)) > to_beat;
        let hundredths = (0..=margin.0 * 100 / Score::MAN).take_while(wins).last()?;
        Some(Score(hundredths * Score::MAN / 100))
    }

    /// The strength that the graded layer would give a move with these witnesses.
    fn strength(&self, labels: impl IntoIterator<Item = Label>, trust: &Trust) -> f64 {
        let heard = |label: Label| {
            let (own, trust) = self.voice(label, trust)?;
            let heard = own.discounted(trust);
            Some(if label.kind.stance() == Stance::Reason { heard } else { heard.negated() })
        };
        let pool: Vec<Opinion> = labels.into_iter().filter_map(heard).collect();
        Fusion::Cumulative.fuse(&pool).unwrap_or(Opinion::VACUOUS).expectation()
    }

    /// The trust at which a positional witness shifts a contender's log-odds by about this much.
    #[doc(hidden)]
    pub fn trust_for(kind: Kind, log_odds: f64) -> f64 {
        let Self { within_margin, positional, .. } = Self::CURRENT;
        // A contender's odds are (1 + the evidence for it) to (1 + the evidence against).
        let evidence =
            log_odds * if kind.stance() == Stance::Reason { 1.0 + within_margin } else { 1.0 };
        let belief = |evidence| Opinion::from_evidence(evidence, 0.0).map_or(0.0, Opinion::belief);
        (belief(evidence) / belief(positional)).min(1.0)
    }
}
