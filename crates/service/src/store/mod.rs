//! The user's work: a JSON file for each game, study and model, in a store that a door supplies.

mod documents;
mod explored;
mod file;
mod history;
mod id;
mod merge;
mod progress;
mod transfer;

use std::any::Any;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use kingmoot_players::mlp::Model;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use documents::*;
pub use id::Id;
pub use progress::PROGRESS_FOLDER;
pub use transfer::{Imported, Unsaved};

use self::file::{File, Past};
use self::history::Author;
use crate::collections::CollectionCard;
use crate::lock;
use crate::problem::{Fault, Problem, Result};
use crate::study::Study;

/// Every folder of a store.
pub const FOLDERS: [&str; 5] =
    [CollectionCard::FOLDER, PlayedGame::FOLDER, Study::FOLDER, ModelCard::FOLDER, PROGRESS_FOLDER];

/// Where a door keeps files. A path is one of [`FOLDERS`], a slash and a name.
pub trait Store: Send + Sync {
    /// The names in a folder, each with the time from 1970 to its last writing.
    /// A folder that cannot be read is an error, and never empty.
    fn list(&self, folder: &str) -> Result<Vec<(String, Duration)>>;

    /// A file's bytes, or `None` if there is no such file.
    fn read(&self, path: &str) -> Result<Option<Vec<u8>>>;

    /// Replaces a file whole, or leaves it as it was.
    fn write(&self, path: &str, bytes: &[u8]) -> Result<()>;

    /// Removes a file, if it is there.
    fn remove(&self, path: &str) -> Result<()>;

    /// Holds off every other save until the result is dropped. It fails if nothing can be saved.
    fn lock(&self) -> Result<Box<dyn Any>>;

    /// What a message calls a file.
    fn describe(&self, path: &str) -> String;
}

/// Which save of which thing. A save that changes an old revision makes a copy.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Stamp {
    pub id: Id,
    pub revision: u32,
}

/// A thing, with its stamp unless it has never been saved.
#[derive(Serialize, Deserialize, TS)]
pub struct Saved<T> {
    pub stamp: Option<Stamp>,
    pub content: T,
}

/// A line of a list: a summary, or why the file cannot be read.
#[derive(Serialize, TS)]
pub struct Entry<T> {
    id: Id,
    summary: Option<T>,
    error: Option<String>,
    /// When it was last saved, in seconds since 1970.
    saved: u64,
}

/// A store's files as games, studies, models, collections and progress.
pub struct Library {
    store: Box<dyn Store>,
    author: Mutex<Author>,
    /// The second files that have been found sound, with their checksums. A check may be slow.
    sound: Mutex<HashSet<(Id, u32)>>,
}

impl Library {
    pub fn new(store: impl Store + 'static) -> Self {
        Self { store: Box::new(store), author: <_>::default(), sound: <_>::default() }
    }

    /// Everything of one kind, the latest saved first.
    pub fn list<T: Document>(&self) -> Result<Vec<Entry<T::Summary>>> {
        let entry = |(id, modified): (Id, u64)| {
            let file = self.open::<T>(&id);
            let saved = file.as_ref().ok().and_then(|file| file.past.saved).unwrap_or(modified);
            let summary = file.and_then(|file| self.checked(&id, file));
            let summary = summary.map(|file| file.content.summary());
            let error = summary.as_ref().err().map(ToString::to_string);
            (saved, Entry { id, summary: summary.ok(), error, saved: saved / 1000 })
        };
        let mut entries: Vec<_> = self.ids::<T>()?.into_iter().map(entry).collect();
        entries.sort_by_key(|&(saved, _)| Reverse(saved));
        Ok(entries.into_iter().map(|(_, entry)| entry).collect())
    }

    /// The latest saved thing that is wanted.
    pub fn find<T: Document>(&self, is_wanted: impl Fn(&T) -> bool) -> Result<Option<Saved<T>>> {
        let found = self.readable_if(is_wanted)?.into_iter().next();
        Ok(found.map(|(id, file)| stamped(id, file)))
    }

    fn readable<T: Document>(&self) -> Result<Vec<(Id, File<T>)>> {
        self.readable_if(|_| true)
    }

    /// The wanted things that are not damaged or of a newer format, the latest saved first.
    fn readable_if<T: Document>(
        &self,
        is_wanted: impl Fn(&T) -> bool,
    ) -> Result<Vec<(Id, File<T>)>> {
        let mut files = Vec::new();
        for (id, modified) in self.ids::<T>()? {
            if let Some(mut file) = self.open_if_readable(&id)?
                && is_wanted(&file.content)
            {
                file.past.saved.get_or_insert(modified);
                files.push((id, file));
            }
        }
        files.sort_by_key(|(_, file)| Reverse(file.past.saved));
        Ok(files)
    }

    /// Each id, with the milliseconds from 1970 to the writing of its file.
    fn ids<T: Document>(&self) -> Result<Vec<(Id, u64)>> {
        let dated_id = |(name, modified): (String, Duration)| {
            let id = name.strip_suffix(".json")?.to_owned().try_into().ok()?;
            Some((id, modified.as_millis() as u64))
        };
        Ok(self.store.list(T::FOLDER)?.into_iter().filter_map(dated_id).collect())
    }

    /// A thing without its second file.
    pub fn load<T: Document>(&self, id: &Id) -> Result<Saved<T>> {
        Ok(stamped(id.clone(), self.open_with(id, Vec::new())?))
    }

    /// A thing's second file, if it is sound.
    pub fn attached<T: Document>(&self, id: &Id) -> Result<Vec<u8>> {
        Ok(self.checked(id, self.open::<T>(id)?)?.attached)
    }

    fn open<T: Document>(&self, id: &Id) -> Result<File<T>> {
        let read = |extension| self.store.read(&path::<T>(id, extension));
        self.open_with(id, T::ATTACHED.map_or(Ok(None), read)?.unwrap_or_default())
    }

    fn open_with<T: Document>(&self, id: &Id, attached: Vec<u8>) -> Result<File<T>> {
        let path = path::<T>(id, "json");
        let json = self.store.read(&path)?.ok_or(Problem::new(Fault::Missing, T::MISSING))?;
        File::read(id, &self.store.describe(&path), &json, attached)
    }

    /// Only a failure of the store is an error, since nothing is then known of the file.
    fn open_if_readable<T: Document>(&self, id: &Id) -> Result<Option<File<T>>> {
        match self.open(id) {
            Err(problem) if problem.fault == Fault::Internal => Err(problem),
            opened => Ok(opened.ok()),
        }
    }

    fn checked<T: Document>(&self, id: &Id, file: File<T>) -> Result<File<T>> {
        let key = (id.clone(), crc32fast::hash(&file.attached));
        if !lock(&self.sound).contains(&key) {
            file.content.check_attached(&file.attached)?;
            lock(&self.sound).insert(key);
        }
        Ok(file)
    }

    /// Saves over the revision stamped. If another tab has saved since, both keep their work.
    pub fn save<T: Document>(&self, stamp: Option<&Stamp>, content: &T) -> Result<Stamp> {
        self.save_with(stamp, content, &[])
    }

    /// The same for a thing that has a second file.
    pub fn save_with<T: Document>(
        &self,
        stamp: Option<&Stamp>,
        content: &T,
        attached: &[u8],
    ) -> Result<Stamp> {
        content.check()?;
        let _lock = self.store.lock()?;
        let (mut id, mut past) = (Id::random(), Past::default());
        if let Some(stamp) = stamp
            && let Some(latest) = self.open_if_readable::<T>(&stamp.id)?
        {
            // It is no change, or was sent again because its answer was lost to a reload.
            if latest.attached == attached && json(&latest.content)? == json(content)? {
                return Ok(Stamp { id: stamp.id.clone(), revision: latest.past.revision });
            } else if latest.past.revision == stamp.revision {
                (id, past) = (stamp.id.clone(), latest.past);
            }
        }
        let revision = past.revision.wrapping_add(1);
        self.author().extend(&mut past.history);
        let saved = Some(self.author().now());
        self.put(&id, Past { revision, saved, ..past }, content, attached)?;
        Ok(Stamp { id, revision })
    }

    /// The JSON is written last, so that it never stands for a file that failed.
    fn put<T: Document>(&self, id: &Id, past: Past, content: &T, attached: &[u8]) -> Result<()> {
        if let Some(extension) = T::ATTACHED {
            self.store.write(&path::<T>(id, extension), attached)?;
        }
        self.store.write(&path::<T>(id, "json"), &file::write(past, content, attached)?)
    }

    pub fn delete<T: Document>(&self, id: &Id) -> Result<()> {
        let remove = |extension| self.store.remove(&path::<T>(id, extension));
        ["json"].into_iter().chain(T::ATTACHED).try_for_each(remove)
    }

    pub fn model(&self, id: &Id) -> Result<Model> {
        ModelCard::model(
            &self.store.read(&path::<ModelCard>(id, "safetensors"))?.unwrap_or_default(),
        )
    }

    fn author(&self) -> MutexGuard<'_, Author> {
        lock(&self.author)
    }
}

fn stamped<T>(id: Id, file: File<T>) -> Saved<T> {
    Saved { stamp: Some(Stamp { id, revision: file.past.revision }), content: file.content }
}

fn path<T: Document>(id: &Id, extension: &str) -> String {
    format!("{}/{id}.{extension}", T::FOLDER)
}

fn json(value: &impl Serialize) -> Result<Vec<u8>> {
    serde_json::to_vec(value).map_err(Problem::internal)
}
