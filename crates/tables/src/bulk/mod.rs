//! Whole halves of slices in memory, a bit to a position, for the builder and the audit.

pub mod captures;
pub mod layout;
pub mod loader;
pub mod plane;

use std::sync::Arc;

use plane::Plane;

/// A verdict is four bits: whether it is at least each verdict above a loss. So the better of two
/// is their union, and a cell with no position, which has no bit, is never the better.
pub const GRADES: usize = 4;
pub const SAVED: usize = 0;
pub const DRAWN: usize = 1;
pub const WINNING: usize = 2;
pub const WON: usize = 3;

/// The verdicts of a half, for the side that has just moved. That side's placement is the row, so
/// each of its moves leads to one row here, whatever the other side's placement.
pub struct Solved(pub [Arc<Plane>; GRADES]);

impl Solved {
    /// Planes that are equal, as they are unless the rule spoils something, are kept once.
    pub fn new([saved, drawn, winning, won]: [Plane; GRADES]) -> Self {
        let pair = |one: Plane, other: Plane| {
            let one = Arc::new(one);
            (one.clone(), if *one == other { one } else { Arc::new(other) })
        };
        let ((saved, drawn), (winning, won)) = (pair(saved, drawn), pair(winning, won));
        Self([saved, drawn, winning, won])
    }

    pub fn bytes(&self) -> u64 {
        let [saved, drawn, winning, won] = &self.0;
        let shared = u64::from(Arc::ptr_eq(saved, drawn)) + u64::from(Arc::ptr_eq(winning, won));
        (GRADES as u64 - shared) * saved.bytes()
    }
}

/// Evaluates an expression with AVX2 where the processor has it. What it calls must be inlined.
macro_rules! vectorized {
    ($work:expr) => {
        $crate::bulk::with_avx2(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use vectorized;

#[inline(always)]
pub fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    // Each further instruction set would compile the builder once more, for little gain.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, work);
    }
    work()
}
