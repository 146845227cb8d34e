//! What a build will take.

use std::fmt;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Instant;

use rayon::prelude::*;

use crate::Scope;
use crate::bulk::loader::Loader;
use crate::material::Material;
use crate::slice::{Half, Slice};

/// One core's time for [`solve_sample`], on the machine whose builds were measured.
const SAMPLE_SECONDS: f64 = 0.145;
const ROW_SECONDS: f64 = 5.5e-7;
/// A shorter build is forecast as if on that machine.
const WORTH_TIMING: f64 = 3.0;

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
    /// From measured builds. The first forecast of a long one times this machine for a moment.
    pub fn of(folder: &Path, scope: Scope) -> Self {
        static PACE: LazyLock<f64> = LazyLock::new(pace);
        let threads = rayon::current_num_threads();
        let lacking = scope.whole_names().filter(|name| !folder.join(name.to_string()).exists());
        let (mut megabytes, memory_megabytes, core_seconds) =
            whole_cost(lacking.map(|name| name.material.pieces()).max().unwrap_or(0));
        let mut seconds = core_seconds / threads as f64;
        let slices = scope.slices().take_while(|_| scope.is_sliced());
        for slice in slices.filter(|slice| !slice.path(folder).exists()) {
            megabytes += slice_megabytes(slice);
            seconds += seconds_on(threads, slice);
        }
        Self {
            disk_megabytes: megabytes.ceil() as u32,
            memory_megabytes: memory_megabytes.max(sliced_memory(scope).most_megabytes),
            seconds: (if seconds > WORTH_TIMING { seconds * *PACE } else { seconds }).ceil() as u32,
        }
    }
}

/// How much slower each thread is here and now than one core of the measured machine. All work at
/// once, so that shared cores and other programs count.
fn pace() -> f64 {
    let (threads, start) = (rayon::current_num_threads(), Instant::now());
    (0..threads).into_par_iter().for_each(|_| solve_sample());
    start.elapsed().as_secs_f64() / SAMPLE_SECONDS
}

/// Kings alone lead to no other slices, so these need no file.
fn solve_sample() {
    let mut loader = Loader::new(Path::new(""), u32::MAX);
    let materials = Material::pairs_up_to(6).filter(|material| material.ours <= 3);
    for slice in materials.filter_map(|material| Slice::all(material).first().copied()) {
        super::solve(slice, &mut loader, &mut || true).expect("the smaller slices are kept");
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
        _ => (35.0, 300, 32.0),
    }
}

/// One core's time for a slice.
pub(crate) fn slice_seconds(slice: Slice) -> f64 {
    seconds_on(1, slice)
}

fn seconds_on(threads: usize, slice: Slice) -> f64 {
    // From eight pieces, what a slice rests on outgrows the memory kept for it, and is read again.
    let cell = if slice.material().pieces() < 8 { 6e-9 } else { 13.1e-9 };
    let seconds = |half: &Half| {
        // Threads share a half by its strips, so a narrow one leaves some of them idle. They share
        // its captures by rows, and those are taken to be half of a row's cost.
        let share = half.bands().div_ceil(threads) as f64 / half.bands() as f64;
        let row = ROW_SECONDS * f64::midpoint(share, 1.0 / threads as f64);
        half.mover.size() as f64 * (row + half.waiter.size() as f64 * cell * share)
    };
    slice.halves().iter().map(seconds).sum()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_times_are_those_of_the_measured_builds() {
        for (pieces, measured) in [(2..=6, 48.0), (7..=7, 186.0), (8..=8, 43.0 * 60.0)] {
            let slices = Scope::from(8).slices();
            let slices = slices.filter(|slice| pieces.contains(&slice.material().pieces()));
            let seconds: f64 = slices.map(slice_seconds).sum();
            assert!((seconds / measured - 1.0).abs() < 0.05, "{pieces:?}: {seconds}");
        }
        solve_sample();
    }
}
