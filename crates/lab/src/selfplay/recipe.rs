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
    /// The version of Kingmoot, since another may search differently.
    pub release: [u32; 3],
}

impl Recipe {
    pub(super) fn this_release() -> [u32; 3] {
        let mut parts = env!("CARGO_PKG_VERSION").split(['.', '-', '+']).flat_map(str::parse);
        [(); 3].map(|()| parts.next().expect("Cargo checks that it has three numbers"))
    }

    pub(super) fn to_bytes(self) -> Vec<u8> {
        let words = [&[self.network, self.table_pieces][..], &self.shard.parts(), &self.release];
        let long = [self.seed, self.nodes].into_iter().flat_map(u64::to_le_bytes);
        long.chain(words.concat().into_iter().flat_map(u32::to_le_bytes)).collect()
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&seed, rest) = bytes.split_first_chunk()?;
        let (&nodes, rest) = rest.split_first_chunk()?;
        let (words, []) = rest.as_chunks() else { return None };
        let [network, table_pieces, number, count, release @ ..] =
            <[[u8; 4]; 7]>::try_from(words).ok()?.map(u32::from_le_bytes);
        let [seed, nodes] = [seed, nodes].map(u64::from_le_bytes);
        Some(Self {
            seed,
            nodes,
            network,
            table_pieces,
            shard: Shard::new(number, count)?,
            release,
        })
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--seed {} --nodes {}", self.seed, self.nodes)?;
        if self.shard != Shard::WHOLE {
            write!(f, " --shard {}", self.shard)?;
        }
        let Self { network, table_pieces, release: [major, minor, patch], .. } = self;
        write!(f, ", the network {network:08x}, tables of {table_pieces} pieces")?;
        write!(f, " and Kingmoot {major}.{minor}.{patch}")
    }
}
