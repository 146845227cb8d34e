//! Other people's engines as players, each in a process of its own.
//!
//! A CheckerBoard plug-in is loaded by a second Kingmoot process, which speaks Hub for it. So one
//! player serves both kinds, and a plug-in that crashes takes only that process with it.

mod adapter;
mod library;
mod player;
mod process;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use kingmoot::Limits;

pub use adapter::serve_plugin;
pub use player::ForeignPlayer;

use crate::hub::Layout;

/// The hidden subcommand that must call [`serve_plugin`] with its one argument.
pub const PLUGIN_HOST: &str = "plugin-host";

/// The time of each move if no limit is given.
const DEFAULT_TIME: Duration = Duration::from_millis(100);
/// An engine is hung once it has used this many times its time, and the grace as well.
const OVERRUN: u32 = 3;
const GRACE: Duration = Duration::from_secs(10);
/// The same for a move that has a limit, but not on time.
const UNTIMED_PATIENCE: Duration = Duration::from_secs(60);

/// How to start another engine, and what to ask of it.
#[derive(Clone, Debug)]
pub struct Foreign {
    program: PathBuf,
    arguments: Vec<OsString>,
    /// For each move.
    pub limits: Limits,
    /// How long any answer may take. The default follows from the limits.
    pub timeout: Option<Duration>,
    /// How it reads positions.
    pub layout: Layout,
    /// Its own options, by name.
    pub options: Vec<(String, String)>,
}

/// An engine cannot be used at all. It reads on from the player's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct StartError(String);

impl Foreign {
    /// A Hub engine. Quotes group the command's words as in a shell, but no shell runs it.
    pub fn hub(command: &str) -> Result<Self, StartError> {
        if Path::new(command).is_file() {
            return Ok(Self::new(in_this_folder(command), Vec::new()));
        }
        // A backslash is part of a Windows path, and escapes nothing there.
        let escaped = if cfg!(windows) { command.replace('\\', "\\\\") } else { command.into() };
        let words = shell_words::split(&escaped)
            .map_err(|error| StartError(format!("cannot read its command: {error}")))?;
        let (program, arguments) =
            words.split_first().ok_or_else(|| StartError("has an empty command".into()))?;
        Ok(Self::new(program.into(), arguments.iter().map(OsString::from).collect()))
    }

    /// A CheckerBoard plug-in, hosted by the running program's [`PLUGIN_HOST`].
    pub fn plugin(path: &str) -> Result<Self, StartError> {
        std::fs::metadata(path)
            .map_err(|error| StartError(format!("cannot open {path}: {error}")))?;
        let program = std::env::current_exe()
            .map_err(|error| StartError(format!("cannot find the program to host it: {error}")))?;
        Ok(Self::new(program, vec![PLUGIN_HOST.into(), in_this_folder(path).into()]))
    }

    fn new(program: PathBuf, arguments: Vec<OsString>) -> Self {
        let (limits, layout) = Default::default();
        Self { program, arguments, limits, timeout: None, layout, options: Vec::new() }
    }

    fn move_limits(&self) -> Limits {
        match self.limits {
            Limits { time: None, nodes: None, depth: None, .. } => Limits::time(DEFAULT_TIME),
            _ => self.limits.clone(),
        }
    }

    fn patience(&self) -> Duration {
        let usual = self.move_limits().time.map_or(UNTIMED_PATIENCE, |time| OVERRUN * time + GRACE);
        self.timeout.unwrap_or(usual)
    }
}

/// A bare name would be looked for in the system's folders.
fn in_this_folder(path: &str) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}
