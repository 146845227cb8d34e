//! The tree of a proof.

use std::cmp::Reverse;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Move;

/// Moves, each with the play that follows it. In JSON it is an object keyed by move, and a leaf
/// is `{}`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "{ [move: Move]: ProofTree }"))]
pub struct ProofTree(Box<[(Move, ProofTree)]>);

impl ProofTree {
    /// Each move from here, with its own tree.
    pub fn branches(&self) -> impl ExactSizeIterator<Item = (Move, &Self)> {
        self.0.iter().map(|(mv, tree)| (*mv, tree))
    }

    /// Whether the proof ends here.
    pub fn is_leaf(&self) -> bool {
        self.0.is_empty()
    }

    /// The plies of the longest line. It walks the whole tree.
    pub fn depth(&self) -> u32 {
        self.branches().map(|(_, tree)| tree.depth() + 1).max().unwrap_or(0)
    }

    /// How many moves the tree holds. It walks the whole tree.
    pub fn size(&self) -> usize {
        self.branches().map(|(_, tree)| tree.size() + 1).sum()
    }

    pub(super) fn longest_branch(&self) -> Option<(Move, &Self)> {
        self.branches().min_by_key(|(_, tree)| Reverse(tree.depth()))
    }
}

impl FromIterator<(Move, ProofTree)> for ProofTree {
    fn from_iter<I: IntoIterator<Item = (Move, Self)>>(branches: I) -> Self {
        Self(branches.into_iter().collect())
    }
}

impl Serialize for ProofTree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.branches())
    }
}

impl<'de> Deserialize<'de> for ProofTree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Branches;

        impl<'de> Visitor<'de> for Branches {
            type Value = ProofTree;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object keyed by move")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<ProofTree, A::Error> {
                let mut branches: Vec<(Move, ProofTree)> = Vec::new();
                while let Some(branch) = map.next_entry()? {
                    branches.push(branch);
                }
                // JSON tools may reorder keys, and that must not change the proof.
                branches.sort_by_key(|(mv, _)| *mv);
                Ok(ProofTree(branches.into()))
            }
        }

        deserializer.deserialize_map(Branches)
    }
}
