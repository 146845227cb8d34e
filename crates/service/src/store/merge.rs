//! Matches the things of one kind that an import brings with those that are here.
//!
//! They are matched by history, since one thing may have another id at each door.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::file::File;
use super::{Document, Id};
use crate::problem::Result;

/// A thing on either side.
pub struct Thing<T> {
    pub id: Id,
    pub file: File<T>,
    /// A hash of what it holds.
    essence: u64,
}

/// What an arrival is to a thing that is here. The surest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    /// It is that thing.
    Same,
    /// It is an earlier save of it.
    Older,
    /// It is a later save of it.
    Newer,
    /// Their histories differ, but it holds the same.
    Twin,
    /// Their histories differ, but it holds all of that thing and more.
    Ahead,
    /// The reverse.
    Behind,
    /// Each has changed in a way of its own.
    Fork,
}

/// An arrival's counterpart.
#[derive(Clone, Copy)]
pub struct Match {
    pub relation: Relation,
    /// Its place among the things that are here.
    pub own: usize,
}

impl<T: Document> Thing<T> {
    pub fn new(id: Id, file: File<T>) -> Result<Self> {
        let held = (file.content.essence()?, &file.attached);
        let essence = BuildHasherDefault::<DefaultHasher>::new().hash_one(held);
        Ok(Self { id, file, essence })
    }

    /// Two things that share none of these have nothing to do with each other.
    fn clues(&self) -> impl Iterator<Item = String> {
        let runs = self.file.past.history.runs().cloned();
        runs.chain([self.id.to_string(), self.essence.to_string()])
    }

    fn relation_to(&self, own: &Self) -> Relation {
        let (theirs, ours) = (&self.file, &own.file);
        let (new, old) = (&theirs.past.history, &ours.past.history);
        match (new.includes(old), old.includes(new)) {
            (true, true) => Relation::Same,
            (false, true) => Relation::Older,
            (true, false) => Relation::Newer,
            _ if self.essence == own.essence => Relation::Twin,
            _ if theirs.content.goes_on_from(&ours.content) => Relation::Ahead,
            _ if ours.content.goes_on_from(&theirs.content) => Relation::Behind,
            _ => Relation::Fork,
        }
    }
}

/// The match of each arrival. No two of them take one place, so what is apart there stays apart.
pub fn matches<T: Document>(arrivals: &[Thing<T>], here: &[Thing<T>]) -> Vec<Option<Match>> {
    let mut by_clue: HashMap<String, Vec<usize>> = HashMap::new();
    for (place, own) in here.iter().enumerate() {
        own.clues().for_each(|clue| by_clue.entry(clue).or_default().push(place));
    }
    let mut pairs = Vec::new();
    for (place, arrival) in arrivals.iter().enumerate() {
        let mut kin: Vec<_> =
            arrival.clues().flat_map(|clue| by_clue.get(&clue)).flatten().collect();
        kin.sort_unstable();
        kin.dedup();
        for &own in kin {
            // Of equals, the one with the same id is the one that the user knows it as.
            pairs.push((arrival.relation_to(&here[own]), arrival.id != here[own].id, place, own));
        }
    }
    pairs.sort_unstable();

    let (mut matches, mut claims) = (vec![None; arrivals.len()], vec![None; here.len()]);
    for (relation, _, place, own) in pairs {
        let is_free = match relation {
            Relation::Same | Relation::Older | Relation::Fork => true,
            Relation::Newer => claims[own] != Some(Relation::Newer),
            Relation::Twin | Relation::Ahead | Relation::Behind => claims[own].is_none(),
        };
        if is_free && matches[place].is_none() {
            (matches[place], claims[own]) = (Some(Match { relation, own }), Some(relation));
        }
    }
    matches
}
