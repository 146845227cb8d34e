//! Everything that is stored, out and in again. An import only adds.

use std::collections::{HashMap, HashSet};

use kingmoot_lessons::progress::{Event, Progress};
use kingmoot_rules::quote;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::progress::PROGRESS_PATH;
use super::{Document, FOLDERS, File, Id, Library, ModelCard, PlayedGame, Stamp, json, path};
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
    files: HashMap<String, Vec<u8>>,
    /// The id here of each thing that came.
    ids: HashMap<Id, Id>,
    report: Imported,
}

impl Library {
    /// Every file as it is, so that even a damaged or a newer one is carried along.
    pub fn files(&self, unsaved: Unsaved) -> Result<Vec<StoredFile>> {
        // A model's weights and its card must be of one save. Unwritable work can still be read.
        let _lock = self.0.lock();
        let mut files = Vec::new();
        for folder in FOLDERS {
            let mut names = self.0.list(folder)?;
            names.sort_by_key(|&(_, saved)| saved);
            let paths = names.into_iter().map(|(name, _)| format!("{folder}/{name}"));
            for path in paths.filter(|path| path == PROGRESS_PATH || id_in(path).is_some()) {
                files.extend(self.0.read(&path)?.map(|bytes| (path, bytes)));
            }
        }
        files.extend(as_files(unsaved.games)?.into_iter().chain(as_files(unsaved.studies)?));
        if !unsaved.events.is_empty() {
            let progress = Progress::from_iter(unsaved.events).to_json();
            files.push((UNSAVED_PROGRESS.into(), progress.into_bytes()));
        }
        Ok(files)
    }

    /// Adds what is not here yet. What cannot be read is named, and costs only itself.
    pub fn import(&self, Work { preferences, files, damaged }: Work) -> Result<Imported> {
        let mut import = Import {
            library: self,
            paths: files.iter().map(|(path, _)| path.clone()).collect(),
            files: HashMap::new(),
            ids: HashMap::new(),
            report: Imported { preferences, ..<_>::default() },
        };
        for path in damaged {
            import.leave_out(format!("{} is damaged: its checksum is wrong", quote(&path)));
        }
        for (path, bytes) in files {
            if import.files.insert(path.clone(), bytes).is_some() {
                import.leave_out(format!("{} is there twice, and the last counts", quote(&path)));
            }
        }
        let lock = self.0.lock()?;
        // A game names its models, and a study its game.
        import.report.models = import.add_all::<ModelCard>()?;
        import.report.games = import.add_all::<PlayedGame>()?;
        import.report.studies = import.add_all::<Study>()?;
        import.report.collections = import.add_all::<CollectionCard>()?;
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

/// Each gets a new id, and so stands beside its last save.
fn as_files<T: Document>(unsaved: Vec<T>) -> Result<Vec<StoredFile>> {
    let file = |content| {
        let file = File::<T> { version: T::VERSION, revision: 1, content };
        Ok((path::<T>(&Id::random(), "json"), json(&file)?))
    };
    unsaved.into_iter().map(file).collect()
}

fn id_in(path: &str) -> Option<Id> {
    path.split_once('/')?.1.split_once('.')?.0.to_owned().try_into().ok()
}

impl Import<'_> {
    fn add_all<T: Document>(&mut self) -> Result<usize> {
        let library = self.library;
        let own_content = |id: &Id| json(&library.load::<T>(id).ok()?.content).ok();
        let here: HashSet<Id> = library.ids::<T>()?.into_iter().map(|(_, id)| id).collect();
        let mut by_content: HashMap<_, Vec<&Id>> = HashMap::new();
        here.iter().for_each(|id| by_content.entry(own_content(id)).or_default().push(id));
        let id_of = |name: &String| id_in(name).filter(|id| *name == path::<T>(id, "json"));
        let mut ids: Vec<Id> = self.paths.iter().filter_map(id_of).collect();
        // A game that is about to go on must not pass for the twin of another.
        ids.sort_by_key(|id| !here.contains(id));

        let mut added = 0;
        for id in ids {
            let taken = self.take::<T>(&id).inspect_err(|why| self.leave_out(why));
            let Ok(Some((content, attached))) = taken else { continue };
            let key = Some(json(&content)?);
            let is_twin = |twin: &&Id| {
                let own = T::ATTACHED
                    .and_then(|extension| library.read::<T>(&path::<T>(twin, extension)).ok());
                own == attached && own_content(twin) == key
            };
            let mut twins = by_content.get(&key).into_iter().flatten().copied();
            // Of several, its own id is the one that others name.
            if let Some(twin) = Some(&id).filter(is_twin).or_else(|| twins.find(is_twin)) {
                self.ids.insert(id.clone(), twin.clone());
            } else if let Some(stamp) = self.place(&id, &content)? {
                library.put(&stamp, &content, attached.as_deref())?;
                self.ids.insert(id, stamp.id);
                added += 1;
            }
        }
        Ok(added)
    }

    /// A thing that came, with the file that lies beside it, once both are found sound.
    fn take<T: Document>(&mut self, id: &Id) -> Result<Option<(T, Option<Vec<u8>>)>> {
        let name = path::<T>(id, "json");
        let Some(bytes) = self.files.remove(&name) else { return Ok(None) };
        let attached = T::ATTACHED.map(|extension| {
            let bytes = self.files.remove(&path::<T>(id, extension));
            bytes.ok_or_else(|| Problem::invalid(format!("{name} lacks its .{extension} file")))
        });
        let (mut content, attached) =
            (File::<T>::read(&name, &bytes)?.content, attached.transpose()?);
        (content.check().and(attached.as_deref().map_or(Ok(()), T::check_attached)))
            .map_err(|why| Problem::invalid(format!("{name} is damaged: {why}")))?;
        for named in content.named_ids() {
            *named = self.ids.get(named).unwrap_or(named).clone();
        }
        Ok(Some((content, attached)))
    }

    /// Where a thing that has no twin here goes, unless it is here and has gone on.
    fn place<T: Document>(&mut self, id: &Id, content: &T) -> Result<Option<Stamp>> {
        let Some(bytes) = self.library.0.read(&path::<T>(id, "json"))? else {
            return Ok(Some(Stamp { id: id.clone(), revision: 1 }));
        };
        Ok(match File::<T>::read("", &bytes) {
            Ok(own) if own.content.goes_on_from(content) => None,
            Ok(own) if content.goes_on_from(&own.content) => {
                Some(Stamp { id: id.clone(), revision: own.revision.wrapping_add(1) })
            }
            _ => {
                self.report.copies += 1;
                Some(Stamp { id: Id::random(), revision: 1 })
            }
        })
    }

    fn add_progress(&mut self) {
        for path in [PROGRESS_PATH, UNSAVED_PROGRESS] {
            let Some(bytes) = self.files.remove(path) else { continue };
            let added = Progress::read(&bytes)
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
