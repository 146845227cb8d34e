//! The files that results may replace.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use kingmoot_files::{Format, Target, WriteError};

/// Games of self-play. They may have taken hours, so nothing replaces one.
pub(crate) const GAMES: Format = Format { mark: "kingmoot-games\r\n", version: 1 };

/// Claims a file for a result, unless it holds games of self-play.
pub fn claim(path: &Path) -> Result<Target, WriteError> {
    if holds_games(path) {
        let cause = io::Error::other("that would replace games of self-play");
        return Err(WriteError { path: path.into(), cause });
    }
    Target::claim(path)
}

/// Whether a file begins as self-play games do. A pipe is not read, since that would use it up.
pub fn holds_games(path: &Path) -> bool {
    let mut head = [0; GAMES.mark.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
        && head == GAMES.mark.as_bytes()
}
