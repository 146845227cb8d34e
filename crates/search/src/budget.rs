//! The nodes and time that a piece of work may use.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

/// A signal that ends thinking from another thread. Clones share it, and it stays raised.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>, Option<fn() -> bool>);

impl Stop {
    /// A signal that is not yet raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// A signal that also counts as raised when `ask` says so: for a host with no second thread.
    #[doc(hidden)]
    pub fn asking(ask: fn() -> bool) -> Self {
        Self(Arc::default(), Some(ask))
    }

    /// Asks the work to end with what it has.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it has been raised.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed) || self.1.is_some_and(|ask| ask())
    }
}

/// A limit on nodes and time, with the count of nodes spent. A node is a move made on the board.
#[derive(Clone, Debug)]
pub struct Budget {
    limit: u64,
    spent: u64,
    deadline: Option<Instant>,
    stop: Stop,
    /// The nodes and the time after which no new iteration is begun.
    last_start: (u64, Option<Instant>),
    /// When the search began, if it may leave time unused.
    paced_from: Option<Instant>,
    /// The count at which the clock and the signal are next read.
    next_look: u64,
}

impl Budget {
    /// About a tenth of a millisecond of search.
    const NODES_BETWEEN_LOOKS: u64 = 512;

    /// A budget that ends at the first of its limits.
    pub fn new(nodes: Option<u64>, deadline: Option<Instant>, stop: Stop) -> Self {
        Self {
            limit: nodes.unwrap_or(u64::MAX),
            spent: 0,
            deadline,
            stop,
            last_start: (u64::MAX, None),
            paced_from: None,
            next_look: 0,
        }
    }

    /// A budget of nodes alone.
    pub fn nodes(limit: u64) -> Self {
        Self::new(Some(limit), None, Stop::new())
    }

    /// The nodes spent so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether no more work may be done.
    pub fn is_exhausted(&self) -> bool {
        self.spent >= self.limit || !self.has_time_for(Duration::ZERO)
    }

    /// Runs `work` on a percentage of what is left, and on at most `most_nodes`.
    pub fn share<R>(
        &mut self,
        percent: u32,
        most_nodes: u64,
        work: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let (nodes, deadline) = self.part(percent);
        let mut part = Self::new(Some(most_nodes.min(nodes)), deadline, self.stop.clone());
        let result = work(&mut part);
        self.charge(part.spent);
        result
    }

    /// Lets a search begin no new iteration once this percentage of what is left has gone.
    pub fn begin_iterations_within(&mut self, percent: u32) {
        self.last_start = self.part(percent);
    }

    /// Lets a search stop well before the deadline where more of it would seldom help.
    pub fn keep_pace(&mut self) {
        self.paced_from = Some(Instant::now());
    }

    /// `share` is how much of its time the move deserves.
    pub(crate) fn may_begin_iteration(&self, share: f32) -> bool {
        let (nodes, mut deadline) = self.last_start;
        if let Some((start, end)) = self.paced_from.zip(deadline) {
            deadline = Some(start + end.saturating_duration_since(start).mul_f32(share));
        }
        self.spent < nodes && deadline.is_none_or(|end| Instant::now() < end)
    }

    fn part(&self, percent: u32) -> (u64, Option<Instant>) {
        let nodes = u128::from(self.limit.saturating_sub(self.spent)) * u128::from(percent) / 100;
        let deadline = self.deadline.map(|deadline| {
            let now = Instant::now();
            now + deadline.saturating_duration_since(now) / 100 * percent
        });
        (nodes as u64, deadline)
    }

    /// Counts nodes that were spent elsewhere.
    pub(crate) fn charge(&mut self, nodes: u64) {
        self.spent += nodes;
    }

    /// Spends one node, or returns `false` if the budget has run out.
    #[inline(always)]
    pub(crate) fn take_node(&mut self) -> bool {
        if self.spent >= self.next_look && !self.look() {
            return false;
        }
        self.spent += 1;
        true
    }

    /// Has the clock and the signal read before another node is spent.
    #[inline(always)]
    pub(crate) fn look_at_next_node(&mut self) {
        self.next_look = 0;
    }

    pub(crate) fn has_time_for(&self, work: Duration) -> bool {
        !self.stop.is_raised() && self.deadline.is_none_or(|end| Instant::now() + work < end)
    }

    /// Roughly how many nodes are left to some threads.
    pub fn expected_nodes(&self, threads: usize) -> u64 {
        const NODES_PER_MILLISECOND: u64 = 8_000;
        let by_time = self.deadline.map_or(u64::MAX, |end| {
            let left = end.saturating_duration_since(Instant::now()).as_millis() as u64;
            left.saturating_mul(NODES_PER_MILLISECOND * threads as u64)
        });
        by_time.min(self.limit.saturating_sub(self.spent))
    }

    /// One thread's equal part of what is left. A helper's is ended by `stop`, and not by the pace.
    pub(crate) fn for_thread(&self, threads: usize, stop: Option<&Stop>) -> Self {
        let nodes = self.limit.saturating_sub(self.spent) / threads as u64;
        let last_start = (self.last_start.0 / threads as u64, self.last_start.1);
        Self {
            last_start,
            paced_from: self.paced_from.filter(|_| stop.is_none()),
            ..Self::new(Some(nodes), self.deadline, stop.unwrap_or(&self.stop).clone())
        }
    }

    #[cold]
    fn look(&mut self) -> bool {
        let more = !self.is_exhausted();
        if more {
            self.next_look = self.limit.min(self.spent + Self::NODES_BETWEEN_LOOKS);
        }
        more
    }
}
