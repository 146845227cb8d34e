//! The data folder, as the service's store. Each file is written atomically.

use std::any::Any;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use kingmoot_files::{Target, remove_leftovers};
use kingmoot_service::{FOLDERS, Problem, Result, Store};

/// A user with no home has no folder, and so nothing saved.
pub struct Folder(pub Option<PathBuf>);

impl Folder {
    /// Fails if nothing can be saved. It clears away the saves that a kill cut short.
    pub fn check(&self) -> Result<()> {
        let _lock = self.lock()?;
        for folder in FOLDERS {
            remove_leftovers(&self.path(folder)?);
        }
        Ok(())
    }

    fn root(&self) -> Result<&Path> {
        self.0
            .as_deref()
            .ok_or_else(|| Problem::internal("there is no home folder to keep games in"))
    }

    fn path(&self, path: &str) -> Result<PathBuf> {
        Ok(self.root()?.join(PathBuf::from_iter(path.split('/'))))
    }
}

impl Store for Folder {
    fn list(&self, folder: &str) -> Result<Vec<(String, Duration)>> {
        let Ok(folder) = self.path(folder) else { return Ok(Vec::new()) };
        let dated = |file: io::Result<fs::DirEntry>| {
            let file = file?;
            let modified = file.metadata()?.modified()?.duration_since(UNIX_EPOCH);
            Ok((file.file_name().to_string_lossy().into_owned(), modified.unwrap_or_default()))
        };
        let list = || {
            let files = if_there(fs::read_dir(&folder))?.into_iter().flatten();
            // A draft may have been renamed since the folder was read.
            files.filter_map(|file| if_there(dated(file)).transpose()).collect::<io::Result<_>>()
        };
        list().map_err(failure("read", &folder))
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let Ok(path) = self.path(path) else { return Ok(None) };
        if_there(fs::read(&path)).map_err(failure("read", &path))
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path(path)?;
        let written = Target::claim(&path).and_then(|mut target| target.write(bytes));
        written.map_err(|error| failure("write", &path)(error.cause))
    }

    fn remove(&self, path: &str) -> Result<()> {
        let path = self.path(path)?;
        if_there(fs::remove_file(&path)).map(drop).map_err(failure("delete", &path))
    }

    /// It holds off another server on the same folder too.
    fn lock(&self) -> Result<Box<dyn Any>> {
        let root = self.root()?;
        // The folder may have been cleared while the server ran.
        let file = FOLDERS
            .into_iter()
            .try_for_each(|folder| fs::create_dir_all(root.join(folder)))
            .and_then(|()| fs::File::create(root.join("board.lock")));
        let file = file.map_err(failure("keep games in", root))?;
        // Some network folders have no locks, and saving there matters more than the race.
        let _ = file.lock();
        Ok(Box::new(file))
    }

    fn describe(&self, path: &str) -> String {
        self.path(path).map_or(path.into(), |path| path.display().to_string())
    }
}

/// Only a file that is not there counts as nothing. Any other failure may hide the user's work.
fn if_there<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result.as_ref().map_err(io::Error::kind) {
        Err(ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        _ => result.map(Some),
    }
}

fn failure(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Problem {
    move |error| Problem::internal(format!("cannot {verb} {}: {error}", path.display()))
}
