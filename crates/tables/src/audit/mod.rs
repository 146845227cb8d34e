//! Checks that tables follow from the rules, with none of the builder's solving.

mod replay;
mod sample;
mod whole;

use kingmoot_rules::{Position, counted};

use crate::build::estimate::{slice_seconds, sliced_memory};
use crate::bulk::loader::Loader;
use crate::material::Material;
use crate::progress::Watcher;
use crate::scope::{MOST_COMPLETE_PIECES, MOST_WHOLE_PIECES};
use crate::slice::Slice;
use crate::{Scope, TableError, Tables};
use sample::Sampler;

/// A full audit also samples this many positions of each slice, with the rules' own captures.
const SAMPLE_OF_FULL_AUDIT: u32 = 20;

/// Why an audit did not pass.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AuditError {
    /// Files fail their checksums or cannot be read.
    #[error("{}", .0.iter().map(TableError::to_string).collect::<Vec<_>>().join("\n"))]
    Unusable(Vec<TableError>),
    /// The set is not complete.
    #[error("{name} is missing: `kingmoot tables build --pieces {pieces}` makes it")]
    Missing {
        /// The file's name.
        name: String,
        /// The pieces that were to be checked.
        pieces: u32,
    },
    /// A build of slices has not finished.
    #[error("{} missing: `kingmoot tables build --pieces {pieces}` goes on with the build", counted(*slices, "slice is", "slices are"))]
    MissingSlices {
        /// How many.
        slices: usize,
        /// The pieces that were to be checked.
        pieces: u32,
    },
    /// A table has no answer for a position.
    #[error("the {} table has no answer for {}", Material::of(.0), .0)]
    Unanswered(Position),
    /// A table's answer does not follow from the answers after each move.
    #[error("the {} table's result for {} does not follow from its moves", Material::of(.0), .0)]
    Inconsistent(Position),
    /// A slice's answer does not follow from the answers after each move.
    #[error(
        "the result of {slice}.kms for {position} does not follow from its moves: delete that file and build again"
    )]
    InconsistentSlice {
        /// The slice's name.
        slice: String,
        /// The position.
        position: Position,
    },
    /// The watcher ended the work.
    #[error("interrupted before every position was checked")]
    Interrupted,
}

impl AuditError {
    fn in_slice(slice: Slice, position: Position) -> Self {
        Self::InconsistentSlice { slice: slice.to_string(), position }
    }
}

impl From<TableError> for AuditError {
    fn from(error: TableError) -> Self {
        Self::Unusable(vec![error])
    }
}

/// What was checked of the slices with one number of pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Audited {
    /// The positions, with a given side to move.
    pub positions: u64,
    /// The wins and losses among them that the forty-move rule spoils.
    pub spoiled: u64,
    /// The slices.
    pub slices: usize,
    /// The slices that the folder lacks.
    pub missing: usize,
}

fn check_files(tables: &Tables) -> Result<(), AuditError> {
    let problems = tables.check();
    if problems.is_empty() { Ok(()) } else { Err(AuditError::Unusable(problems)) }
}

/// Checks the whole tables of up to `pieces`, on rayon's threads. It returns the positions checked,
/// with a given side to move, for each number of pieces from two up.
pub fn audit(
    tables: &Tables,
    pieces: u32,
    watcher: &mut dyn Watcher,
) -> Result<Vec<u64>, AuditError> {
    let (wholes, _) = tables.split();
    check_files(&wholes)?;
    // Kingmoot 1.0 made whole tables of six pieces too.
    let most = if tables.slices.is_some() { MOST_WHOLE_PIECES } else { MOST_COMPLETE_PIECES };
    if tables.slices.is_none() && pieces > most {
        return Err(AuditError::Missing { name: "4v3".into(), pieces });
    }
    whole::audit(&wholes, pieces.min(most), watcher)
}

/// Checks the slices that there are of up to `pieces`: every position, or a sample of each slice.
/// It reports on each number of pieces from two up, or on none if there are no slices.
pub fn audit_slices(
    tables: &Tables,
    pieces: u32,
    sample: Option<u32>,
    watcher: &mut dyn Watcher,
) -> Result<Vec<Audited>, AuditError> {
    check_files(tables)?;
    let (_, tables) = tables.split();
    let Some(shelf) = &tables.slices else { return Ok(Vec::new()) };
    let usual: Vec<_> = Scope::from(pieces).materials().collect();
    let materials = Material::pairs_up_to(pieces)
        .filter(|material| usual.contains(material) || shelf.materials.contains(material));
    let (slices, missing): (Vec<_>, Vec<_>) =
        materials.flat_map(Slice::all).partition(|&slice| shelf.file(slice).is_some());
    let mut audited = vec![Audited::default(); pieces.saturating_sub(1) as usize];
    let place = |slice: Slice| slice.material().pieces() as usize - 2;
    missing.into_iter().for_each(|slice| audited[place(slice)].missing += 1);

    let weight = |&slice: &Slice| if sample.is_some() { 1.0 } else { slice_seconds(slice) };
    let (mut done, total) = (0.0, slices.iter().map(weight).sum::<f64>());
    let mut loader = Loader::new(&shelf.folder, sliced_memory(pieces.into()).kept_megabytes);
    let mut sampler = Sampler::new(&tables);
    for slice in slices {
        let name = slice.to_string();
        let mut go_on =
            || watcher(done / total, &name).then_some(()).ok_or(AuditError::Interrupted);
        go_on()?;
        let replay = |_: &rayon::Scope| replay::check(slice, &mut loader, &mut go_on);
        let replayed = sample.is_none().then(|| rayon::scope(replay)).transpose()?;
        let sampled = sampler.check(slice, sample.unwrap_or(SAMPLE_OF_FULL_AUDIT))?;
        let (positions, spoiled) = replayed.unwrap_or(sampled);
        let audited = &mut audited[place(slice)];
        audited.positions += positions;
        audited.spoiled += spoiled;
        audited.slices += 1;
        done += weight(&slice);
    }
    Ok(audited)
}
