//! Reading and writing PDN.

mod bad_input;
mod books;
mod forms;
mod printed;
mod properties;
mod public_files;
mod typed;
mod writing;

use kingmoot_pdn::{Error, Note, Reader, Record, WarningKind, Writer};

/// Three games, exactly as the writer prints them.
const CLUB: &str = include_str!("../data/club.pdn");

fn read(input: impl AsRef<[u8]>) -> Vec<Result<Record, Error>> {
    Reader::new(input.as_ref()).collect()
}

#[track_caller]
fn record(text: &str) -> Record {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

#[track_caller]
fn refusal(text: &str) -> String {
    text.parse::<Record>().expect_err(text).to_string()
}

fn moves(record: &Record) -> String {
    record.game().moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// Each game's main line, or `bad`.
fn games(text: &str) -> Vec<String> {
    read(text).iter().map(|game| game.as_ref().map_or("bad".into(), moves)).collect()
}

fn comments(record: &Record, ply: usize) -> Vec<&str> {
    record.main_line.notes(ply).iter().filter_map(Note::comment).collect()
}

fn warnings(text: &str) -> Vec<WarningKind> {
    let mut reader = Reader::new(text.as_bytes());
    reader.next().unwrap().unwrap();
    reader.warnings().iter().map(|warning| warning.kind.clone()).collect()
}

fn format(input: impl AsRef<[u8]>) -> String {
    let (mut reader, mut writer) = (Reader::new(input.as_ref()), Writer::new(Vec::new()));
    while let Some(game) = reader.next() {
        match game {
            Ok(record) => writer.write(&record).unwrap(),
            Err(_) => writer.pass_through(&mut reader).unwrap(),
        }
    }
    String::from_utf8(writer.into_inner()).unwrap()
}
