//! Results to standard output, and messages to standard error, with no panic if either is closed.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};

/// Spells out control characters, with which a file's text could command the terminal. They take
/// JSON's form, so JSON keeps its values.
struct Harmless<W> {
    out: W,
    /// A byte whose meaning depends on the next.
    held: Option<u8>,
}

impl<W: Write> Write for Harmless<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut text = Vec::with_capacity(bytes.len());
        for &byte in bytes {
            match (self.held.take(), byte) {
                (Some(0xc2), 0x80..0xa0) => {
                    write!(text, "\\u{byte:04x}")?;
                    continue;
                }
                (Some(b'\r'), next) if next != b'\n' => text.extend(b"\\u000d"),
                (held, _) => text.extend(held),
            }
            match byte {
                0xc2 | b'\r' => self.held = Some(byte),
                ..b'\t' | 0x0b..b' ' | 0x7f => write!(text, "\\u{byte:04x}")?,
                _ => text.push(byte),
            }
        }
        self.out.write_all(&text).map(|()| bytes.len()).map_err(unwritable)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush().map_err(unwritable)
    }
}

fn unwritable(cause: io::Error) -> io::Error {
    io::Error::new(cause.kind(), format!("cannot write standard output: {cause}"))
}

/// Standard output, which the caller flushes.
pub fn results() -> impl Write {
    BufWriter::new(Harmless { out: io::stdout().lock(), held: None })
}

/// Prints a result, or a part of one.
pub fn text(result: impl Display) -> anyhow::Result<()> {
    let mut out = results();
    write!(out, "{result}")?;
    Ok(out.flush()?)
}

/// Prints a result and a line end.
pub fn line(result: impl Display) -> anyhow::Result<()> {
    text(format_args!("{result}\n"))
}

/// Prints a result as one line of JSON.
pub fn json(result: &impl serde::Serialize) -> anyhow::Result<()> {
    line(serde_json::to_string(result)?)
}

/// Tells the user something that is not a result.
pub fn note(message: impl Display) {
    tell("", message);
}

pub fn warning(message: impl Display) {
    let style = Style::new().bold().fg_color(Some(AnsiColor::Yellow.into()));
    tell(format_args!("{style}warning:{style:#} "), message);
}

pub fn unusable_tables(problems: Vec<kingmoot::TableError>) {
    problems.iter().for_each(|problem| warning(problem.warning()));
}

pub fn error(message: impl Display) {
    let style = Style::new().bold().fg_color(Some(AnsiColor::Red.into()));
    tell(format_args!("{style}error:{style:#} "), message);
}

fn tell(label: impl Display, message: impl Display) {
    let mut line = Harmless { out: label.to_string().into_bytes(), held: None };
    // There is nowhere left to report a failure to.
    let _ = writeln!(line, "{message}").and_then(|()| anstream::stderr().write_all(&line.out));
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
