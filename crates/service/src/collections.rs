//! The collections that the explorer searches. Only the one used last is indexed in memory.

use std::sync::{Arc, Mutex};

use kingmoot::pdn::Reader;
use kingmoot_openings::Collection;
use kingmoot_rules::quote;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::problem::{Problem, Result};
use crate::store::{Document, Id, Library, Saved};
use crate::{limits, lock};

/// What is known of a collection besides its games, which lie beside it.
#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct CollectionCard {
    pub name: String,
    /// Of the file as it was added. A card of version 1 has none.
    pub file: Option<Fingerprint>,
    /// Its games, bad ones included.
    games: usize,
    bad_games: usize,
    /// Why the first few of those cannot be read.
    faults: Vec<String>,
}

/// What tells one file from another.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
pub struct Fingerprint {
    bytes: usize,
    crc32: u32,
}

impl Fingerprint {
    fn of(file: &[u8]) -> Self {
        Self { bytes: file.len(), crc32: crc32fast::hash(file) }
    }
}

impl Document for CollectionCard {
    const FOLDER: &str = "collections";
    const MISSING: &str = "that collection is no longer saved here";
    const ATTACHED: Option<&str> = Some("pdn");
    type Summary = Self;

    fn summary(self) -> Self {
        self
    }

    /// Version 1 kept UTF-16 that has no byte-order mark.
    fn migrate_attached(file: Vec<u8>) -> Vec<u8> {
        match file[..] {
            [1..=127, 0, _, 0, ..] => [b"\xff\xfe", &file[..]].concat(),
            [0, 1..=127, 0, ..] => [b"\xfe\xff", &file[..]].concat(),
            _ => file,
        }
    }

    fn check_attached(&self, file: &[u8]) -> Result<()> {
        let is_whole = match self.file {
            Some(added) => added == Fingerprint::of(file),
            None => {
                Reader::new(file).flatten().count() >= self.games.saturating_sub(self.bad_games)
            }
        };
        is_whole.then_some(()).ok_or_else(|| {
            let name = quote(&self.name);
            Problem::invalid(format!("Kingmoot's copy of {name} is damaged: add the file again"))
        })
    }

    /// A file is the same under any name.
    fn essence(&self) -> Result<Vec<u8>> {
        Ok(Vec::new())
    }
}

#[derive(Default)]
pub struct Collections(Mutex<Option<Indexed>>);

struct Indexed {
    id: Id,
    file: Option<Fingerprint>,
    games: Arc<Collection>,
}

impl Collections {
    /// Keeps a copy of a file, unless it is kept already.
    pub fn add(&self, library: &Library, name: &str, file: &[u8]) -> Result<Id> {
        self.keep(name, file, |card| library.add_collection(card, file))
    }

    /// Gives a collection another file.
    pub fn replace(&self, library: &Library, id: &Id, file: &[u8]) -> Result<Id> {
        let Saved { stamp, content: old } = library.load::<CollectionCard>(id)?;
        self.keep(&old.name, file, |card| Ok(library.save_with(stamp.as_ref(), &card, file)?.id))
    }

    fn keep(
        &self,
        name: &str,
        file: &[u8],
        save: impl FnOnce(CollectionCard) -> Result<Id>,
    ) -> Result<Id> {
        let mut latest = lock(&self.0);
        *latest = None;
        let (card, games) = index(name, file)?;
        let (file, id) = (card.file, save(card)?);
        *latest = Some(Indexed { id: id.clone(), file, games: Arc::new(games) });
        Ok(id)
    }

    pub fn get(&self, library: &Library, id: &Id) -> Result<Arc<Collection>> {
        let CollectionCard { name, file, .. } = library.load(id)?.content;
        let mut latest = lock(&self.0);
        // The old index goes before the new one is made, so that memory never holds both.
        let games = match latest.take().filter(|own| own.id == *id && own.file == file) {
            Some(own) => own.games,
            None => Arc::new(index(&name, &library.attached::<CollectionCard>(id)?)?.1),
        };
        *latest = Some(Indexed { id: id.clone(), file, games: games.clone() });
        Ok(games)
    }
}

fn index(name: &str, file: &[u8]) -> Result<(CollectionCard, Collection)> {
    let name: String = name.chars().take(limits::NAME_CHARACTERS).collect();
    let (mut bad_games, mut faults) = (0, Vec::new());
    let collection = Collection::read(file, |number, fault| {
        if number > limits::COLLECTION_GAMES {
            let most = limits::COLLECTION_GAMES;
            return Err(Problem::invalid(format!("a collection may hold at most {most} games")));
        }
        bad_games += usize::from(fault.is_some());
        faults
            .extend(fault.filter(|_| bad_games <= limits::GAME_WARNINGS).map(ToString::to_string));
        Ok(())
    })?;
    if bad_games == collection.games() {
        let cause = faults.first().map_or(String::new(), |fault| format!(": {fault}"));
        return Err(Problem::invalid(format!(
            "{} holds no game that can be read{cause}",
            quote(&name)
        )));
    }
    let (file, games) = (Some(Fingerprint::of(file)), collection.games());
    Ok((CollectionCard { name, file, games, bad_games, faults }, collection))
}

impl From<std::io::Error> for Problem {
    fn from(error: std::io::Error) -> Self {
        Self::internal(error)
    }
}
