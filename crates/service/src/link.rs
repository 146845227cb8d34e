//! A position, a puzzle or a game as the fragment of an address: `#game=11-15+23-19&v=1`.
//!
//! The version comes last, so a link that has been cut short is never read as a shorter game.

use std::collections::BTreeMap;

use kingmoot::pdn::{Reader, Record, WarningKind};
use kingmoot::{Color, Position};
use kingmoot_files::{Format, Refusal};
use kingmoot_rules::quote;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::limits::LINK_BYTES;
use crate::problem::{Problem, Result};
use crate::study::Study;

const VERSION: u32 = 1;
/// The keys that carry a game's tags.
const TAGS: [(&str, &str); 6] = [
    ("red", "Black"),
    ("white", "White"),
    ("event", "Event"),
    ("site", "Site"),
    ("date", "Date"),
    ("result", "Result"),
];
/// Whatever might end a link in a message, or start its markup. A space becomes a plus.
const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b' ').remove(b'-').remove(b'.').remove(b',').remove(b':').remove(b'/');

/// What a link carries.
#[derive(Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Link {
    Position {
        fen: Position,
        /// The side that is at the foot of the board.
        bottom: Color,
    },
    /// A position to solve. Its answer is worked out where it is opened.
    Puzzle { fen: Position },
    Game {
        study: Box<Study>,
        /// The plies of the main line that are on the board.
        ply: usize,
        bottom: Color,
    },
}

impl Link {
    /// The fragment, with its `#`.
    pub fn write(self) -> Result<String> {
        let side = |bottom| (bottom == Color::White).then(|| ("side", "white".into()));
        let fields: Vec<_> = match self {
            Self::Position { fen, bottom } => {
                vec![Some(("position", fen.to_string())), side(bottom)]
            }
            Self::Puzzle { fen } => vec![Some(("puzzle", fen.to_string()))],
            Self::Game { mut study, ply, bottom } => {
                study.review = None;
                let record = study.record()?;
                let tag = |(key, name)| {
                    let value =
                        record.tags.get(name).filter(|value| !["", "?", "*"].contains(value));
                    value.map(|value| (key, value.into()))
                };
                let start =
                    (study.start != Position::START).then(|| ("from", study.start.to_string()));
                let ply = (ply > 0).then(|| ("ply", ply.to_string()));
                [Some(("game", move_text(&record))), start]
                    .into_iter()
                    .chain(TAGS.map(tag))
                    .chain([ply, side(bottom)])
                    .collect()
            }
        };
        let field = |(key, value): (&str, String)| {
            format!("{key}={}&", utf8_percent_encode(&value, ESCAPED)).replace(' ', "+")
        };
        let fields: String = fields.into_iter().flatten().map(field).collect();
        within_limit(format!("#{fields}v={VERSION}"))
    }

    /// Reads a link, whatever address stands before its `#`.
    pub fn read(text: &str) -> Result<Self> {
        let fragment = text.find('#').map_or(text, |start| &text[start..]);
        // Mail breaks a long link over lines, and may quote each.
        let fragment = within_limit(fragment.replace(|c: char| c.is_whitespace() || c == '>', ""))?;
        let fields = fields(fragment.trim_start_matches('#'))?;
        let get = |key: &str| fields.get(key).map(String::as_str);
        let position = |fen: &str| fen.parse::<Position>().map_err(Problem::invalid);
        let bottom = if get("side") == Some("white") { Color::White } else { Color::Red };
        match (get("position"), get("puzzle"), get("game")) {
            (Some(fen), None, None) => Ok(Self::Position { fen: position(fen)?, bottom }),
            (None, Some(fen), None) => Ok(Self::Puzzle { fen: position(fen)? }),
            (None, None, Some(moves)) => {
                let mut record = game(get("from").map_or(Ok(Position::START), position)?, moves)?;
                record.tags = <_>::default();
                for (key, name) in TAGS {
                    get(key).inspect(|&value| record.tags.set(name, value));
                }
                let ply = get("ply").unwrap_or("0");
                let ply = (ply.parse().ok().filter(|&ply| ply <= record.main_line.plies()))
                    .ok_or_else(|| {
                        Problem::invalid(format!("its game has no ply {}", quote(ply)))
                    })?;
                let study = Box::new(Study::from_record(&record)?);
                study.plies()?;
                Ok(Self::Game { study, ply, bottom })
            }
            _ => Err(Problem::invalid("it must hold one position, one puzzle or one game")),
        }
    }
}

fn within_limit(fragment: String) -> Result<String> {
    if fragment.len() > LINK_BYTES {
        return Err(Problem::invalid(format!(
            "a link may have at most {LINK_BYTES} characters, and this one has {}: send a PDN file",
            fragment.len()
        )));
    }
    Ok(fragment)
}

/// The values by their keys, once the version has been checked.
fn fields(fragment: &str) -> Result<BTreeMap<&str, String>> {
    let pairs = || fragment.split('&').filter_map(|field| field.split_once('='));
    // The message around a link may run on after it.
    let version = pairs().find(|&(key, _)| key == "v").map_or("", |(_, version)| version);
    let version = version.split(|c: char| !c.is_ascii_digit()).next().unwrap_or("");
    let format = Format { mark: "", version: VERSION };
    format.admit_label(version).map_err(|refusal| match refusal {
        Refusal::Newer(newer) => Problem::invalid(format!("it {newer}")),
        Refusal::Foreign => Problem::invalid(format!(
            "its end is missing: a whole link ends in \"v={VERSION}\", so copy all of it"
        )),
    })?;
    let mut fields = BTreeMap::new();
    for (key, value) in pairs() {
        let damaged = |how| Problem::invalid(format!("its {} is {how}", quote(key)));
        let value = value.replace('+', " ");
        let value = percent_decode_str(&value).decode_utf8().map_err(|_| damaged("not UTF-8"))?;
        if fields.insert(key, value.into_owned()).is_some() {
            return Err(damaged("given twice"));
        }
    }
    Ok(fields)
}

/// PDN's moves and notes on one line. Moves with no notes need no numbers.
fn move_text(Record { main_line: line, .. }: &Record) -> String {
    if (0..=line.plies()).all(|ply| line.notes(ply).is_empty()) {
        return line.game().moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
    }
    line.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A file's reader keeps a word that is no move as a comment. In a link it is a damaged move.
fn game(start: Position, moves: &str) -> Result<Record> {
    let text = format!("[GameType \"21\"] [FEN \"{start}\"] {moves}");
    let mut reader = Reader::new(text.as_bytes());
    let record = reader.next().transpose().map_err(|error| Problem::invalid(error.kind()))?;
    for warning in reader.warnings() {
        if let WarningKind::StrayText(word) = &warning.kind {
            return Err(Problem::invalid(format!("{} is not a move", quote(word))));
        } else if let WarningKind::BadVariation(error) = &warning.kind {
            return Err(Problem::invalid(error));
        }
    }
    let only = record.filter(|_| reader.next().is_none());
    only.ok_or_else(|| Problem::invalid("its moves are not those of one game"))
}
