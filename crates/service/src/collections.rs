//! The collections that the explorer searches. Only the one used last is indexed in memory.

use std::sync::{Arc, Mutex, PoisonError};

use kingmoot_openings::Collection;
use kingmoot_rules::quote;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::limits;
use crate::problem::{Problem, Result};
use crate::store::{Id, Library};

/// What is known of a collection besides its games, which lie beside it.
#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct CollectionCard {
    name: String,
    /// Its games, bad ones included.
    games: usize,
    bad_games: usize,
    /// Why the first few of those cannot be read.
    faults: Vec<String>,
}

#[derive(Default)]
pub struct Collections(Mutex<Option<(Id, Arc<Collection>)>>);

impl Collections {
    /// Keeps a copy of a file, unless it is kept already.
    pub fn add(&self, library: &Library, name: &str, file: &[u8]) -> Result<Id> {
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *latest = None;
        let (card, collection) = index(name, file)?;
        let id = library.save_collection(&card, file)?;
        *latest = Some((id.clone(), Arc::new(collection)));
        Ok(id)
    }

    pub fn get(&self, library: &Library, id: &Id) -> Result<Arc<Collection>> {
        let card = library.load::<CollectionCard>(id)?.content;
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        // The old index goes before the new one is made, so that memory never holds both.
        let collection = match latest.take().filter(|(own, _)| own == id) {
            Some((_, collection)) => collection,
            None => Arc::new(index(&card.name, &library.collection(id)?)?.1),
        };
        *latest = Some((id.clone(), collection.clone()));
        Ok(collection)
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
    Ok((CollectionCard { name, games: collection.games(), bad_games, faults }, collection))
}

impl From<std::io::Error> for Problem {
    fn from(error: std::io::Error) -> Self {
        Self::internal(error)
    }
}
