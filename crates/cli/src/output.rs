//! Results to standard output, and messages to standard error, with no panic if either is closed.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};

/// Prints a result and a line end.
pub fn line(result: impl Display) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "{result}")?;
    Ok(out.flush()?)
}

/// Prints a result as one line of JSON.
pub fn json(result: &impl serde::Serialize) -> anyhow::Result<()> {
    line(serde_json::to_string(result)?)
}

/// Tells the user something that is not a result.
pub fn note(message: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(anstream::stderr(), "{message}");
}

pub fn warning(message: impl Display) {
    let style = Style::new().bold().fg_color(Some(AnsiColor::Yellow.into()));
    note(format_args!("{style}warning:{style:#} {message}"));
}

pub fn unusable_tables(problems: Vec<kingmoot::TableError>) {
    problems.iter().for_each(|problem| warning(problem.warning()));
}

pub fn error(message: impl Display) {
    let style = Style::new().bold().fg_color(Some(AnsiColor::Red.into()));
    note(format_args!("{style}error:{style:#} {message}"));
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
