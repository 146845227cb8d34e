//! PDN in and out. Files travel in the body, so no request names a path.

use kingmoot::Stop;
use kingmoot::pdn::{self, ErrorKind, Reader, Record, Warning, WarningKind, Writer};
use kingmoot_rules::quote;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::limits;
use crate::problem::{Checked, Problem, Result};
use crate::route::Call;
use crate::standing::{Diagram, Ply};
use crate::store::{Heading, Saved};
use crate::study::Study;

/// The search for a bad game's good moves gives up once it has read this many bytes.
const SALVAGE_BYTES: usize = 16 << 20;
const NO_MOVES: &str = "there are no moves in that text: a game is written like 11-15 23-19 8-11";

/// One game of a file.
#[derive(Serialize, TS)]
pub struct FileGame {
    heading: Heading,
    /// The game as clean PDN, or why it cannot be read.
    pdn: Checked<String>,
    /// What had to be guessed or repaired.
    warnings: Vec<String>,
    /// The game as it was written, if it cannot be read.
    text: Option<String>,
}

#[derive(Deserialize)]
pub struct GameText {
    text: String,
    /// Whether a bad game is read as far as its fault.
    #[serde(default)]
    partial: bool,
}

/// A study's start and each of its moves, to draw.
#[derive(Serialize, TS)]
pub struct Tree {
    start: Diagram,
    plies: Vec<Ply>,
}

pub fn list(call: &Call, file: &[u8]) -> Result<Vec<FileGame>> {
    let (mut reader, mut games) = (Reader::new(file), Vec::new());
    let mut warnings_left = limits::FILE_WARNINGS;
    while let Some(record) = reader.next().filter(|_| !call.stop.is_raised()) {
        if games.len() == limits::FILE_GAMES {
            let most = limits::FILE_GAMES;
            return Err(Problem::invalid(format!("a PDN file may hold at most {most} games")));
        }
        let tags = record.as_ref().map_or_else(pdn::Error::tags, |record| &record.tags);
        let is_prose =
            record.as_ref().is_err_and(|error| matches!(error.kind(), ErrorKind::NoGame));
        games.push(FileGame {
            heading: Heading::from_tags(|name| tags.get(name)),
            warnings: capped(reader.warnings(), &mut warnings_left),
            text: (record.is_err() && !is_prose).then(|| written_text(&mut reader)).flatten(),
            pdn: match is_prose {
                true => Checked::Refused(NO_MOVES.into()),
                false => record.map(|record| record.to_string()).into(),
            },
        });
    }
    Ok(games)
}

/// Doubts about the moves come before stray words, and a game's first warning is always listed.
fn capped(warnings: &[Warning], left: &mut usize) -> Vec<String> {
    let mut sorted: Vec<&Warning> = warnings.iter().collect();
    sorted.sort_by_key(|warning| matches!(warning.kind, WarningKind::StrayText(_)));
    sorted.truncate((*left).clamp(1, limits::GAME_WARNINGS));
    *left = left.saturating_sub(sorted.len());
    let more = (sorted.len() < warnings.len()).then(|| "there are more warnings".into());
    sorted.into_iter().map(in_plain_words).chain(more).collect()
}

/// Whoever pastes a game with some words around it need not know of PDN's braces.
fn in_plain_words(warning: &Warning) -> String {
    match &warning.kind {
        WarningKind::StrayText(text) => {
            format!(
                "line {}: {} is not a move, and is kept as a comment",
                warning.line,
                quote(text)
            )
        }
        _ => warning.to_string(),
    }
}

/// The text of the game read last, unless it is too large to be sent back.
fn written_text(reader: &mut Reader<&[u8]>) -> Option<String> {
    let mut writer = Writer::new(Vec::new());
    writer.pass_through(reader).ok()?;
    let text = String::from_utf8(writer.into_inner()).ok()?;
    (1..=pdn::MAX_GAME_BYTES).contains(&text.len()).then_some(text)
}

pub fn read(call: &Call, game: GameText) -> Result<Study> {
    let record = game.text.parse::<Record>().or_else(|error| {
        let good = game.partial.then(|| before_fault(&game.text, &error, call.stop)).flatten();
        good.ok_or_else(|| Problem::invalid(error))
    });
    Study::from_record(&record?)
}

/// The longest start of a bad game that can be read, if that has a move. A comment says why it ends.
fn before_fault(text: &str, error: &pdn::Error, stop: &Stop) -> Option<Record> {
    let mut end = text.split_inclusive('\n').take(error.line()?).map(str::len).sum();
    let mut bytes_left = SALVAGE_BYTES;
    let mut record = loop {
        end = text[..end].trim_end().rfind([' ', '\t', '\n', '\r', ','])?;
        bytes_left = bytes_left.checked_sub(end).filter(|_| !stop.is_raised())?;
        if let Ok(record) = text[..end].parse::<Record>() {
            break record;
        }
    };
    let plies = Some(record.main_line.plies()).filter(|&plies| plies > 0)?;
    let why = format!("The rest of the game cannot be read: {}.", error.kind());
    record.main_line.notes_mut(plies).push(pdn::Note::Comment(why));
    Some(record)
}

pub fn export(_: &Call, study: Study) -> Result<String> {
    let mut record = study.record()?;
    kingmoot_openings::tag_opening(&mut record);
    Ok(record.to_string())
}

/// The latest saved work on a game, or else the game with its `origin`.
pub fn find(call: &Call, mut game: Study) -> Result<Saved<Study>> {
    game.origin = Some(game.checksum());
    let work = call.library.find(|study: &Study| study.is_work_on(&game))?;
    Ok(work.unwrap_or(Saved { stamp: None, content: game }))
}

pub fn tree(_: &Call, study: Study) -> Result<Tree> {
    Ok(Tree { start: study.start.into(), plies: study.plies()? })
}
