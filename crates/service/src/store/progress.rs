//! The pupil's progress: one file, to which a save only adds.

use kingmoot_lessons::progress::Progress;

use super::Library;
use crate::problem::{Problem, Result};

pub const PROGRESS_FOLDER: &str = "learn";
pub(super) const PROGRESS_PATH: &str = "learn/progress.json";

impl Library {
    pub fn progress(&self) -> Result<Progress> {
        let Some(bytes) = self.store.read(PROGRESS_PATH)? else { return Ok(Progress::default()) };
        Progress::read(&bytes).map_err(|why| {
            Problem::invalid(format!("{} {why}", self.store.describe(PROGRESS_PATH)))
        })
    }

    /// Gives each of `progress` and the file what only the other has, and counts the events that
    /// were new to the file. A file that cannot be read is left alone.
    pub fn merge_progress(&self, progress: &mut Progress) -> Result<usize> {
        // What is stored can still be shown if nothing can be saved.
        let lock = self.store.lock();
        let saved = self.progress()?;
        let before = saved.event_count();
        progress.add(saved);
        let added = progress.event_count() - before;
        if added > 0 {
            let _lock = lock?;
            self.store.write(PROGRESS_PATH, progress.to_json().as_bytes())?;
        }
        Ok(added)
    }
}
