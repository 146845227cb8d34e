//! Dung's abstract argumentation frameworks, under grounded semantics.

use serde::{Deserialize, Serialize};

use crate::Error;

/// An argument's standing in the grounded labelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "GroundedLabel"))]
#[serde(rename_all = "lowercase")]
pub enum Label {
    /// Accepted: every attacker is out.
    In,
    /// Defeated: an attacker is in.
    Out,
    /// Neither, as in a cycle that nothing breaks.
    Undecided,
}

/// Arguments, numbered from 0 as they are added, and the attacks between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Framework {
    /// The targets of each argument.
    targets: Vec<Vec<usize>>,
}

impl Framework {
    /// A framework with no argument.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an argument, and returns its number.
    pub fn add_argument(&mut self) -> usize {
        self.targets.push(Vec::new());
        self.targets.len() - 1
    }

    /// Adds an attack. Cycles and self-attacks are allowed; adding one twice changes nothing.
    pub fn add_attack(&mut self, attacker: usize, target: usize) -> Result<(), Error> {
        if attacker.max(target) >= self.targets.len() {
            return Err(Error::UnknownNode(attacker.max(target)));
        }
        if !self.targets[attacker].contains(&target) {
            self.targets[attacker].push(target);
        }
        Ok(())
    }

    /// Removes an attack, if it is there.
    pub fn remove_attack(&mut self, attacker: usize, target: usize) {
        if let Some(targets) = self.targets.get_mut(attacker) {
            targets.retain(|&other| other != target);
        }
    }

    /// Each attack, as its attacker and its target.
    pub fn attacks(&self) -> impl Iterator<Item = (usize, usize)> {
        let by_attacker = self.targets.iter().enumerate();
        by_attacker.flat_map(|(from, targets)| targets.iter().map(move |&to| (from, to)))
    }

    /// The grounded labelling, by argument number. It takes linear time.
    pub fn grounded(&self) -> Vec<Label> {
        let mut live_attackers = vec![0_usize; self.targets.len()];
        self.attacks().for_each(|(_, target)| live_attackers[target] += 1);

        let mut labels = vec![Label::Undecided; self.targets.len()];
        let mut accepted: Vec<usize> =
            (0..labels.len()).filter(|&argument| live_attackers[argument] == 0).collect();
        while let Some(argument) = accepted.pop() {
            labels[argument] = Label::In;
            for &defeated in &self.targets[argument] {
                if std::mem::replace(&mut labels[defeated], Label::Out) == Label::Out {
                    continue;
                }
                for &defended in &self.targets[defeated] {
                    live_attackers[defended] -= 1;
                    if live_attackers[defended] == 0 {
                        accepted.push(defended);
                    }
                }
            }
        }
        labels
    }
}
