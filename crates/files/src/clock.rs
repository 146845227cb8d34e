//! When long work saves what it has.

use std::time::{Duration, Instant};

const PAUSE: Duration = Duration::from_secs(5);
/// The pause grows with the file, so that saving takes at most one part in this many.
const PARTS: u32 = 100;

/// Says when long work should save what it has, so that a killed run loses little.
#[derive(Debug)]
pub struct SaveClock {
    due: Instant,
}

impl Default for SaveClock {
    fn default() -> Self {
        Self { due: Instant::now() + PAUSE }
    }
}

impl SaveClock {
    /// A failure does not end the work: a full disk may clear, and if not, the last save says so.
    pub fn save_if_due<E>(&mut self, save: impl FnOnce() -> Result<(), E>) {
        let now = Instant::now();
        if now >= self.due {
            let _ = save();
            self.due = now + PAUSE.max(now.elapsed() * PARTS);
        }
    }
}
