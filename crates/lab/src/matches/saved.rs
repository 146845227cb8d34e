//! A match's games with its terms: enough to go on with it, or to merge its shards.

use std::io::Read;

use anyhow::{Result, anyhow};
use kingmoot_files::{Format, Heading, Refusal, Target, WriteError};
use kingmoot_players::Forfeit;
use kingmoot_rules::{Color, Game, Move, Position};
use serde::{Deserialize, Serialize};

use super::MOST_GAMES;
use super::terms::Terms;
use crate::Shard;
use crate::arena::{Ending, PlayedGame, TimeUsed};

const FORMAT: Format = Format { mark: "kingmoot-match", version: 1 };
const HINT: &str = "it was not made by `match --out` or `match --shard K/N --json`";

/// The finished games of a match, or of one shard of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedMatch {
    format: String,
    version: u32,
    pub(super) shard: Shard,
    pub(super) terms: Terms,
    games: Vec<SavedGame>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedGame {
    number: u64,
    color: Color,
    start: Position,
    moves: String,
    forfeit: Option<(Color, String)>,
    time: [TimeUsed; 2],
}

/// What a document says that it is.
#[derive(Deserialize)]
struct Headings {
    format: Option<String>,
    version: Option<u32>,
    saved: Option<Heading>,
}

/// What `match --shard K/N --json` prints.
#[derive(Deserialize)]
struct Report {
    saved: SavedMatch,
}

impl SavedMatch {
    pub(super) fn new(terms: Terms, shard: Shard) -> Self {
        let Format { mark, version } = FORMAT;
        Self { format: mark.into(), version, shard, terms, games: Vec::new() }
    }

    /// Reads a file of `match --out`, or the output of any number of `match --shard K/N --json`.
    pub fn read(name: &str, input: impl Read) -> Result<Vec<Self>> {
        let read = read_text(input).and_then(|text| {
            let mut headings = serde_json::Deserializer::from_str(&text).into_iter();
            let documents = std::iter::from_fn(|| {
                let start = headings.byte_offset();
                let heading = headings.next()?;
                Some(Self::check(heading, &text[start..headings.byte_offset()]))
            });
            documents.collect()
        });
        read.map_err(|fault| unusable(name, &fault))
    }

    fn check(heading: serde_json::Result<Headings>, document: &str) -> Result<Self, String> {
        let Headings { format, version, saved } =
            heading.map_err(|error| format!("{HINT}, or is damaged ({error})"))?;
        let is_report = saved.is_some();
        match FORMAT.admit_heading(&saved.unwrap_or(Heading { format, version })) {
            Ok(_) => {}
            Err(Refusal::Newer(newer)) => return Err(format!("it {newer}")),
            Err(Refusal::Foreign) => return Err(HINT.into()),
        }
        let mut json = serde_json::Deserializer::from_str(document);
        let saved = match is_report {
            true => serde_path_to_error::deserialize(&mut json).map(|Report { saved }| saved),
            false => serde_path_to_error::deserialize(&mut json),
        };
        let saved = saved.map_err(|error| format!("it is damaged ({error})"))?;
        let Self { shard, terms, games, .. } = &saved;
        if terms.games > MOST_GAMES {
            return Err(format!("it is damaged (a match has at most {MOST_GAMES} games)"));
        }
        let mut last = 0;
        for game in games {
            let is_its_own = (last + 1..=terms.games).contains(&game.number)
                && shard.owner_of(terms.piece_of(game.number)) == *shard
                && game.color == terms.color_in(game.number);
            if !is_its_own || game.replay(terms.ply_cap).is_none() {
                return Err(format!("game {} is damaged", game.number));
            }
            last = game.number;
        }
        Ok(saved)
    }

    pub(super) fn write(&self, target: &mut Target) -> Result<(), WriteError> {
        let text = serde_json::to_string(self).expect("every key is a string");
        target.write((text + "\n").as_bytes())
    }

    /// Its games, in order.
    pub(super) fn games(&self) -> impl Iterator<Item = PlayedGame> {
        self.games.iter().filter_map(|game| game.replay(self.terms.ply_cap))
    }

    fn place_of(&self, number: u64) -> Result<usize, usize> {
        self.games.binary_search_by_key(&number, |game| game.number)
    }

    pub(super) fn has(&self, number: u64) -> bool {
        self.place_of(number).is_ok()
    }

    /// A game that it has already is left as it is.
    pub(super) fn add(&mut self, played: &PlayedGame) {
        let &PlayedGame { number, color, ref game, ref ending, time } = played;
        let Err(place) = self.place_of(number) else { return };
        let moves = game.moves().iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
        let forfeit = match ending {
            Ending::Forfeit(side, cause) => Some((*side, cause.0.clone())),
            _ => None,
        };
        let start = game.start();
        self.games.insert(place, SavedGame { number, color, start, moves, forfeit, time });
    }
}

impl SavedGame {
    /// The rules judge it again, so no result is taken on trust.
    fn replay(&self, ply_cap: u32) -> Option<PlayedGame> {
        let mut game = Game::from_position(self.start);
        for text in self.moves.split_whitespace() {
            (game.outcome().is_none() && game.moves().len() < ply_cap as usize).then_some(())?;
            game.play(text.parse().ok()?).ok()?;
        }
        let ending = match (game.outcome(), &self.forfeit) {
            (Some(outcome), _) => Ending::Rules(outcome),
            (None, Some((side, cause))) => Ending::Forfeit(*side, Forfeit(cause.clone())),
            (None, None) => (game.moves().len() == ply_cap as usize).then_some(Ending::PlyCap)?,
        };
        Some(PlayedGame { number: self.number, color: self.color, game, ending, time: self.time })
    }
}

pub(super) fn unusable(name: &str, fault: &str) -> anyhow::Error {
    anyhow!("cannot use the match in {name}: {fault}")
}

/// A match may be very large, so its start is looked at before the rest is read.
fn read_text(mut input: impl Read) -> Result<String, String> {
    const START_BYTES: u64 = 64;
    // PowerShell's `>` writes UTF-16, which this tells by its byte-order mark.
    let decode = |bytes: &[u8]| encoding_rs::UTF_8.decode(bytes).0.into_owned();
    let mut bytes = Vec::new();
    input.by_ref().take(START_BYTES).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    if decode(&bytes).trim_start().starts_with(|first| first != '{') {
        return Err(HINT.into());
    }
    input.read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    Some(decode(&bytes)).filter(|text| !text.trim().is_empty()).ok_or("it is empty".into())
}
