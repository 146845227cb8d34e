//! What leaves by one door and comes in by another: links, and the file of all the user's work.

use kingmoot::Position;
use kingmoot_lessons::puzzle;
use serde::Deserialize;

use super::rules::Text;
use crate::link::Link;
use crate::problem::{Checked, Result};
use crate::route::Call;
use crate::store::{Imported, Unsaved};
use crate::work::{Preferences, Work};

#[derive(Deserialize)]
pub struct Puzzle {
    fen: Position,
}

/// What only the page has.
#[derive(Deserialize)]
pub struct Export {
    #[serde(default)]
    preferences: Preferences,
    /// It rescues the page's work from a store that cannot be read.
    #[serde(default)]
    only_unsaved: bool,
    #[serde(flatten)]
    unsaved: Unsaved,
}

pub fn write_link(_: &Call, link: Link) -> Result<Checked<String>> {
    Ok(link.write().into())
}

pub fn read_link(_: &Call, Text { text }: Text) -> Result<Checked<Link>> {
    Ok(Link::read(&text).into())
}

/// The id of the built-in puzzle with a position.
pub fn puzzle_id(_: &Call, Puzzle { fen }: Puzzle) -> Result<Option<String>> {
    Ok(puzzle::built_in().iter().find(|puzzle| puzzle.position == fen).map(puzzle::Puzzle::id))
}

pub fn export(
    call: &Call,
    Export { preferences, only_unsaved, unsaved }: Export,
) -> Result<String> {
    let mut files = if only_unsaved { Vec::new() } else { call.library.files()? };
    files.extend(unsaved.files()?);
    Work { preferences, files, damaged: Vec::new() }.write()
}

pub fn import(call: &Call, file: &[u8]) -> Result<Checked<Imported>> {
    match Work::read(file) {
        Ok(work) => call.library.import(work).map(Checked::Accepted),
        Err(why) => Ok(Checked::Refused(why.to_string())),
    }
}
