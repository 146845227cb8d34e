//! A file that is to be replaced.

use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::draft::{Draft, is_in_use};
use crate::paths::resolve;
use crate::{WriteError, create_beside, refuse_dash};

/// A file that is to be replaced, once or many times. No other `Target` can claim it meanwhile.
#[derive(Debug)]
pub struct Target {
    name: PathBuf,
    /// Where its links lead.
    path: PathBuf,
    /// The version that may be replaced, or `None` if there must be no file.
    seen: Option<Version>,
    draft: Option<Draft>,
    /// Whether the file holds another run's result, which only a whole one may replace.
    is_anothers: bool,
    /// Where parts have gone for that reason.
    spare: Option<Box<Target>>,
}

#[derive(Debug, PartialEq, Eq)]
struct Version {
    length: u64,
    modified: Option<SystemTime>,
    #[cfg(unix)]
    inode: u64,
}

impl Version {
    fn of(file: &Metadata) -> Self {
        Self {
            length: file.len(),
            modified: file.modified().ok(),
            #[cfg(unix)]
            inode: std::os::unix::fs::MetadataExt::ino(file),
        }
    }
}

impl Target {
    /// Finds out before long work whether its result could be saved. The file is not changed.
    pub fn claim(name: &Path) -> Result<Self, WriteError> {
        let claim = || {
            refuse_dash(name)?;
            let path = resolve(name)?;
            writable(&path)?;
            let draft = Some(Draft::create(&path)?);
            let seen = writable(&path)?.as_ref().map(Version::of);
            let is_anothers = seen.as_ref().is_some_and(|seen| seen.length > 0);
            Ok(Self { name: name.into(), path, seen, draft, is_anothers, spare: None })
        };
        claim().map_err(WriteError::of(name))
    }

    /// The file, as the user named it.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// The file, with its links followed.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether there was a file when it was last claimed, read or written.
    pub fn exists(&self) -> bool {
        self.seen.is_some()
    }

    /// Opens the file as it is now, which becomes the version that may be replaced.
    pub fn read(&mut self) -> io::Result<File> {
        let file = File::open(&self.path)?;
        self.seen = Some(Version::of(&file.metadata()?));
        Ok(file)
    }

    /// Says that the work goes on from what the file holds, so that a part of it loses nothing.
    pub fn go_on(&mut self) {
        self.is_anothers = false;
    }

    /// Saves work that may not be whole. A part replaces another run's result only if it starts
    /// with all of that. Otherwise it goes to `FILE.part`, which a whole result removes again.
    pub fn save(&mut self, bytes: &[u8], is_whole: bool) -> Result<(), WriteError> {
        let extends = || {
            self.seen.as_ref().is_some_and(|seen| seen.length <= bytes.len() as u64)
                && fs::read(&self.path).is_ok_and(|held| bytes.starts_with(&held))
        };
        if is_whole || !self.is_anothers || extends() {
            return self.write(bytes);
        }
        let spare = match &mut self.spare {
            Some(spare) => spare,
            none => {
                let beside = create_beside(&self.name, "part");
                let (_, name) = beside.map_err(WriteError::of(&self.name))?;
                none.insert(Self::claim(&name)?.into())
            }
        };
        spare.write(bytes)
    }

    /// The name of the file that has the last [save](Self::save).
    pub fn saved_in(&self) -> &Path {
        self.spare.as_ref().map_or(&self.name, |spare| &spare.name)
    }

    /// Replaces the file with these bytes.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), WriteError> {
        self.replace(|out| out.write_all(bytes))
    }

    /// Replaces the file with what `fill` writes, unless that fails or the file has changed.
    pub fn replace(
        &mut self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        let draft = self.draft.take().map_or_else(|| Draft::create(&self.path), Ok);
        let replaced = draft.and_then(|draft| {
            let mut out = BufWriter::new(&draft.file);
            fill(&mut out)?;
            out.into_inner()?.sync_all()?;
            self.commit(draft)
        });
        // The claim lasts. If it is lost, the next save says why.
        self.draft = Draft::create(&self.path).ok();
        replaced.map_err(WriteError::of(&self.name))?;
        self.is_anothers = false;
        if let Some(spare) = self.spare.take() {
            let _ = fs::remove_file(&spare.path);
        }
        Ok(())
    }

    fn commit(&mut self, draft: Draft) -> io::Result<()> {
        let old = writable(&self.path)?;
        // A file that has been removed holds nothing to lose.
        if old.as_ref().is_some_and(|old| Some(Version::of(old)) != self.seen) {
            return Err(io::Error::other("another program has changed it, so it is left as it is"));
        }
        let written = if old.as_ref().is_none_or(|old| can_stand_for(&draft.file, old)) {
            let written = draft.file.metadata()?;
            match draft.rename(&self.path) {
                Err(error) if old.is_some() && is_in_use(&error) => self.overwrite(draft)?,
                renamed => renamed.map(|()| written)?,
            }
        } else {
            self.overwrite(draft)?
        };
        self.seen = Some(Version::of(&written));
        Ok(())
    }

    /// Copies the draft into the file itself. That takes more than one step, so the whole result
    /// lies beside it meanwhile, under a name that nothing clears away.
    fn overwrite(&self, draft: Draft) -> io::Result<Metadata> {
        let mut file = File::options().write(true).open(&self.path)?;
        let (mut whole, (_, spare)) =
            (draft.file.try_clone()?, create_beside(&self.path, "whole")?);
        draft.rename(&spare)?;
        let mut copy = || {
            whole.rewind()?;
            let length = io::copy(&mut whole, &mut file)?;
            file.set_len(length)?;
            file.sync_all()
        };
        copy().map_err(|error| {
            io::Error::other(format!("{error}. The whole file is in {}", spare.display()))
        })?;
        fs::remove_file(spare)?;
        file.metadata()
    }
}

/// What is known of a file that its user may write, or `None` if there is none.
fn writable(path: &Path) -> io::Result<Option<Metadata>> {
    let file = match path.metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        file => file?,
    };
    // A rename asks only the folder's leave, and would replace a device.
    if !file.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if file.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    File::options().write(true).open(path)?;
    Ok(Some(file))
}

/// Gives the draft the old file's owner and mode, and says whether a rename then loses nothing.
#[cfg(unix)]
fn can_stand_for(draft: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Some file systems have one owner and mode for all, and refuse to set them.
    let _ = fchown(draft, Some(old.uid()), Some(old.gid()));
    let _ = draft.set_permissions(old.permissions());
    let access = |file: &Metadata| (file.uid(), file.gid(), file.mode());
    old.nlink() <= 1 && draft.metadata().is_ok_and(|new| access(&new) == access(old))
}

#[cfg(not(unix))]
fn can_stand_for(_: &File, _: &Metadata) -> bool {
    true
}
