//! A file of self-play games: a header, then games that each carry a length and checksums.
//!
//! Games are only ever appended, so a crash can leave at worst an unfinished last one. Readers
//! ignore it, and the writer cuts it off before going on.

use std::fmt::Display;
use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use kingmoot_files::{Format, Refusal, WriteError, refuse_dash};

use super::{GameRecord, Recipe, Tally};

/// The mark and version of a file of games.
pub const FORMAT: Format = Format { mark: "kingmoot-games\r\n", version: 1 };
/// The rules end every game far sooner than this.
const MOST_GAME_BYTES: u32 = 1 << 20;

/// Reads a file's games in turn.
pub struct GameReader {
    path: PathBuf,
    file: BufReader<File>,
    /// The end of the last whole block.
    offset: u64,
}

impl GameReader {
    /// Opens a file and checks its header.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::with_recipe(path)?.0)
    }

    pub(super) fn with_recipe(path: &Path) -> Result<(Self, Recipe)> {
        Self::new(path, File::open(path).map_err(|error| unusable(path, error))?)
    }

    fn new(path: &Path, file: File) -> Result<(Self, Recipe)> {
        let mut reader = Self { path: path.into(), file: BufReader::new(file), offset: 0 };
        let head = reader.bytes(FORMAT.head().len())?.unwrap_or_default();
        FORMAT.admit_head(&head).map_err(|refusal| match refusal {
            Refusal::Newer(newer) => unusable(path, format!("it {newer}")),
            Refusal::Foreign => unusable(path, "it is not a file made by `kingmoot selfplay`"),
        })?;
        reader.offset = head.len() as u64;
        let recipe = reader.block()?.and_then(|bytes| Recipe::from_bytes(&bytes));
        Ok((reader, recipe.ok_or_else(|| damaged(path, head.len() as u64))?))
    }

    /// Counts the games that are left.
    pub(super) fn tally(&mut self) -> Result<Tally> {
        let mut tally = Tally::default();
        while let Some(bytes) = self.block()? {
            tally.add(GameRecord::plies_in(&bytes));
        }
        Ok(tally)
    }

    /// The next bytes, or `None` if the file ends first.
    fn bytes(&mut self, count: usize) -> Result<Option<Vec<u8>>> {
        let mut bytes = vec![0; count];
        match self.file.read_exact(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            read => read.map(|()| Some(bytes)).map_err(|error| unusable(&self.path, error)),
        }
    }

    fn block(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(frame) = self.bytes(12)? else { return Ok(None) };
        let [length, inverse, checksum] =
            [0, 1, 2].map(|word| u32::from_le_bytes(frame.as_chunks().0[word]));
        // The length is stored twice, so that damage to it is never taken for an unfinished game.
        if length != !inverse || length > MOST_GAME_BYTES {
            return self.end_or_damage(&frame);
        }
        let Some(bytes) = self.bytes(length as usize)? else { return Ok(None) };
        if crc32fast::hash(&bytes) != checksum {
            return self.end_or_damage(&bytes);
        }
        self.offset += (frame.len() + bytes.len()) as u64;
        Ok(Some(bytes))
    }

    /// After a power cut, a file may end in zeros where its last games never reached the disk.
    fn end_or_damage(&mut self, unsound: &[u8]) -> Result<Option<Vec<u8>>> {
        let mut rest = self.file.by_ref().bytes().peekable();
        let is_cut = unsound.last() == Some(&0)
            && rest.peek().is_some()
            && rest.all(|byte| matches!(byte, Ok(0)));
        if is_cut { Ok(None) } else { Err(damaged(&self.path, self.offset)) }
    }
}

impl Iterator for GameReader {
    type Item = Result<GameRecord>;

    fn next(&mut self) -> Option<Self::Item> {
        let start = self.offset;
        let game = self.block().transpose()?.map(|bytes| GameRecord::from_bytes(&bytes));
        Some(game.and_then(|game| game.ok_or_else(|| damaged(&self.path, start))))
    }
}

/// The games of several files. Every header is checked first, so a wrong name is found at once.
pub(crate) fn games_in(files: &[PathBuf]) -> Result<impl Iterator<Item = Result<GameRecord>>> {
    let readers = files.iter().map(|path| GameReader::open(path));
    Ok(readers.collect::<Result<Vec<_>>>()?.into_iter().flatten())
}

pub(super) struct GameWriter {
    path: PathBuf,
    file: File,
}

impl GameWriter {
    /// Starts a file, or goes on with one of the same recipe, and says what it holds.
    pub fn open(path: &Path, recipe: Recipe) -> Result<(Self, Tally)> {
        let unwritable = |error| WriteError::of(path)(error);
        refuse_dash(path).map_err(unwritable)?;
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let mut file = file.map_err(unwritable)?;
        // Where the file system cannot lock, playing without the guard beats not playing.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(unusable(path, "another run is adding to it"));
        }
        if file.metadata().map_err(unwritable)?.len() == 0 {
            let head = [FORMAT.head(), framed(&recipe.to_bytes())].concat();
            file.write_all(&head).and_then(|()| file.rewind()).map_err(unwritable)?;
        }
        let (mut reader, begun) = GameReader::new(path, file)?;
        if begun != recipe {
            let advice = "and holds only such games: use a new file for others";
            return Err(unusable(path, format!("it was begun with {begun}, {advice}")));
        }
        let (tally, mut file) = (reader.tally()?, reader.file.into_inner());
        file.set_len(reader.offset)
            .and_then(|()| file.seek(SeekFrom::End(0)))
            .map_err(unwritable)?;
        Ok((Self { path: path.into(), file }, tally))
    }

    pub fn append(&mut self, game: &GameRecord) -> Result<(), WriteError> {
        self.file.write_all(&framed(&game.to_bytes())).map_err(WriteError::of(&self.path))
    }
}

fn unusable(path: &Path, fault: impl Display) -> anyhow::Error {
    anyhow!("cannot use the games in {}: {fault}", path.display())
}

fn damaged(path: &Path, offset: u64) -> anyhow::Error {
    unusable(path, format!("it is damaged at byte {offset}"))
}

fn framed(bytes: &[u8]) -> Vec<u8> {
    let length = bytes.len() as u32;
    [[length, !length, crc32fast::hash(bytes)].map(u32::to_le_bytes).as_flattened(), bytes].concat()
}
