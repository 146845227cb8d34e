//! The games to review, read as often as the work needs.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::rc::Rc;

use anyhow::Context;
use kingmoot::pdn::{Reader, Record};

use crate::games::Games;
use crate::gate;

pub struct Input {
    name: String,
    bytes: Bytes,
}

enum Bytes {
    File(Cursor),
    Pipe(Box<dyn Read>),
}

/// The good games that are wanted.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub games: usize,
    pub plies: usize,
}

impl Size {
    pub fn of(games: impl Iterator<Item = Record>) -> Self {
        games.fold(Self::default(), |size, record| Self {
            games: size.games + 1,
            plies: size.plies + record.main_line.plies(),
        })
    }
}

impl Input {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        if gate::is_pipe(path) {
            let (pipe, name) = gate::open(path)?;
            return Ok(Self { name, bytes: Bytes::Pipe(pipe) });
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, bytes: Bytes::File(Cursor::new(file)) })
    }

    /// Reads it all into a nameless file in `folder`, which nothing else can cut short or change.
    pub fn copy(path: &Path, folder: &Path) -> anyhow::Result<Self> {
        let (input, name) = gate::open(path)?;
        let unwritable = || format!("cannot write a copy of {name} in {}", folder.display());
        let mut copy = tempfile::tempfile_in(folder).with_context(unwritable)?;
        let mut input = BufReader::new(input);
        while let bytes @ [_, ..] =
            input.fill_buf().with_context(|| format!("cannot read {name}"))?
        {
            let length = copy.write(bytes).with_context(unwritable)?;
            input.consume(length);
        }
        Ok(Self { name, bytes: Bytes::File(Cursor::new(copy)) })
    }

    /// Its start, unless it can be read only once.
    pub fn cursor(&self) -> Option<Cursor> {
        if let Bytes::File(file) = &self.bytes { Some(file.clone()) } else { None }
    }

    /// Its good games, or only the one of this number, likewise.
    pub fn records(&self, only: Option<usize>) -> Option<impl Iterator<Item = Record>> {
        let (before, wanted) = only.map_or((0, usize::MAX), |only| (only - 1, 1));
        Some(Reader::new(self.cursor()?).skip(before).take(wanted).flatten())
    }

    pub fn games(self) -> Games {
        match self.bytes {
            Bytes::File(file) => Games::new(Box::new(file), self.name),
            Bytes::Pipe(pipe) => Games::new(pipe, self.name),
        }
    }
}

/// A place in a file. A clone reads on from there by itself.
#[derive(Clone)]
pub struct Cursor {
    file: Rc<File>,
    offset: u64,
}

impl Cursor {
    pub fn new(file: File) -> Self {
        Self { file: Rc::new(file), offset: 0 }
    }
}

impl Read for Cursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = &*self.file;
        file.seek(SeekFrom::Start(self.offset))?;
        let length = file.read(buffer)?;
        self.offset += length as u64;
        Ok(length)
    }
}
