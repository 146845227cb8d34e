//! Building, auditing and damaging tables.

mod building;
mod damage;
mod slices;

use std::path::{Path, PathBuf};

use kingmoot_tables::{BuildError, Built};
use tempfile::TempDir;

fn build(folder: &Path, pieces: u32) -> Result<Built, BuildError> {
    kingmoot_tables::build(folder, pieces, &mut |_, _: &str| true)
}

fn build_slices(folder: &Path, pieces: u32) -> Built {
    kingmoot_tables::build_slices(folder, pieces, &mut |_, _: &str| true).unwrap()
}

fn embedded_files() -> impl Iterator<Item = PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("embedded");
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path())
}

/// A folder with the tables of up to four pieces.
fn copy_of_embedded() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in embedded_files() {
        std::fs::copy(&file, folder.path().join(file.file_name().unwrap())).unwrap();
    }
    folder
}
