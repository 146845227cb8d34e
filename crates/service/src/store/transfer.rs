//! Everything that is stored, out and in again. An import replaces a thing only by a later form.

use std::collections::HashMap;

use kingmoot_lessons::progress::{Event, Progress};
use kingmoot_rules::quote;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::file::{self, File, Past};
use super::merge::{Match, Relation, Thing, matches};
use super::progress::PROGRESS_PATH;
use super::{Document, FOLDERS, Id, Library, ModelCard, PlayedGame, path};
use crate::collections::CollectionCard;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::study::Study;
use crate::work::{Preferences, StoredFile, Work};

const UNSAVED_PROGRESS: &str = "learn/unsaved.json";

/// The work that a page holds because it could not be saved.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Unsaved {
    games: Vec<PlayedGame>,
    studies: Vec<Study>,
    events: Vec<Event>,
}

/// How many things of each kind an import added.
#[derive(Default, Serialize, TS)]
pub struct Imported {
    games: usize,
    studies: usize,
    models: usize,
    collections: usize,
    /// Events of progress.
    events: usize,
    /// Those of them that were here in another form, which stays too.
    copies: usize,
    /// Things that were here, and have been brought up to date.
    updated: usize,
    /// Things that were passed over because they have gone on here since.
    older: usize,
    /// Why things were left out, for the first few.
    faults: Vec<String>,
    left_out: usize,
    /// Those of the page that exported it.
    #[ts(type = "Record<string, unknown>")]
    preferences: Preferences,
}

/// An import under way.
struct Import<'a> {
    library: &'a Library,
    /// The paths that came, in their order, and the files that have yet to be looked at.
    paths: Vec<String>,
    files: HashMap<String, StoredFile>,
    /// The id here of each thing that came.
    ids: HashMap<Id, Id>,
    report: Imported,
}

impl Unsaved {
    /// Each game and study gets a new id, and so stands beside its last save.
    pub fn files(self) -> Result<Vec<StoredFile>> {
        fn stored<T: Document>(content: &T) -> Result<StoredFile> {
            let bytes = file::write(Past::default(), content, &[])?;
            Ok(StoredFile { path: path::<T>(&Id::random(), "json"), modified: None, bytes })
        }
        let progress = (!self.events.is_empty()).then(|| {
            let bytes = Progress::from_iter(self.events).to_json().into_bytes();
            Ok(StoredFile { path: UNSAVED_PROGRESS.into(), modified: None, bytes })
        });
        self.games
            .iter()
            .map(stored)
            .chain(self.studies.iter().map(stored))
            .chain(progress)
            .collect()
    }
}

impl Library {
    /// Every file as it is, so that even a damaged or a newer one is carried along.
    pub fn files(&self) -> Result<Vec<StoredFile>> {
        // A model's weights and its card must be of one save. Unwritable work can still be read.
        let _lock = self.store.lock();
        let mut files = Vec::new();
        for folder in FOLDERS {
            for (name, modified) in self.store.list(folder)? {
                let (path, modified) = (format!("{folder}/{name}"), modified.as_millis() as u64);
                if (path == PROGRESS_PATH || id_in(&path).is_some())
                    && let Some(bytes) = self.store.read(&path)?
                {
                    files.push(StoredFile { path, modified: Some(modified), bytes });
                }
            }
        }
        Ok(files)
    }

    /// Takes what is new or newer. What cannot be read is named, and costs only itself.
    pub fn import(&self, Work { preferences, files, damaged }: Work) -> Result<Imported> {
        let mut import = Import {
            library: self,
            paths: files.iter().map(|file| file.path.clone()).collect(),
            files: HashMap::new(),
            ids: HashMap::new(),
            report: Imported { preferences, ..<_>::default() },
        };
        for path in damaged {
            import.leave_out(format!("{} is damaged: its checksum is wrong", quote(&path)));
        }
        for file in files {
            if let Some(StoredFile { path, .. }) = import.files.insert(file.path.clone(), file) {
                import.leave_out(format!("{} is there twice, and the last counts", quote(&path)));
            }
        }
        let lock = self.store.lock()?;
        // A game names its models, and a study its game.
        import.report.models = import.merge::<ModelCard>()?;
        import.report.games = import.merge::<PlayedGame>()?;
        import.report.studies = import.merge::<Study>()?;
        import.report.collections = import.merge::<CollectionCard>()?;
        drop(lock);
        import.add_progress();
        for path in std::mem::take(&mut import.paths) {
            if import.files.remove(&path).is_some() {
                import.leave_out(format!("{} is of no use to this Kingmoot", quote(&path)));
            }
        }
        Ok(import.report)
    }
}

fn id_in(path: &str) -> Option<Id> {
    path.split_once('/')?.1.split_once('.')?.0.to_owned().try_into().ok()
}

impl Import<'_> {
    /// Brings in the things of one kind, and counts those that it adds.
    fn merge<T: Document>(&mut self) -> Result<usize> {
        let id_of = |name: &String| id_in(name).filter(|id| *name == path::<T>(id, "json"));
        let mut arrivals = Vec::new();
        for id in self.paths.iter().filter_map(id_of).collect::<Vec<_>>() {
            match self.take::<T>(id) {
                Ok(arrival) => arrivals.extend(arrival),
                Err(why) => self.leave_out(why),
            }
        }
        let here = self.library.readable::<T>()?.into_iter().map(|(id, file)| Thing::new(id, file));
        let here: Vec<_> = here.collect::<Result<_>>()?;

        let mut added = 0;
        for (arrival, found) in arrivals.iter().zip(matches(&arrivals, &here)) {
            let id = match found {
                Some(Match { relation, own }) if relation != Relation::Fork => {
                    self.update(&here[own], arrival, relation)?;
                    here[own].id.clone()
                }
                _ => {
                    added += 1;
                    self.report.copies += usize::from(found.is_some());
                    self.add(arrival)?
                }
            };
            self.ids.insert(arrival.id.clone(), id);
        }
        Ok(added)
    }

    /// A thing that came, with the file that lies beside it, once both are found sound.
    fn take<T: Document>(&mut self, id: Id) -> Result<Option<Thing<T>>> {
        let name = path::<T>(&id, "json");
        let Some(json) = self.files.remove(&name) else { return Ok(None) };
        let attached = T::ATTACHED.map_or(Ok(Vec::new()), |extension| {
            let bytes = self.files.remove(&path::<T>(&id, extension)).map(|file| file.bytes);
            bytes.ok_or_else(|| Problem::invalid(format!("{name} lacks its .{extension} file")))
        });
        let mut file = File::<T>::read(&id, &name, &json.bytes, attached?)?;
        file.content
            .check()
            .map_err(|why| Problem::invalid(format!("{name} is damaged: {why}")))?;
        file.content.check_attached(&file.attached)?;
        for named in file.content.named_ids() {
            *named = self.ids.get(named).unwrap_or(named).clone();
        }
        // An export of version 1 has no times, but has the oldest first.
        let saved = file.past.saved.or(json.modified);
        file.past.saved = Some(saved.unwrap_or_else(|| self.library.author().now()));
        Thing::new(id, file).map(Some)
    }

    fn add<T: Document>(&self, Thing { id, file, .. }: &Thing<T>) -> Result<Id> {
        let is_taken = self.library.store.read(&path::<T>(id, "json"))?.is_some();
        let id = if is_taken { Id::random() } else { id.clone() };
        self.library.put(&id, file.past.clone(), &file.content, &file.attached)?;
        Ok(id)
    }

    /// Leaves the later of two forms here, as the heir of both.
    fn update<T: Document>(&mut self, own: &Thing<T>, new: &Thing<T>, how: Relation) -> Result<()> {
        self.report.older += usize::from(matches!(how, Relation::Older | Relation::Behind));
        let (mut past, mut kept) = (own.file.past.clone(), &own.file);
        if past.history.includes(&new.file.past.history) {
            return Ok(());
        }
        past.history.join(&new.file.past.history);
        if matches!(how, Relation::Newer | Relation::Ahead) {
            kept = &new.file;
            past.saved = kept.past.saved;
            // A tab that has the earlier form open must not save over this one.
            past.revision = kept.past.revision.max(past.revision.wrapping_add(1));
            self.report.updated += 1;
        }
        self.library.put(&own.id, past, &kept.content, &kept.attached)
    }

    fn add_progress(&mut self) {
        for path in [PROGRESS_PATH, UNSAVED_PROGRESS] {
            let Some(file) = self.files.remove(path) else { continue };
            let added = Progress::read(&file.bytes)
                .map_err(|why| Problem::invalid(format!("{path} {why}")))
                .and_then(|mut progress| self.library.merge_progress(&mut progress));
            match added {
                Ok(events) => self.report.events += events,
                Err(why) => self.leave_out(why),
            }
        }
    }

    fn leave_out(&mut self, why: impl ToString) {
        self.report.left_out += 1;
        if self.report.faults.len() < limits::GAME_WARNINGS {
            self.report.faults.push(why.to_string());
        }
    }
}
