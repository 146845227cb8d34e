//! Which file a path names.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Whether writing to one path would replace the other, even if neither exists yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // Comparing opens both, which would block on a pipe.
    if one.is_file() && other.is_file() {
        return same_file::is_same_file(one, other).unwrap_or(false);
    }
    let full = |path: &Path| resolve(path).unwrap_or_else(|_| path.into());
    full(one) == full(other)
}

/// Whoever writes `-` means standard output, and no file of that name.
pub fn refuse_dash(path: &Path) -> io::Result<()> {
    if path == "-" {
        return Err(io::Error::other("this needs a file, and not standard output"));
    }
    Ok(())
}

/// A new file named `FILE.ending`, or `FILE.ending-2` and so on if that is taken. It is as private
/// as `FILE`.
pub fn create_beside(path: &Path, ending: &str) -> io::Result<(File, PathBuf)> {
    let mut name = path.with_added_extension(ending);
    for number in 2_u64.. {
        if name.symlink_metadata().is_err() {
            break;
        }
        name = path.with_added_extension(format!("{ending}-{number}"));
    }
    Ok((create_like(&name, path)?, name))
}

/// A new file, which nobody can read who cannot read `model`.
#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has modes"))]
pub fn create_like(path: &Path, model: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    if let Ok(model) = model.metadata() {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
        options.mode(model.mode() & 0o666);
    }
    options.read(true).write(true).create_new(true).open(path)
}

/// The full path with no links in it. The file need not exist, but its folder must.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let missing = match dunce::canonicalize(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => error,
            found => return found,
        };
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(missing);
        };
        match path.read_link() {
            Ok(onward) => path = folder.join(onward),
            Err(_) => return Ok(dunce::canonicalize(folder)?.join(name)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}
