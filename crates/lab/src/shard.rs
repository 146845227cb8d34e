//! One of several parts of a run, for another machine to play.

use std::str::FromStr;

use anyhow::{Context, bail};
use kingmoot_rules::{list, serde_as_text};

/// A merge holds a file open for each, and many systems allow a process 1,024.
const MOST_SHARDS: u32 = 1000;

/// The `K`th of `N` parts, written `K/N`. The work is dealt out in turn, as cards are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{number}/{count}")]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// All of a run.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub(crate) fn new(number: u32, count: u32) -> Option<Self> {
        let is_sound = (1..=count).contains(&number) && count <= MOST_SHARDS;
        is_sound.then_some(Self { number, count })
    }

    /// `[K, N]`.
    pub fn parts(self) -> [u32; 2] {
        [self.number, self.count]
    }

    /// The shard of the same run that has a piece of work. Pieces count from 0.
    pub(crate) fn owner_of(self, piece: u64) -> Self {
        Self { number: (piece % u64::from(self.count)) as u32 + 1, ..self }
    }

    /// Its piece at a place in its own order.
    pub(crate) fn piece(self, place: u64) -> u64 {
        place * u64::from(self.count) + u64::from(self.number - 1)
    }

    /// How many of a run's pieces it has.
    pub fn share_of(self, pieces: u64) -> u64 {
        pieces.saturating_sub(u64::from(self.number - 1)).div_ceil(self.count.into())
    }

    /// Checks that these are the shards of one run, each once.
    pub(crate) fn check_set(shards: &[Self]) -> anyhow::Result<()> {
        let first = shards.first().context("cannot merge: there is no shard")?;
        for (place, shard) in shards.iter().enumerate() {
            if shard.count != first.count {
                bail!("cannot merge: the shards {first} and {shard} are not of one run");
            } else if shards[..place].contains(shard) {
                bail!("cannot merge: the shard {shard} is given twice");
            }
        }
        let all = (1..=first.count).map(|number| Self { number, ..*first });
        match &all.filter(|shard| !shards.contains(shard)).collect::<Vec<_>>()[..] {
            [] => Ok(()),
            [shard] => bail!("cannot merge: the shard {shard} is missing"),
            missing => bail!("cannot merge: the shards {} are missing", list(missing, "and")),
        }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = |text: &str| text.trim().parse().ok();
        let shard = text.split_once('/').and_then(|(k, n)| Self::new(read(k)?, read(n)?));
        shard.ok_or_else(|| {
            format!("expected K/N, such as 1/4, with K from 1 to N and N at most {MOST_SHARDS}")
        })
    }
}

serde_as_text!(Shard);
