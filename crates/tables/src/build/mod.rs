//! Making tables: the small ones whole, and the large ones slice by slice.

pub(crate) mod estimate;
mod folder;
mod pack;
mod retrograde;
mod whole;

use std::path::Path;
use std::time::Duration;

pub use estimate::Estimate;
pub use folder::BuildError;

use crate::bulk::loader::Loader;
use crate::progress::Watcher;
use crate::slice::{self, Half, Slice};
use crate::{Scope, TableError};
use estimate::{slice_seconds, sliced_memory, whole_cost};
use folder::Folder;
use retrograde::Problem;

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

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

impl Built {
    /// Counts a file that is whole, with this size, or lacking. It says whether it is lacking.
    fn count(&mut self, size: Option<u64>) -> bool {
        *if size.is_some() { &mut self.kept } else { &mut self.missing } += 1;
        self.bytes += size.unwrap_or(0);
        size.is_none()
    }
}

/// Makes each table that the folder lacks or that is damaged, on rayon's threads.
pub fn build(
    folder: &Path,
    scope: impl Into<Scope>,
    watcher: &mut dyn Watcher,
) -> Result<Built, BuildError> {
    let scope = scope.into();
    let (folder, mut built, mut names) =
        (Folder::lock(folder, scope)?, Built::default(), Vec::new());
    for name in scope.whole_names() {
        names.extend(built.count(folder.size_of_table(name)?).then_some(name));
    }
    let slices = if scope.is_sliced() { lacking(&folder, scope, &mut built)? } else { Vec::new() };

    let (.., first) = whole_cost(names.last().map_or(0, |name| name.material.pieces()));
    let first = first / (first + slices.iter().copied().map(slice_seconds).sum::<f64>());
    whole::build(&folder, &names, &mut built, &mut |share, name: &str| {
        watcher(first * share, name)
    })?;
    if built.written == names.len() {
        let mut watcher = |share, name: &str| watcher(first + (1.0 - first) * share, name);
        make(&folder, scope, &slices, &mut built, &mut watcher)?;
    }
    Ok(built)
}

/// Makes only slices, even where [`build`] would make whole tables alone.
pub fn build_slices(
    folder: &Path,
    scope: impl Into<Scope>,
    watcher: &mut dyn Watcher,
) -> Result<Built, BuildError> {
    let scope = scope.into();
    let (folder, mut built) = (Folder::lock(folder, scope)?, Built::default());
    let slices = lacking(&folder, scope, &mut built)?;
    make(&folder, scope, &slices, &mut built, watcher)?;
    Ok(built)
}

fn lacking(folder: &Folder, scope: Scope, built: &mut Built) -> Result<Vec<Slice>, BuildError> {
    let mut slices = Vec::new();
    for slice in scope.slices() {
        slices.extend(built.count(folder.size_of_slice(slice)?).then_some(slice));
    }
    // Where the system sets a limit, this finds it now and not an hour later.
    let megabytes = sliced_memory(scope).most_megabytes;
    let bytes = (megabytes as usize).saturating_mul(1_000_000);
    if !slices.is_empty() && std::hint::black_box(Vec::<u8>::new()).try_reserve(bytes).is_err() {
        return Err(BuildError::Memory { pieces: scope.pieces, megabytes });
    }
    Ok(slices)
}

fn make(
    folder: &Folder,
    scope: Scope,
    slices: &[Slice],
    built: &mut Built,
    watcher: &mut dyn Watcher,
) -> Result<(), BuildError> {
    let mut loader = Loader::new(&folder.path, sliced_memory(scope).kept_megabytes);
    let (mut done, total) = (0.0, slices.iter().copied().map(slice_seconds).sum::<f64>());
    for &slice in slices {
        let is_awaited = |other: &Slice| scope.shard[1] > 1 && !other.path(&folder.path).exists();
        while let Some(other) = slice.successors().find(is_awaited) {
            if !watcher(done / total, &format!("{slice}, once another shard has made {other}")) {
                return Ok(());
            }
            std::thread::sleep(BETWEEN_LOOKS);
        }
        let name = slice.to_string();
        // On a thread of the pool, each of its many parallel steps starts with no hand-over.
        let solve =
            |_: &rayon::Scope| solve(slice, &mut loader, &mut || watcher(done / total, &name));
        let Some(bytes) = rayon::scope(solve)? else {
            return Ok(());
        };
        folder.save(&slice.path(&folder.path), &bytes, built)?;
        done += slice_seconds(slice);
    }
    Ok(())
}

/// A slice's file, unless `go_on` ends the work.
fn solve(
    slice: Slice,
    loader: &mut Loader,
    go_on: &mut dyn FnMut() -> bool,
) -> Result<Option<Vec<u8>>, TableError> {
    loader.turn_to(slice);
    let mut problems = Vec::new();
    for half @ Half { mover, waiter } in slice.halves() {
        if !go_on() {
            return Ok(None);
        }
        let conversions = loader.conversions(half)?;
        let (rows, columns) = (loader.layout(mover), loader.layout(waiter));
        problems.push(Problem { rows, columns, conversions });
    }
    let Some(solutions) = retrograde::solve(problems, go_on) else { return Ok(None) };
    let mut streams = Vec::new();
    for (half, solution) in slice.halves().into_iter().zip(solutions) {
        streams.extend(pack::pack(half, &solution));
        loader.keep(half, solution.solved);
    }
    Ok(Some(slice::file::assemble(slice, &streams)))
}
