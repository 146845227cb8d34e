//! Making the small tables, which are solved whole and give the plies to the end of the game.
//!
//! Smaller ones are always solved again in memory, which takes seconds.

mod compress;
mod matrix;
mod occupancy;
mod solution;
mod solver;

use super::folder::Folder;
use super::{BuildError, Built};
use crate::file::Name;
use crate::material::Material;
use crate::progress::{Meter, Watcher};
use solution::Solutions;

/// Makes some tables, and counts them in `built`.
pub fn build(
    folder: &Folder,
    wanted: &[Name],
    built: &mut Built,
    watcher: &mut dyn Watcher,
) -> Result<(), BuildError> {
    let pieces = wanted.iter().map(|name| name.material.pieces()).max().unwrap_or(0);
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
                let bytes = compress::compress(&solution, name.content);
                folder.save(&folder.path.join(name.to_string()), &bytes, built)?;
            }
            if material.pieces() < pieces {
                smaller.insert(solution);
            }
        }
    }
    Ok(())
}

/// The captures take a quarter of the time, and the early rounds most of the rest.
fn share_of_work(round: u8) -> f64 {
    let round = f64::from(round);
    if round == 0.0 { 0.0 } else { 0.25 + 0.9 * round / (round + 100.0) }
}
