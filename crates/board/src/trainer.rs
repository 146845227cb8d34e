//! The thread that trains the small network, so that closing a tab does not end a run.

use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};

use kingmoot_service::{Chore, Service};

/// Its thread ends when it is dropped.
pub struct Trainer(SyncSender<()>);

impl Trainer {
    pub fn new(service: Arc<Service>) -> Self {
        let (sender, wakings) = sync_channel(1);
        std::thread::spawn(move || {
            for () in wakings {
                while let Some(chore) = service.train() {
                    if chore == Chore::Save {
                        service.save_training();
                    }
                }
            }
        });
        Self(sender)
    }

    /// Has it look for a run that a request has started.
    pub fn wake(&self) {
        // If one waking is waiting already, that will do.
        let _ = self.0.try_send(());
    }
}
