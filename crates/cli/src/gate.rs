//! The one gate for what a command writes.
//!
//! An option that names a file to write is an [`Out`], which keeps its path to itself. Before any
//! command runs, [`check`] compares it with every other file on the command line: each `PathBuf`,
//! and all that a [`Spec`] names. A pipe has no name, so [`open`] compares what it brings.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use anyhow::{Context, bail, ensure};
use clap::ArgMatches;
use clap::builder::{OsStringValueParser, TypedValueParser};
use kingmoot_files::{Target, is_same_file};
use kingmoot_lab::openings::Openings;
use kingmoot_lab::selfplay;
use kingmoot_lab::spec::PlayerSpec;

use crate::interrupt;

/// A pipe that starts with so much of a file is taken to come from it.
const COMPARED_BYTES: u64 = 1 << 16;
/// Words that stand where a file's name may.
const NO_FILES: [&str; 4] = ["-", "on", "off", "built-in"];

/// What this run writes, with each option's name.
static OUTS: OnceLock<Vec<(String, Out)>> = OnceLock::new();
/// What became of each file that a part could not replace.
static LEFT: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// A file to write.
#[derive(Clone)]
pub struct Out {
    path: PathBuf,
    /// The one argument that may name it too, since the result keeps what it held.
    updates: Option<&'static str>,
}

impl From<OsString> for Out {
    fn from(path: OsString) -> Self {
        Self { path: path.into(), updates: None }
    }
}

impl Out {
    /// With no `endings`, any will do.
    pub fn parser(
        endings: &'static [&'static str],
        updates: Option<&'static str>,
    ) -> impl TypedValueParser<Value = Self> {
        OsStringValueParser::new().try_map(move |path| {
            let out = Self { path: path.into(), updates };
            match endings.is_empty() || endings.contains(&&*out.ending()) {
                true => Ok(out),
                false => Err(format!("the name must end in .{}", endings.join(" or ."))),
            }
        })
    }

    pub fn is_page(&self) -> bool {
        self.ending() == "html"
    }

    fn ending(&self) -> String {
        let ending = self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if ending == "htm" { "html".into() } else { ending }
    }

    pub fn folder(&self) -> PathBuf {
        Path::new(".").join(&self.path).with_file_name("")
    }

    /// From now on, Ctrl-C asks the work to stop and does not end the program.
    pub fn claim(&self) -> anyhow::Result<Claim> {
        interrupt::stop_on_ctrl_c()?;
        // These may have taken hours, and are read without being named, as tables are.
        let name = self.path.display();
        ensure!(
            !holds_games(&self.path),
            "cannot write {name}: that would replace games of self-play"
        );
        let is_table = start_of(&self.path).starts_with(kingmoot_tables::MARK.as_bytes());
        ensure!(!is_table, "cannot write {name}: that would replace an endgame table");
        Ok(Claim(Target::claim(&self.path)?))
    }

    /// Its path, for games of self-play. Their writer only ever adds, and only to its own format.
    pub fn for_selfplay(&self) -> &Path {
        &self.path
    }
}

/// A file that this run holds. If it had to be left as it was, the run fails and says so.
#[derive(derive_more::Deref, derive_more::DerefMut)]
pub struct Claim(Target);

impl Drop for Claim {
    fn drop(&mut self) {
        if self.saved_in() != self.name()
            && let Ok(mut left) = LEFT.lock()
        {
            left.push(format!(
                "the result is not whole, so {} stays as it was. The finished part is in {}",
                self.name().display(),
                self.saved_in().display()
            ));
        }
    }
}

/// A player, as the command line gives it.
#[derive(Clone, derive_more::From)]
pub struct Spec(String);

impl Spec {
    pub fn read(&self) -> anyhow::Result<PlayerSpec> {
        self.0.parse()
    }

    /// Every value but a number may be a file, and so may each word of another engine's command.
    fn files(&self) -> impl Iterator<Item = PathBuf> {
        let values = self.0.split(',').filter_map(|part| Some(part.split_once([':', '='])?.1));
        let names = values.flat_map(|value| {
            value
                .split(['"', '\''])
                .chain(value.split([' ', '\t', '=']))
                .chain([value])
                .map(str::trim)
        });
        names.filter(|name| name.parse::<f64>().is_err()).map(PathBuf::from)
    }
}

/// Refuses a command line on which a file is written twice, or written and read.
pub fn check(mut given: &ArgMatches) -> anyhow::Result<()> {
    while let Some((_, inner)) = given.subcommand() {
        given = inner;
    }
    let specs = all::<Spec>(given);
    let in_specs = specs.iter().flat_map(|(id, spec)| spec.files().map(|file| (id.clone(), file)));
    let mut inputs = all::<PathBuf>(given);
    inputs.extend(in_specs);
    inputs.retain(|(id, path)| {
        let name = path.to_string_lossy();
        let is_set = id == "openings" && Openings::built_in(&name).is_some();
        path.is_file() && !is_set && !NO_FILES.contains(&&*name)
    });
    let outs = OUTS.get_or_init(|| all::<Out>(given));
    for (place, (option, Out { path, updates })) in outs.iter().enumerate() {
        let name = path.display();
        for (other, out) in &outs[..place] {
            ensure!(
                !is_same_file(path, &out.path),
                "--{other} and --{option} would both write {name}"
            );
        }
        for (id, input) in &inputs {
            let is_lost = *updates != Some(id) && is_same_file(path, input);
            ensure!(!is_lost, "--{option} would replace {name}, which this command reads");
        }
    }
    Ok(())
}

/// Each value of one type, with its argument's name.
fn all<T: Clone + Send + Sync + 'static>(given: &ArgMatches) -> Vec<(String, T)> {
    let values = |id: &clap::Id| {
        let values = given.try_get_many::<T>(id.as_str()).ok().flatten().into_iter().flatten();
        values.map(|value| (id.to_string(), value.clone())).collect::<Vec<_>>()
    };
    given.ids().flat_map(values).collect()
}

/// A file to read, or standard input for `-`, with its name for messages.
pub fn open(file: &Path) -> anyhow::Result<(Box<dyn Read>, String)> {
    let name = if file == "-" { "standard input".into() } else { file.display().to_string() };
    let unreadable = || format!("cannot read {name}");
    let mut input: Box<dyn Read> = match file == "-" {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(file).with_context(unreadable)?),
    };
    let outs = OUTS.get().into_iter().flatten().filter(|(_, out)| out.updates.is_none());
    for (option, Out { path, .. }) in outs.filter(|_| is_pipe(file)) {
        let (held, mut brought) = (start_of(path), Vec::new());
        input
            .by_ref()
            .take(held.len() as u64)
            .read_to_end(&mut brought)
            .with_context(unreadable)?;
        if !brought.is_empty() && held.starts_with(&brought) {
            bail!(
                "--{option} would replace {}, which this command reads from {name}",
                path.display()
            );
        }
        input = Box::new(io::Cursor::new(brought).chain(input));
    }
    Ok((input, name))
}

/// Whether it can be read only once.
pub fn is_pipe(file: &Path) -> bool {
    file == "-" || !file.is_file()
}

pub fn holds_games(file: &Path) -> bool {
    start_of(file).starts_with(selfplay::FORMAT.mark.as_bytes())
}

/// Nothing of a pipe, since reading would use it up.
fn start_of(file: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    if !is_pipe(file) {
        let _ = File::open(file).and_then(|file| file.take(COMPARED_BYTES).read_to_end(&mut start));
    }
    start
}

/// Fails if a file was left as it was, so that no script takes it for this run's.
pub fn close() -> anyhow::Result<()> {
    let left = LEFT.lock().map(|left| left.join(". And ")).unwrap_or_default();
    ensure!(left.is_empty(), left);
    Ok(())
}
