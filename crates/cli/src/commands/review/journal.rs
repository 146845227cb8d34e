//! The finished reviews of a run, kept beside its `--out` until that is whole.
//!
//! A heading, then a line for each game: a key and the review as JSON. Lines are only ever added,
//! and one that a crash cut short is passed over.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use kingmoot::review::Review;
use kingmoot::{Game, Limits, Settings};
use kingmoot_files::{WriteError, create_like};

const ENDING: &str = "kingmoot-review";
const HEADING: &[u8] = b"kingmoot-review 1\n";

pub struct Journal {
    out: PathBuf,
    pub path: PathBuf,
    /// There is none until a game has ended.
    file: Option<File>,
    /// All but the game that a review depends on.
    terms: DefaultHasher,
    /// Where the line of each key starts.
    offsets: BTreeMap<u64, u64>,
}

impl Journal {
    /// The caller has claimed `out`, so no other run uses its journal.
    pub fn open(out: &Path, settings: &Settings) -> Result<Self, WriteError> {
        let Limits { time, nodes, depth, .. } = settings.limits;
        let mut terms = DefaultHasher::new();
        (env!("CARGO_PKG_VERSION"), time, nodes, depth, settings.tables.most_pieces())
            .hash(&mut terms);
        let (path, offsets) = (out.with_added_extension(ENDING), BTreeMap::new());
        let mut journal = Self { out: out.into(), path, file: None, terms, offsets };
        journal.resume().map_err(WriteError::of(&journal.path))?;
        Ok(journal)
    }

    fn resume(&mut self) -> io::Result<()> {
        let file = match File::options().read(true).write(true).open(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            file => file?,
        };
        let (mut lines, mut line) = (BufReader::new(&file), Vec::new());
        let mut offset = lines.read_until(b'\n', &mut line)? as u64;
        if !HEADING.starts_with(&line) {
            return Err(io::Error::other("it is not the progress of this Kingmoot: move it away"));
        }
        if line != HEADING {
            return fs::remove_file(&self.path);
        }
        loop {
            line.clear();
            lines.read_until(b'\n', &mut line)?;
            if !line.ends_with(b"\n") {
                break;
            }
            self.offsets.extend(split(&line).map(|(key, _)| (key, offset)));
            offset += line.len() as u64;
        }
        file.set_len(offset)?;
        self.file = Some(file);
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.offsets.is_empty()
    }

    /// The review of this game under the same terms, wherever it now stands in its file.
    pub fn get(&self, game: &Game) -> Option<Review> {
        let (mut file, mut line) = (self.file.as_ref()?, Vec::new());
        file.seek(SeekFrom::Start(*self.offsets.get(&self.key(game))?)).ok()?;
        BufReader::new(file).read_until(b'\n', &mut line).ok()?;
        let review: Review = serde_json::from_str(split(&line)?.1).ok()?;
        review.moves.iter().map(|reviewed| &reviewed.mv).eq(game.moves()).then_some(review)
    }

    pub fn add(&mut self, game: &Game, review: &Review) -> Result<(), WriteError> {
        self.append(self.key(game), review).map_err(WriteError::of(&self.path))
    }

    fn append(&mut self, key: u64, review: &Review) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                let mut file = create_like(&self.path, &self.out)?;
                file.write_all(HEADING)?;
                none.insert(file)
            }
        };
        let offset = file.seek(SeekFrom::End(0))?;
        file.write_all(format!("{key:016x} {}\n", serde_json::to_string(review)?).as_bytes())?;
        self.offsets.insert(key, offset);
        Ok(())
    }

    /// One that cannot be removed only spares a later run some work.
    pub fn remove(self) {
        if let Some(file) = self.file {
            drop(file);
            let _ = fs::remove_file(self.path);
        }
    }

    fn key(&self, game: &Game) -> u64 {
        let mut key = self.terms.clone();
        game.positions().hash(&mut key);
        game.moves().hash(&mut key);
        key.finish()
    }
}

fn split(line: &[u8]) -> Option<(u64, &str)> {
    let (key, review) = str::from_utf8(line).ok()?.split_once(' ')?;
    Some((u64::from_str_radix(key, 16).ok()?, review))
}
