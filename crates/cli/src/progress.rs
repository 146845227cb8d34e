//! Progress on standard error: a bar on a terminal, and an occasional line in a log.

use std::fmt::Display;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::output;

const BETWEEN_DRAWS: Duration = Duration::from_millis(100);
const BETWEEN_LOG_LINES: Duration = Duration::from_secs(10);

/// It clears itself when dropped.
pub struct Progress {
    bar: ProgressBar,
    shown: Instant,
}

impl Progress {
    pub fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {percent}% {msg} ({eta} left)")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self { bar: ProgressBar::new(total).with_style(style), shown: Instant::now() }
    }

    /// For work of unknown length: only the message is shown.
    pub fn open_ended() -> Self {
        Self { bar: ProgressBar::new_spinner(), shown: Instant::now() }
    }

    /// Cheap enough to call at every step: the message is formatted only when it is shown.
    pub fn show(&mut self, done: u64, message: impl Display) {
        let pause = if self.bar.is_hidden() { BETWEEN_LOG_LINES } else { BETWEEN_DRAWS };
        if self.shown.elapsed() < pause {
            return;
        }
        self.shown = Instant::now();
        if self.bar.is_hidden() {
            let percent =
                |total: u64| format!("{:.0}% ", 100.0 * done as f64 / total.max(1) as f64);
            output::note(format_args!(
                "{}{message}",
                self.bar.length().map_or(String::new(), percent)
            ));
        } else {
            self.bar.set_message(message.to_string());
            self.bar.set_position(done);
        }
    }

    /// Prints a line that stays, above the bar.
    pub fn note(&self, message: impl Display) {
        self.above(|| output::note(message));
    }

    /// Takes the bar away while something else prints.
    pub fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
