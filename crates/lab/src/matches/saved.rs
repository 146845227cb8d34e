//! A match's games with its terms: enough to go on with it, or to merge its shards.

use std::io::Read;
use std::path::Path;

use kingmoot_players::Forfeit;
use kingmoot_rules::{Color, Game, Move, Position};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::report::VERSION;
use crate::arena::{Ending, PlayedGame, TimeUsed};
use crate::statistics::Sprt;
use crate::{Shard, WriteError, write_atomically};

/// What decides a match's games and how they are scored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Terms {
    pub red: String,
    pub white: String,
    pub seed: u64,
    pub openings: Option<String>,
    /// A checksum of the starting positions.
    pub starts: u32,
    pub games: u64,
    pub ply_cap: u32,
    pub sprt: Option<Sprt>,
    /// Games with a higher number repeat earlier ones.
    pub last_new_game: Option<u64>,
    /// The version and the built-in network that played.
    pub program: String,
}

impl Terms {
    /// The piece of work that a game belongs to. An opening's two games stay together.
    pub fn piece_of(&self, number: u64) -> u64 {
        (number - 1) / if self.openings.is_some() { 2 } else { 1 }
    }

    /// The numbers of a shard's games.
    pub fn games_of(&self, shard: Shard) -> impl Iterator<Item = u64> {
        (1..=self.games).filter(move |&number| shard.owner_of(self.piece_of(number)) == shard)
    }

    /// The first thing that differs. A set of openings may have another path on another machine.
    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        let starts = |terms: &Self| (terms.starts, terms.openings.is_some());
        let differences = [
            ("--red", self.red != other.red),
            ("--white", self.white != other.white),
            ("--seed", self.seed != other.seed),
            ("--openings or --start-fen", starts(self) != starts(other)),
            ("--games", self.games != other.games),
            ("--ply-cap", self.ply_cap != other.ply_cap),
            ("--sprt", self.sprt != other.sprt),
            ("version of Kingmoot", self.program != other.program),
        ];
        differences.into_iter().find(|&(_, differs)| differs).map(|(name, _)| name)
    }
}

/// The finished games of a match, or of one shard of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedMatch {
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

/// A shard's JSON report has these fields too, so either can be read.
#[derive(Serialize, Deserialize)]
struct File<T> {
    version: u32,
    saved: Option<T>,
}

/// Why saved games cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("cannot use the match in {name}: {fault}")]
pub struct SavedError {
    pub(super) name: String,
    pub(super) fault: String,
}

impl SavedMatch {
    pub(super) fn new(terms: Terms, shard: Shard) -> Self {
        Self { shard, terms, games: Vec::new() }
    }

    /// Reads a file of `match --out`, or the output of any number of `match --shard K/N --json`.
    pub fn read(name: &str, mut input: impl Read) -> Result<Vec<Self>, SavedError> {
        let fault = |fault| SavedError { name: name.into(), fault };
        let mut bytes = Vec::new();
        input.read_to_end(&mut bytes).map_err(|error| fault(error.to_string()))?;
        // PowerShell's `>` writes UTF-16, which this tells by its byte-order mark.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if text.trim().is_empty() {
            return Err(fault("it is empty".into()));
        }
        let documents = serde_json::Deserializer::from_str(&text).into_iter();
        documents.map(Self::check).collect::<Result<_, _>>().map_err(fault)
    }

    fn check(document: serde_json::Result<File<Value>>) -> Result<Self, String> {
        const HINT: &str = "it was not made by `match --out` or `match --shard K/N --json`";
        let File { version, saved } =
            document.map_err(|error| format!("{HINT}, or is damaged ({error})"))?;
        if version > VERSION {
            return Err(format!(
                "it has format version {version}, and this Kingmoot reads up to {VERSION}: \
                 upgrade Kingmoot"
            ));
        }
        let saved = Self::deserialize(saved.ok_or(HINT)?)
            .map_err(|error| format!("it is damaged ({error})"))?;
        let mut last = 0;
        for game in &saved.games {
            let is_its_own = (last + 1..=saved.terms.games).contains(&game.number)
                && saved.shard.owner_of(saved.terms.piece_of(game.number)) == saved.shard;
            if !is_its_own || game.replay(saved.terms.ply_cap).is_none() {
                return Err(format!("game {} is damaged", game.number));
            }
            last = game.number;
        }
        Ok(saved)
    }

    pub(super) fn write(&self, path: &Path) -> Result<(), WriteError> {
        let text = serde_json::to_string(&File { version: VERSION, saved: Some(self) });
        write_atomically(path, (text.expect("every key is a string") + "\n").as_bytes())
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
