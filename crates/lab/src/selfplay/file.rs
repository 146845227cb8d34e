//! A file of self-play games: a header, then games that each carry a length and checksums.
//!
//! Games are only ever appended, so a crash can leave at worst an unfinished last one. Readers
//! ignore it, and the writer cuts it off before going on.

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use kingmoot_files::{Format, Newer, Refusal, refuse_dash};

use super::{GameRecord, Recipe, Tally};

/// The mark and version of a file of games.
pub const FORMAT: Format = Format { mark: "kingmoot-games\r\n", version: 1 };
/// The rules end every game far sooner than this.
const MOST_GAME_BYTES: u32 = 1 << 20;

/// Why a file of games cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot {} {}: {fault}", fault.deed(), path.display())]
pub struct DataError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Unwritable(io::Error),
    #[error("it is not a file made by `kingmoot selfplay`")]
    NotGames,
    #[error("it {0}")]
    Newer(Newer),
    #[error("it is damaged at byte {0}")]
    Damaged(u64),
    #[error("it was begun with {0}, and holds only such games: use a new file for others")]
    OtherRecipe(Recipe),
    #[error("another run is adding to it")]
    Busy,
}

impl Fault {
    fn deed(&self) -> &'static str {
        if matches!(self, Self::Unwritable(_)) { "write" } else { "use the games in" }
    }

    fn at(self, path: &Path) -> DataError {
        DataError { path: path.into(), fault: self }
    }
}

/// Reads a file's games in turn.
pub struct GameReader {
    path: PathBuf,
    file: BufReader<File>,
    /// The end of the last whole block.
    offset: u64,
    recipe: Recipe,
}

impl GameReader {
    /// Opens a file and checks its header.
    pub fn open(path: &Path) -> Result<Self, DataError> {
        File::open(path)
            .map_err(Fault::Io)
            .and_then(|file| Self::new(path, file))
            .map_err(|fault| fault.at(path))
    }

    fn new(path: &Path, file: File) -> Result<Self, Fault> {
        let recipe = Recipe::BLANK;
        let mut reader = Self { path: path.into(), file: BufReader::new(file), offset: 0, recipe };
        let head = reader.bytes(FORMAT.head().len())?.ok_or(Fault::NotGames)?;
        match FORMAT.admit_head(&head) {
            Ok(_) => reader.offset = head.len() as u64,
            Err(Refusal::Newer(newer)) => return Err(Fault::Newer(newer)),
            Err(Refusal::Foreign) => return Err(Fault::NotGames),
        }
        let damaged = Fault::Damaged(reader.offset);
        reader.recipe =
            reader.block()?.and_then(|bytes| Recipe::from_bytes(&bytes)).ok_or(damaged)?;
        Ok(reader)
    }

    pub(super) fn recipe(&self) -> Recipe {
        self.recipe
    }

    /// Counts the games that are left.
    pub(super) fn tally(&mut self) -> Result<Tally, DataError> {
        self.count_rest().map_err(|fault| fault.at(&self.path))
    }

    fn count_rest(&mut self) -> Result<Tally, Fault> {
        let mut tally = Tally::default();
        while let Some(bytes) = self.block()? {
            tally.add(GameRecord::plies_in(&bytes));
        }
        Ok(tally)
    }

    /// The next bytes, or `None` if the file ends first.
    fn bytes(&mut self, count: usize) -> Result<Option<Vec<u8>>, Fault> {
        let mut bytes = vec![0; count];
        match self.file.read_exact(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            result => Ok(result.map(|()| Some(bytes))?),
        }
    }

    fn block(&mut self) -> Result<Option<Vec<u8>>, Fault> {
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
    fn end_or_damage(&mut self, unsound: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        let mut rest = self.file.by_ref().bytes().peekable();
        let is_cut = unsound.last() == Some(&0)
            && rest.peek().is_some()
            && rest.all(|byte| matches!(byte, Ok(0)));
        if is_cut { Ok(None) } else { Err(Fault::Damaged(self.offset)) }
    }
}

impl Iterator for GameReader {
    type Item = Result<GameRecord, DataError>;

    fn next(&mut self) -> Option<Self::Item> {
        let damaged = Fault::Damaged(self.offset);
        let game = self
            .block()
            .transpose()?
            .and_then(|bytes| GameRecord::from_bytes(&bytes).ok_or(damaged));
        Some(game.map_err(|fault| fault.at(&self.path)))
    }
}

pub(super) struct GameWriter {
    path: PathBuf,
    file: File,
}

impl GameWriter {
    /// Starts a file, or goes on with one of the same recipe, and says what it holds.
    pub fn open(path: &Path, recipe: Recipe) -> Result<(Self, Tally), DataError> {
        let (file, tally) = Self::resume(path, recipe).map_err(|fault| fault.at(path))?;
        Ok((Self { path: path.into(), file }, tally))
    }

    fn resume(path: &Path, recipe: Recipe) -> Result<(File, Tally), Fault> {
        refuse_dash(path).map_err(Fault::Unwritable)?;
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(Fault::Unwritable)?;
        // Where the file system cannot lock, playing without the guard beats not playing.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Fault::Busy);
        }
        if file.metadata()?.len() == 0 {
            let head = [FORMAT.head(), framed(&recipe.to_bytes())].concat();
            file.write_all(&head).map_err(Fault::Unwritable)?;
            file.rewind()?;
        }
        let mut reader = GameReader::new(path, file.try_clone()?)?;
        if reader.recipe != recipe {
            return Err(Fault::OtherRecipe(reader.recipe));
        }
        let tally = reader.count_rest()?;
        file.set_len(reader.offset)?;
        file.seek(SeekFrom::End(0))?;
        Ok((file, tally))
    }

    pub fn append(&mut self, game: &GameRecord) -> Result<(), DataError> {
        self.file
            .write_all(&framed(&game.to_bytes()))
            .map_err(|error| Fault::Unwritable(error).at(&self.path))
    }
}

fn framed(bytes: &[u8]) -> Vec<u8> {
    let length = bytes.len() as u32;
    [[length, !length, crc32fast::hash(bytes)].map(u32::to_le_bytes).as_flattened(), bytes].concat()
}
