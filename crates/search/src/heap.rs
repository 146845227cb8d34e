//! The hash table's memory in WebAssembly, which has no mappings.

use std::io;
use std::ops::{Deref, DerefMut, Range};

/// Zeroed bytes that start on a cache line.
pub struct Heap {
    bytes: Vec<u8>,
    aligned: Range<usize>,
}

impl Heap {
    const ALIGNMENT: usize = 64;

    pub fn map_anon(length: usize) -> io::Result<Self> {
        let (mut bytes, room) = (Vec::<u8>::new(), length.saturating_add(Self::ALIGNMENT));
        bytes.try_reserve_exact(room)?;
        bytes.resize(room, 0);
        let start = bytes.as_ptr().addr().wrapping_neg() % Self::ALIGNMENT;
        Ok(Self { bytes, aligned: start..start + length })
    }
}

impl Deref for Heap {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes[self.aligned.clone()]
    }
}

impl DerefMut for Heap {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.aligned.clone()]
    }
}
