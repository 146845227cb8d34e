//! The header of a file of self-play games.

use std::fmt;

use crate::Shard;

/// What decides a file's games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The seed.
    pub seed: u64,
    /// The nodes of each search.
    pub nodes: u64,
    /// The network's checksum.
    pub network: u32,
    /// The most pieces in the endgame tables.
    pub table_pieces: u32,
    /// Which of the run's games the file holds.
    pub shard: Shard,
}

impl Recipe {
    /// Only a shard's header says which part it is.
    pub(super) fn to_bytes(self) -> Vec<u8> {
        let shard = self.shard.parts().map(u32::to_le_bytes);
        let shard = if self.shard == Shard::WHOLE { &[] } else { shard.as_flattened() };
        let (seed, nodes) = (self.seed.to_le_bytes(), self.nodes.to_le_bytes());
        let judges = [self.network, self.table_pieces].map(u32::to_le_bytes);
        [&seed[..], &nodes, judges.as_flattened(), shard].concat()
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&seed, rest) = bytes.split_first_chunk()?;
        let (&nodes, rest) = rest.split_first_chunk()?;
        let (&network, rest) = rest.split_first_chunk()?;
        let (&table_pieces, rest) = rest.split_first_chunk()?;
        let shard = match rest.as_chunks() {
            ([], []) => Shard::WHOLE,
            (&[number, count], []) => {
                Shard::new(u32::from_le_bytes(number), u32::from_le_bytes(count)).ok()?
            }
            _ => return None,
        };
        Some(Self {
            seed: u64::from_le_bytes(seed),
            nodes: u64::from_le_bytes(nodes),
            network: u32::from_le_bytes(network),
            table_pieces: u32::from_le_bytes(table_pieces),
            shard,
        })
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--seed {} --nodes {}", self.seed, self.nodes)?;
        if self.shard != Shard::WHOLE {
            write!(f, " --shard {}", self.shard)?;
        }
        write!(f, ", the network {:08x} and tables of {} pieces", self.network, self.table_pieces)
    }
}
