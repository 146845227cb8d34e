//! The hidden file in which a replacement is written.
//!
//! Each file has one name for its draft, and its writer holds a lock on it. So a second writer is
//! found at once, and a draft with no lock is what a kill left behind.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use same_file::Handle;

use crate::paths::create_like;

const ENDING: &str = ".kingmoot-draft";

/// Removing a leftover takes one try, and losing a race to another writer takes one more.
const TRIES: usize = 4;
/// A virus scanner, or another request to the board, has a file open for only a moment.
const WAITS: usize = 25;
const WAIT: Duration = Duration::from_millis(20);

/// It is removed when dropped, unless it has been renamed.
#[derive(Debug)]
pub(crate) struct Draft {
    pub file: File,
    pub path: PathBuf,
}

impl Draft {
    pub fn create(target: &Path) -> io::Result<Self> {
        let mut name = OsString::from(".");
        name.extend([target.file_name().unwrap_or_default(), ENDING.as_ref()]);
        let path = target.with_file_name(name);
        for _ in 0..TRIES {
            match create_like(&path, target) {
                Ok(file) if hold(&file, &path)? => return Ok(Self { file, path }),
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::AlreadyExists => remove_unheld(&path)?,
                Err(error) => return Err(error),
            }
        }
        Err(busy())
    }

    pub fn rename(&self, to: &Path) -> io::Result<()> {
        let rename = || fs::rename(&self.path, to);
        let mut renamed = rename();
        for _ in 0..WAITS {
            if renamed.as_ref().is_err_and(is_in_use) {
                thread::sleep(WAIT);
                renamed = rename();
            }
        }
        renamed?;
        // The new name outlasts a power cut only once the folder is on the disk. Windows has no
        // such step, and does not open folders.
        if let Some(Ok(folder)) = to.parent().map(File::open) {
            let _ = folder.sync_all();
        }
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if is_at(&self.file, &self.path) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Whether Windows has refused to rename a file, or to rename one over it, because it is open.
pub(crate) fn is_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}

/// Removes the drafts that killed programs left in a folder. Those in use stay.
pub fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().ends_with(ENDING) {
            let _ = remove_unheld(&entry.path());
        }
    }
}

fn remove_unheld(path: &Path) -> io::Result<()> {
    let removed = path.symlink_metadata().and_then(|found| {
        if !found.is_file() {
            return Err(io::Error::other(format!("{} is in the way", path.display())));
        }
        let file = File::options().write(true).open(path).or_else(|_| File::open(path))?;
        if hold(&file, path)? { fs::remove_file(path) } else { Ok(()) }
    });
    removed.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Locks a draft, and says whether it still has its name.
fn hold(file: &File, path: &Path) -> io::Result<bool> {
    // Where the file system cannot lock, saving without the guard beats not saving.
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(busy()),
        _ => Ok(is_at(file, path)),
    }
}

fn is_at(file: &File, path: &Path) -> bool {
    let held = file.try_clone().and_then(Handle::from_file);
    matches!((held, Handle::from_path(path)), (Ok(held), Ok(named)) if held == named)
}

fn busy() -> io::Error {
    io::Error::new(ErrorKind::ResourceBusy, "another run of Kingmoot is writing it")
}
