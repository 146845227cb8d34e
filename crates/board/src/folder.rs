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
        let folder = self.path(folder).ok().filter(|folder| folder.is_dir());
        let Some(folder) = folder else { return Ok(Vec::new()) };
        let dated = |file: io::Result<fs::DirEntry>| {
            let file = file.ok()?;
            let saved = file.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH);
            Some((file.file_name().into_string().ok()?, saved.unwrap_or_default()))
        };
        Ok(fs::read_dir(&folder).map_err(failure("read", &folder))?.filter_map(dated).collect())
    }

    fn read(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let Ok(path) = self.path(path) else { return Ok(None) };
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            read => read.map(Some).map_err(failure("read", &path)),
        }
    }

    fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path(path)?;
        let written = Target::claim(&path).and_then(|mut target| target.write(bytes));
        written.map_err(|error| failure("write", &path)(error.cause))
    }

    fn remove(&self, path: &str) -> Result<()> {
        let path = self.path(path)?;
        match fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed.map_err(failure("delete", &path)),
        }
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

fn failure(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Problem {
    move |error| Problem::internal(format!("cannot {verb} {}: {error}", path.display()))
}
