//! A move as the debate hears it.

use kingmoot_rules::Position;

use crate::probe::Probe;
use crate::witness::{Kind, Label, Witness};

/// A probe, perhaps less one witness.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub position: &'a Position,
    pub probe: &'a Probe,
    /// The place of a witness that is not heard, to find out whether it is decisive.
    pub silenced: Option<usize>,
}

impl<'a> Case<'a> {
    /// The witnesses heard, each with its place.
    pub fn heard(self) -> impl Iterator<Item = (usize, &'a Witness)> {
        let witnesses = self.probe.witnesses.iter().enumerate();
        witnesses.filter(move |&(place, _)| Some(place) != self.silenced)
    }

    /// The label of its first witness of some kinds.
    pub fn label(self, is_wanted: impl Fn(Kind) -> bool) -> Option<Label> {
        self.heard().map(|(_, witness)| witness.label).find(|label| is_wanted(label.kind))
    }

    pub fn has(self, kind: Kind) -> bool {
        self.label(|own| own == kind).is_some()
    }

    pub fn wins(self) -> bool {
        self.label(Kind::is_win).is_some()
    }

    pub fn loses(self) -> bool {
        self.label(Kind::is_loss).is_some()
    }
}
