//! Another program, trusted with nothing: it may die, hang or never stop writing.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use kingmoot_players::Forfeit;
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::lines::{Lines, TooLong};
use crate::plain;

/// A talkative engine writes a few kilobytes for a move.
const MOST_ANSWER_BYTES: usize = 4 << 20;
const QUEUED_LINES: usize = 64;
/// How long a program gets to leave by itself.
const FAREWELL: Duration = Duration::from_millis(500);
const LONGEST_QUOTE: usize = 300;
#[cfg(target_os = "linux")]
const SIGKILL: i32 = 9;

/// Dropping it ends the program, and every process that the program started.
pub struct Process {
    child: Box<dyn ChildWrapper>,
    input: Option<ChildStdin>,
    lines: Receiver<Result<String, TooLong>>,
    /// Its last line on standard error, which often says why it died.
    last_words: Arc<Mutex<String>>,
    /// Disconnected once standard error has been read to its end.
    silence: Receiver<()>,
}

impl Process {
    /// On Linux the program is also killed when the calling thread ends, however that comes about.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(target_os = "linux")]
        command.wrap(process_wrap::std::PropagateThreadDeath::new(SIGKILL)?);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn()?;

        let (input, output, errors) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let ((sender, lines), (speaking, silence)) =
            (mpsc::sync_channel(QUEUED_LINES), mpsc::channel());
        let process = Self { child, input, lines, last_words: Arc::default(), silence };
        let last_words = Arc::clone(&process.last_words);
        thread::Builder::new().spawn(move || {
            output.into_iter().flat_map(Lines::new).try_for_each(|line| sender.send(line)).ok()
        })?;
        thread::Builder::new().spawn(move || {
            let lines = errors.into_iter().flat_map(Lines::new).flatten();
            for line in lines.filter(|line| !line.is_empty()) {
                *last_words.lock().unwrap_or_else(PoisonError::into_inner) = line;
            }
            drop(speaking);
        })?;
        Ok(process)
    }

    /// A failure shows when the answer does not come.
    pub fn send(&mut self, message: impl Display) {
        if let Some(input) = &mut self.input {
            let _ = input.write_all(format!("{message}\n").as_bytes());
        }
    }

    /// Drops what it wrote unasked, so that it is not taken for the next answer.
    pub fn discard_output(&mut self) {
        self.lines.try_iter().take(QUEUED_LINES).for_each(drop);
    }

    /// Gives `read` each line, until it finds the answer to the command `asked`.
    pub fn answer<T>(
        &mut self,
        asked: &str,
        patience: Duration,
        mut read: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Forfeit> {
        let (deadline, mut bytes) = (Instant::now() + patience, 0);
        let flooded = || Forfeit(format!("flooded its output and did not answer {asked}"));
        let hung =
            || Forfeit(format!("did not answer {asked} within {} s", patience.as_secs_f64()));
        while bytes < MOST_ANSWER_BYTES {
            let left = deadline.checked_duration_since(Instant::now()).ok_or_else(hung)?;
            let line = match self.lines.recv_timeout(left) {
                Ok(line) => line.map_err(|TooLong| flooded())?,
                Err(RecvTimeoutError::Timeout) if !self.has_ended() => return Err(hung()),
                Err(_) => return Err(self.post_mortem(asked)),
            };
            if let Some(answer) = read(&line) {
                return Ok(answer);
            }
            // Even an empty line costs something to read.
            bytes += line.len() + 32;
        }
        Err(flooded())
    }

    fn has_ended(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(Some(_)))
    }

    /// Closes its input, and gives it a moment to leave.
    pub fn dismiss(&mut self) {
        self.input = None;
        let _ = self.silence.recv_timeout(FAREWELL);
    }

    fn post_mortem(&mut self, asked: &str) -> Forfeit {
        // Its pipes close a moment before the system reports its end.
        let deadline = Instant::now() + FAREWELL;
        let _ = self.silence.recv_timeout(FAREWELL);
        while !self.has_ended() && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
        let event = match self.child.try_wait() {
            Ok(Some(status)) if status.success() => "exited".into(),
            Ok(Some(status)) => format!("crashed ({status})"),
            _ => "closed its output".into(),
        };
        let words = self.last_words.lock().unwrap_or_else(PoisonError::into_inner);
        Forfeit(format!("{event} before it answered {asked}{}", saying(&words)))
    }
}

/// An engine's own words as the end of a sentence, safe for a terminal.
pub fn saying(words: &str) -> String {
    let mut words = plain(words);
    words.truncate(LONGEST_QUOTE);
    if words.is_empty() { words } else { format!(", saying: {words}") }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Each fails only if there is nothing left to end.
        let _ = self.child.start_kill();
        let _ = self.child.wait();
    }
}
