//! What two runs must share to be one match.

use kingmoot_rules::Color;
use serde::{Deserialize, Serialize};

use crate::Shard;
use crate::statistics::Sprt;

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
    /// A checksum of each player's network, trusts or model.
    pub players: [u32; 2],
    /// The release that played.
    pub program: String,
}

impl Terms {
    /// The piece of work that a game belongs to. An opening's two games stay together.
    pub fn piece_of(&self, number: u64) -> u64 {
        (number - 1) / if self.openings.is_some() { 2 } else { 1 }
    }

    /// The measured player's side in a game.
    pub fn color_in(&self, number: u64) -> Color {
        if self.openings.is_some() && number.is_multiple_of(2) { Color::White } else { Color::Red }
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
            ("network, trusts or model", self.players != other.players),
        ];
        differences.into_iter().find(|&(_, differs)| differs).map(|(name, _)| name)
    }
}
