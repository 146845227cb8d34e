//! What a build will take.

use std::fmt;
use std::path::Path;

use crate::Scope;
use crate::slice::Slice;

/// What the tables that a folder still lacks will take, roughly.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The size of the files.
    pub disk_megabytes: u32,
    /// The most memory in use.
    pub memory_megabytes: u32,
    /// The time on the cores at hand.
    pub seconds: u32,
}

impl Estimate {
    /// From measured builds, rounded up.
    pub fn of(folder: &Path, scope: Scope) -> Self {
        let lacking = scope.whole_names().filter(|name| !folder.join(name.to_string()).exists());
        let (mut megabytes, memory_megabytes, mut core_seconds) =
            whole_cost(lacking.map(|name| name.material.pieces()).max().unwrap_or(0));
        let slices = scope.slices().take_while(|_| scope.is_sliced());
        for slice in slices.filter(|slice| !slice.path(folder).exists()) {
            megabytes += slice_megabytes(slice);
            core_seconds += slice_seconds(slice);
        }
        Self {
            disk_megabytes: megabytes.ceil() as u32,
            memory_megabytes: memory_megabytes.max(sliced_memory(scope).most_megabytes),
            seconds: (core_seconds / rayon::current_num_threads() as f64).ceil() as u32,
        }
    }
}

impl fmt::Display for Estimate {
    /// `about 3 minutes, 800 MB of disk and 3.5 GB of memory`
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = match self.seconds {
            ..120 => format!("{} s", self.seconds),
            _ => format!("{} minutes", self.seconds.div_ceil(60)),
        };
        let [disk, memory] = [self.disk_megabytes, self.memory_megabytes].map(|size| match size {
            ..1000 => format!("{size} MB"),
            _ => format!("{:.1} GB", f64::from(size) / 1e3),
        });
        write!(f, "about {time}, {disk} of disk and {memory} of memory")
    }
}

/// The disk and memory in megabytes, and one core's seconds.
pub(super) fn whole_cost(pieces: u32) -> (f64, u32, f64) {
    match pieces {
        0 => (0.0, 20, 0.0),
        1..=3 => (1.0, 20, 1.0),
        4 => (2.0, 50, 4.0),
        _ => (35.0, 300, 35.0),
    }
}

/// One core's time for a slice.
pub(crate) fn slice_seconds(slice: Slice) -> f64 {
    let rows: usize = slice.halves().iter().map(|half| half.mover.size()).sum();
    slice.cells() as f64 * 7e-9 + rows as f64 * 7e-7
}

fn slice_megabytes(slice: Slice) -> f64 {
    // Uneven endings are mostly won, and pack well.
    let bytes_a_cell = match slice.material().ours - slice.material().theirs {
        0 | 1 => 0.025,
        _ => 0.004,
    };
    slice.cells() as f64 * bytes_a_cell / 1e6
}

pub(crate) struct Memory {
    /// For solved halves that may be needed again.
    pub kept_megabytes: u32,
    /// For those and the slice in hand.
    pub most_megabytes: u32,
}

pub(crate) fn sliced_memory(scope: Scope) -> Memory {
    let (kept_megabytes, most_megabytes) = match scope.pieces {
        ..=5 => (50, 0),
        6 => (600, 2_500),
        7 => (1_500, 4_000),
        _ => (3_500, 7_500),
    };
    Memory { kept_megabytes, most_megabytes }
}
