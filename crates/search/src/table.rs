//! The transposition table.
//!
//! An entry is one atomic word, so threads share the table with no lock and never read half an
//! entry. The price is a 24-bit check: about one probe in four million believes another position's
//! entry. That can cost a little accuracy but never legality, since a move is kept as an index.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[cfg(not(target_family = "wasm"))]
use memmap2::MmapMut;

use crate::Score;
#[cfg(target_family = "wasm")]
use crate::heap::Heap as MmapMut;

/// The memory for the hash table could not be had.
#[derive(Debug, thiserror::Error)]
#[error("cannot allocate a hash table of {megabytes} MB: {cause}")]
pub struct HashError {
    megabytes: usize,
    cause: std::io::Error,
}

/// How a stored score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    AtMost = 1,
    AtLeast = 2,
    Exact = 3,
}

/// From the lowest bit: score 16, move 8, depth 8, bound 2, age 6, check 24. Zero is empty.
#[derive(Clone, Copy)]
pub(crate) struct Entry(u64);

impl Entry {
    const NO_MOVE: u8 = u8::MAX;
    /// The depth of a value that was given from outside. No search reaches it.
    pub const SETTLED: i32 = u8::MAX as i32;

    #[inline(always)]
    pub fn score(self, ply: usize) -> Score {
        Score((self.0 as i16).into()).nearer_by(-(ply as i32))
    }

    /// The best move's place in the generator's order.
    #[inline(always)]
    pub fn move_index(self) -> Option<usize> {
        let index = (self.0 >> 16) as u8;
        (index != Self::NO_MOVE).then_some(index.into())
    }

    #[inline(always)]
    pub fn depth(self) -> i32 {
        ((self.0 >> 24) as u8).into()
    }

    /// Whether the true score is at least the stored one.
    #[inline(always)]
    pub fn is_lower_bound(self) -> bool {
        self.0 >> 32 & Bound::AtLeast as u64 != 0
    }

    /// Whether the true score is at most the stored one.
    #[inline(always)]
    pub fn is_upper_bound(self) -> bool {
        self.0 >> 32 & Bound::AtMost as u64 != 0
    }

    #[inline(always)]
    fn searches_ago(self, age: u8) -> i32 {
        (age.wrapping_sub((self.0 >> 34) as u8) & AGE_MASK).into()
    }

    #[inline(always)]
    fn is_for(self, key: u64) -> bool {
        self.0 >> 40 == key & CHECK_MASK && self.0 != 0
    }
}

/// What a search found at a node.
pub(crate) struct Finding {
    pub score: Score,
    pub bound: Bound,
    pub depth: i32,
    pub move_index: Option<usize>,
}

const AGE_MASK: u8 = 63;
const CHECK_MASK: u64 = (1 << 24) - 1;
/// An entry loses this many plies of worth with each later search.
const AGEING: i32 = 4;
/// A position's entry gives way to a result at most this much shallower.
const SHALLOWER_REPLACES: i32 = 2;

/// About one node in four is stored, and the table should stay at most half full.
const BYTES_PER_NODE: u64 = 4;
const FEWEST_BYTES: usize = 1 << 18;

type Bucket = [AtomicU64; 4];

/// Owns the table's memory, and uses as much of it as the longest search so far has called for.
///
/// Touching fresh memory costs about a millisecond a megabyte, so a short search that strewed its
/// entries over a large table would overrun its time.
pub(crate) struct Table {
    /// A mapping costs nothing until it is touched, and can use huge pages.
    memory: MmapMut,
    /// The bytes in use: the whole, halved some number of times. The rest are zero.
    in_use: usize,
    age: u8,
    used: bool,
}

impl Table {
    pub fn new(megabytes: usize) -> Result<Self, HashError> {
        let memory = MmapMut::map_anon(megabytes.max(1).saturating_mul(1 << 20))
            .map_err(|cause| HashError { megabytes, cause })?;
        // Only a hint: the table works without huge pages.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { in_use: Self::smallest(memory.len()), memory, age: 0, used: false })
    }

    fn smallest(mut bytes: usize) -> usize {
        while bytes / 2 >= FEWEST_BYTES && bytes.is_multiple_of(2 * size_of::<Bucket>()) {
            bytes /= 2;
        }
        bytes
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.used) {
            self.memory[..self.in_use].fill(0);
        }
        (self.in_use, self.age) = (Self::smallest(self.memory.len()), 0);
    }

    /// Makes room for a search of about this size, and ages the entries so far.
    pub fn start_search(&mut self, nodes: u64, must_stop: impl Fn() -> bool) {
        const BUCKET: usize = size_of::<Bucket>();
        self.age = (self.age + 1) & AGE_MASK;
        let before = self.in_use;
        while self.in_use < self.memory.len() && (self.in_use as u64) / BYTES_PER_NODE < nodes {
            self.in_use *= 2;
        }
        let growth = self.in_use / before;
        if self.used && growth > 1 {
            // An entry does not say which of its bucket's successors is its own, so each gets it.
            // A large table takes long to spread, and giving up only loses entries.
            let goes_on = |bucket: &usize| !bucket.is_multiple_of(4096) || !must_stop();
            for bucket in (1..self.in_use / BUCKET).rev().take_while(goes_on) {
                let source = bucket / growth * BUCKET;
                self.memory.copy_within(source..source + BUCKET, bucket * BUCKET);
            }
        }
    }

    /// The table as threads share it.
    #[allow(unsafe_code)]
    pub fn share(&mut self) -> SharedTable<'_> {
        self.used = true;
        let count = self.in_use / size_of::<Bucket>();
        // SAFETY: the memory is aligned, holds `count` buckets and is borrowed exclusively
        // for as long as the slice lives, and any bytes are a valid `AtomicU64`.
        let buckets = unsafe { std::slice::from_raw_parts(self.memory.as_mut_ptr().cast(), count) };
        SharedTable { buckets, age: self.age }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct SharedTable<'a> {
    buckets: &'a [Bucket],
    age: u8,
}

impl SharedTable<'_> {
    #[inline(always)]
    fn index(&self, key: u64) -> usize {
        kingmoot_rules::high_product(key, self.buckets.len() as u64) as usize
    }

    /// Starts loading a position's bucket, which is otherwise the search's longest wait.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn prefetch(&self, key: u64) {
        let _bucket = self.buckets.as_ptr().wrapping_add(self.index(key));
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault.
        unsafe {
            std::arch::x86_64::_mm_prefetch(_bucket.cast(), std::arch::x86_64::_MM_HINT_T0);
        }
    }

    #[inline(always)]
    pub fn probe(&self, key: u64) -> Option<Entry> {
        let bucket = &self.buckets[self.index(key)];
        bucket.iter().map(|slot| Entry(slot.load(Relaxed))).find(|entry| entry.is_for(key))
    }

    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut finding: Finding) {
        let bucket = &self.buckets[self.index(key)];
        let (mut victim, mut least_worth) = (&bucket[0], i32::MAX);
        for slot in bucket {
            let old = Entry(slot.load(Relaxed));
            let worth = old.depth() - AGEING * old.searches_ago(self.age);
            if old.is_for(key) {
                if finding.bound != Bound::Exact && finding.depth + SHALLOWER_REPLACES < worth {
                    return;
                }
                finding.move_index = finding.move_index.or(old.move_index());
                victim = slot;
                break;
            }
            let worth = if old.0 == 0 { i32::MIN } else { worth };
            if worth < least_worth {
                (victim, least_worth) = (slot, worth);
            }
        }
        let index = finding.move_index.and_then(|index| u8::try_from(index).ok());
        let word = u64::from(finding.score.nearer_by(ply as i32).0 as u16)
            | u64::from(index.unwrap_or(Entry::NO_MOVE)) << 16
            | u64::from(finding.depth as u8) << 24
            | (finding.bound as u64) << 32
            | u64::from(self.age) << 34
            | key << 40;
        victim.store(word, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_survive_growth_and_not_clearing() {
        let keys = || (1..2000_u64).map(|number| number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut table = Table::new(3).unwrap();
        for key in keys() {
            let score = Score::win_in(9);
            table.share().store(
                key,
                4,
                Finding { score, bound: Bound::Exact, depth: 7, move_index: Some(3) },
            );
        }
        table.start_search(u64::MAX, || false);
        assert_eq!(table.in_use, 3 << 20);
        for key in keys() {
            let entry = table.share().probe(key).unwrap();
            assert_eq!(
                (entry.score(6), entry.depth(), entry.move_index()),
                (Score::win_in(11), 7, Some(3))
            );
        }
        table.clear();
        assert!(table.memory.iter().all(|&byte| byte == 0));
    }
}
