//! Where several threads send whole lines.

use std::fmt::Display;
use std::io::Write;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

type Writer = Option<Box<dyn Write + Send>>;

/// The writer is dropped once it fails, which means that the other side has gone.
#[derive(Clone)]
pub struct Output(Arc<Mutex<Writer>>);

impl Output {
    pub fn new(output: impl Write + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(Some(Box::new(output)))))
    }

    pub fn send(&self, message: impl Display) {
        let line = format!("{message}\n");
        self.writer().take_if(|out| out.write_all(line.as_bytes()).and(out.flush()).is_err());
    }

    pub fn is_closed(&self) -> bool {
        self.writer().is_none()
    }

    fn writer(&self) -> MutexGuard<'_, Writer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
