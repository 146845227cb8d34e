//! Sentences, with the witnesses that they rest on.

use kingmoot_debate::{Probe, Reason, Witness};
use kingmoot_rules::Move;

use crate::phrase;
use crate::phrase::Phrase;

/// A summary, or why not a move.
#[derive(Default)]
pub struct Passage {
    /// The sentences.
    pub words: Phrase,
    /// The witnesses.
    pub reasons: Vec<Reason>,
    /// The move that the last sentence was about.
    pub(crate) subject: Option<Move>,
}

impl Passage {
    pub(crate) fn add(&mut self, sentence: impl Into<Phrase>) {
        let gap = if self.words.is_empty() { "" } else { " " };
        (self.words, self.subject) =
            (phrase![std::mem::take(&mut self.words), gap, sentence], None);
    }

    pub(crate) fn rest_on(&mut self, probe: &Probe, witness: &Witness) {
        let place = probe.witnesses.iter().position(|own| std::ptr::eq(own, witness));
        self.reasons.extend(place.map(|place| Reason::new(probe.mv, place)));
    }

    pub(crate) fn rest_on_verdict(&mut self, probe: &Probe) {
        if let Some(verdict) = probe.witnesses.iter().find(|witness| witness.kind().is_verdict()) {
            self.rest_on(probe, verdict);
        }
    }

    pub(crate) fn quote(&mut self, probe: &Probe, witness: &Witness) {
        self.quote_after("", probe, witness);
    }

    /// Quotes a witness after some words. If the passage has just been about its move, it says "It".
    pub(crate) fn quote_after(&mut self, opening: &str, probe: &Probe, witness: &Witness) {
        let sentence = Phrase::from(&witness.spans[..]);
        match opening.is_empty() && self.subject == Some(probe.mv) {
            true => self.add(sentence.with_pronoun(probe.mv)),
            false => self.add(phrase![opening, sentence]),
        }
        self.subject = Some(probe.mv);
        self.rest_on(probe, witness);
    }
}
