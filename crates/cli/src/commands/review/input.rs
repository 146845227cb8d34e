//! The games to review, read as often as the work needs.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::rc::Rc;

use anyhow::Context;
use kingmoot::pdn::{Reader, Record};

use crate::arguments;
use crate::games::Games;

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

impl Input {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        if path == "-" || !path.is_file() {
            let (pipe, name) = arguments::open(path)?;
            return Ok(Self { name, bytes: Bytes::Pipe(pipe) });
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, bytes: Bytes::File(Cursor::new(file)) })
    }

    /// Reads it all into a nameless file in `folder`, which nothing else can cut short or change.
    pub fn copy(path: &Path, folder: &Path) -> anyhow::Result<(Self, Cursor)> {
        let (mut input, name) = arguments::open(path)?;
        let copy = tempfile::tempfile_in(folder)
            .and_then(|mut copy| io::copy(&mut input, &mut copy).map(|_| Cursor::new(copy)))
            .with_context(|| format!("cannot read {name}"))?;
        Ok((Self { name, bytes: Bytes::File(copy.clone()) }, copy))
    }

    pub fn size(&self, only: Option<usize>, wants: impl Fn(&Record) -> bool) -> Option<Size> {
        let Bytes::File(file) = &self.bytes else { return None };
        let (before, wanted) = only.map_or((0, usize::MAX), |only| (only - 1, 1));
        let games = Reader::new(file.clone()).skip(before).take(wanted).flatten().filter(wants);
        Some(games.fold(Size::default(), |size, record| Size {
            games: size.games + 1,
            plies: size.plies + record.main_line.plies(),
        }))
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
