//! Making tables.
//!
//! Distances are found for every table, since they cost the solver nothing, and are kept where
//! they are small enough. The smaller tables are always solved again in memory, which takes
//! seconds, so nothing that is built rests on a file.

mod compress;
mod folder;
mod matrix;
mod occupancy;
mod solution;
mod solver;

use std::path::Path;

pub use folder::BuildError;

use crate::file::{Content, Name};
use crate::material::Material;
use crate::progress::{Meter, Watcher};
use folder::Folder;
use solution::Solutions;

/// The solver holds a pair of tables in memory, and seven pieces would take 25 GB.
pub const MOST_BUILT_PIECES: u32 = 6;
const MOST_PIECES_WITH_DISTANCES: u32 = 5;

/// What building every table of up to some number of pieces takes, roughly.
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
    pub fn of(pieces: u32) -> Self {
        let (disk_megabytes, memory_megabytes, core_seconds) = match pieces {
            ..=3 => (1, 20, 1u32),
            4 => (2, 50, 4),
            5 => (35, 300, 35),
            _ => (91, 2_700, 380),
        };
        let seconds = core_seconds.div_ceil(rayon::current_num_threads() as u32);
        Self { disk_megabytes, memory_megabytes, seconds }
    }
}

/// How a build ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Built {
    /// The files made now.
    pub written: usize,
    /// The files that were there already, and whole.
    pub kept: usize,
    /// The files still to make, if the watcher ended the work.
    pub missing: usize,
    /// The size of those written and kept.
    pub bytes: u64,
}

/// Makes each table of up to `pieces` that the folder lacks or that is damaged, on rayon's threads.
pub fn build(folder: &Path, pieces: u32, watcher: &mut dyn Watcher) -> Result<Built, BuildError> {
    if !(2..=MOST_BUILT_PIECES).contains(&pieces) {
        return Err(BuildError::Pieces(pieces));
    }
    let folder = Folder::lock(folder)?;
    let (mut built, mut wanted) = (Built::default(), Vec::new());
    for name in names(pieces) {
        match folder.size_if_whole(name)? {
            Some(bytes) => (built.kept, built.bytes) = (built.kept + 1, built.bytes + bytes),
            None => wanted.push(name),
        }
    }

    // Captures can lead from a table to any with no more pieces on either side.
    let is_needed = |lower: &Material| {
        let below = |upper: Material| lower.ours <= upper.ours && lower.theirs <= upper.theirs;
        wanted.iter().any(|name| below(name.material) || below(name.material.swapped()))
    };
    let work: Vec<Material> = Material::pairs_up_to(pieces).filter(is_needed).collect();
    let (mut meter, mut smaller) = (Meter::new(&work, watcher), Solutions::default());
    for &material in &work {
        let go_on = |round| meter.report(material, share_of_work(round));
        let Some(solutions) = solver::solve(material, &smaller, go_on) else { break };
        for solution in solutions {
            for &name in wanted.iter().filter(|name| name.material == solution.material) {
                built.bytes += folder.save(name, &compress::compress(&solution, name.content))?;
                built.written += 1;
            }
            if material.pieces() < pieces {
                smaller.insert(solution);
            }
        }
    }
    Ok(Built { missing: wanted.len() - built.written, ..built })
}

/// The files of a complete set.
pub(crate) fn names(pieces: u32) -> impl Iterator<Item = Name> {
    Name::up_to(pieces).filter(|name| {
        name.content == Content::Values || name.material.pieces() <= MOST_PIECES_WITH_DISTANCES
    })
}

/// The captures take a quarter of the time, and the early rounds most of the rest.
fn share_of_work(round: u8) -> f64 {
    let round = f64::from(round);
    if round == 0.0 { 0.0 } else { 0.25 + 0.9 * round / (round + 100.0) }
}
