//! The user's work: a JSON file for each game, study and model, in a store that a door supplies.

mod documents;
mod explored;
mod id;
mod progress;
mod transfer;

use std::any::Any;
use std::cmp::Reverse;
use std::time::Duration;

use kingmoot_players::mlp::{Model, ModelError};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use documents::*;
pub use id::Id;
pub use progress::PROGRESS_FOLDER;
pub use transfer::{Imported, Unsaved};

use crate::collections::CollectionCard;
use crate::problem::{Fault, Problem, Result};
use crate::study::Study;

/// Every folder of a store.
pub const FOLDERS: [&str; 5] =
    [CollectionCard::FOLDER, PlayedGame::FOLDER, Study::FOLDER, ModelCard::FOLDER, PROGRESS_FOLDER];

/// Where a door keeps files. A path is one of [`FOLDERS`], a slash and a name.
pub trait Store: Send + Sync {
    /// The names in a folder, each with the time from 1970 to its last save.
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
    #[ts(type = "number")]
    saved: u64,
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    version: u32,
    revision: u32,
    content: T,
}

impl<T: Document> File<T> {
    /// `name` is what a message calls it.
    fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }

        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let damaged = |error| Problem::invalid(format!("{name} is damaged: {error}"));
        let Versioned { version } = serde_json::from_slice(json).map_err(damaged)?;
        if version > T::VERSION {
            return Err(Problem::invalid(format!(
                "{name} has format version {version}, and this Kingmoot reads up to {}: upgrade Kingmoot",
                T::VERSION,
            )));
        }
        serde_json::from_slice(json).map_err(damaged)
    }
}

/// A store's files as games, studies, models, collections and progress.
pub struct Library(Box<dyn Store>);

impl Library {
    pub fn new(store: impl Store + 'static) -> Self {
        Self(Box::new(store))
    }

    /// Everything of one kind, the latest saved first.
    pub fn list<T: Document>(&self) -> Result<Vec<Entry<T::Summary>>> {
        let entry = |(saved, id): (Duration, Id)| {
            let summary = self.load::<T>(&id).map(|saved| saved.content.summary());
            let error = summary.as_ref().err().map(ToString::to_string);
            Entry { id, summary: summary.ok(), error, saved: saved.as_secs() }
        };
        Ok(self.ids::<T>()?.into_iter().map(entry).collect())
    }

    fn ids<T: Document>(&self) -> Result<Vec<(Duration, Id)>> {
        let dated_id = |(name, saved): (String, Duration)| -> Option<(Duration, Id)> {
            Some((saved, name.strip_suffix(".json")?.to_owned().try_into().ok()?))
        };
        let mut ids: Vec<_> = self.0.list(T::FOLDER)?.into_iter().filter_map(dated_id).collect();
        ids.sort_by_key(|&(saved, _)| Reverse(saved));
        Ok(ids)
    }

    /// Like [`Library::list`], but a model is sound only if its weights are too.
    pub fn list_models(&self) -> Result<Vec<Entry<ModelCard>>> {
        let mut entries = self.list::<ModelCard>()?;
        for entry in &mut entries {
            if let Err(problem) = self.model(&entry.id)
                && let Some(card) = entry.summary.take()
            {
                entry.error = Some(format!("{} cannot play: {problem}", card.name));
            }
        }
        Ok(entries)
    }

    pub fn load<T: Document>(&self, id: &Id) -> Result<Saved<T>> {
        let path = path::<T>(id, "json");
        let bytes = self.read::<T>(&path)?;
        let File { revision, content, .. } = File::read(&self.0.describe(&path), &bytes)?;
        Ok(Saved { stamp: Some(Stamp { id: id.clone(), revision }), content })
    }

    /// Saves over the revision stamped. If another tab has saved since, both keep their work.
    pub fn save<T: Document>(&self, stamp: Option<&Stamp>, content: &T) -> Result<Stamp> {
        // A save whose answer was lost, to a reload or a restart, is sent again and needs no copy.
        if let Some(stamp) = stamp
            && let Ok(Saved { stamp: Some(latest), content: saved }) = self.load::<T>(&stamp.id)
            && latest.revision != stamp.revision
            && json(&saved)? == json(content)?
        {
            return Ok(latest);
        }
        self.save_with(stamp, content, None)
    }

    fn save_with<T: Document>(
        &self,
        stamp: Option<&Stamp>,
        content: &T,
        attached: Option<&[u8]>,
    ) -> Result<Stamp> {
        content.check()?;
        let _lock = self.0.lock()?;
        let is_latest = |stamp: &&Stamp| {
            let latest = self.load::<T>(&stamp.id).ok().and_then(|saved| saved.stamp);
            latest.is_some_and(|latest| latest.revision == stamp.revision)
        };
        let stamp = match stamp.filter(is_latest) {
            Some(old) => Stamp { id: old.id.clone(), revision: old.revision.wrapping_add(1) },
            None => Stamp { id: Id::random(), revision: 1 },
        };
        self.put(&stamp, content, attached)?;
        Ok(stamp)
    }

    /// The JSON is written last, so that it never stands for a file that failed.
    fn put<T: Document>(&self, stamp: &Stamp, content: &T, attached: Option<&[u8]>) -> Result<()> {
        if let Some((extension, bytes)) = T::ATTACHED.zip(attached) {
            self.0.write(&path::<T>(&stamp.id, extension), bytes)?;
        }
        let file = File { version: T::VERSION, revision: stamp.revision, content };
        self.0.write(&path::<T>(&stamp.id, "json"), &json(&file)?)
    }

    pub fn delete<T: Document>(&self, id: &Id) -> Result<()> {
        let remove = |extension| self.0.remove(&path::<T>(id, extension));
        ["json"].into_iter().chain(T::ATTACHED).try_for_each(remove)
    }

    pub fn model(&self, id: &Id) -> Result<Model> {
        let path = path::<ModelCard>(id, "safetensors");
        let bytes = self.0.read(&path).map_err(Problem::invalid)?;
        let bytes = bytes.ok_or(Problem::invalid("the network's weights have been deleted"))?;
        let named = |fault| ModelError::File(self.0.describe(&path).into(), Box::new(fault));
        Model::from_bytes(&bytes).map_err(named).map_err(Problem::invalid)
    }

    pub fn save_model(
        &self,
        stamp: Option<&Stamp>,
        card: &ModelCard,
        model: &Model,
    ) -> Result<Stamp> {
        self.save_with(stamp, card, Some(&model.to_bytes()))
    }

    /// A file that must be there.
    fn read<T: Document>(&self, path: &str) -> Result<Vec<u8>> {
        self.0.read(path)?.ok_or_else(|| Problem::new(Fault::Missing, T::MISSING))
    }
}

fn path<T: Document>(id: &Id, extension: &str) -> String {
    format!("{}/{id}.{extension}", T::FOLDER)
}

fn json(value: &impl Serialize) -> Result<Vec<u8>> {
    serde_json::to_vec(value).map_err(Problem::internal)
}
