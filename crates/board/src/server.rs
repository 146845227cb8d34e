//! Listening, and shutting down.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use kingmoot::{Book, Stop};
use kingmoot_service::Service;

use crate::folder::Folder;
use crate::jobs::Jobs;
use crate::routes::{self, Shared};
use crate::tables::TableFolder;
use crate::trainer::Trainer;

/// The port that is tried first.
pub const DEFAULT_PORT: u16 = 7115;
const STOP_CHECK: Duration = Duration::from_millis(100);

/// Why the board cannot be served.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    /// The port that was asked for cannot be used.
    #[error("cannot listen on port {0}: {1}; --port 0 picks a free one")]
    Port(u16, io::Error),
    /// The data folder that was asked for cannot be used.
    #[error("{0}; give another folder with --data-dir")]
    DataFolder(String),
}

/// A board that listens on loopback. Connections wait until it runs.
pub struct Server {
    listener: TcpListener,
    port: u16,
    store: Folder,
    tables: Arc<TableFolder>,
    book: Option<Book>,
}

impl Server {
    /// Listens on the port given. With none it takes [`DEFAULT_PORT`], or a free one if that is
    /// busy. Games, models and tables are kept in `data`, or else in the user's data folder.
    pub fn bind(port: Option<u16>, data: Option<PathBuf>) -> Result<Self, StartError> {
        let is_named = data.is_some();
        let tables = Arc::new(TableFolder::new(data.as_deref()));
        let store = Folder(data.or_else(kingmoot_tables::data_folder));
        if is_named {
            store.check().map_err(|problem| StartError::DataFolder(problem.to_string()))?;
        }

        let listen = |port| {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
            listener.set_nonblocking(true)?;
            Ok((listener.local_addr()?.port(), listener))
        };
        let listening = port.map_or_else(|| listen(DEFAULT_PORT).or_else(|_| listen(0)), listen);
        let (port, listener) =
            listening.map_err(|error| StartError::Port(port.unwrap_or(0), error))?;
        Ok(Self { listener, port, store, tables, book: None })
    }

    /// Gives the engine and the explorer an opening book. There is none at first.
    #[must_use]
    pub fn with_book(self, book: Option<Book>) -> Self {
        Self { book, ..self }
    }

    /// Why nothing can be saved, if that is so. The board still plays.
    pub fn cannot_save(&self) -> Option<String> {
        self.store.check().err().map(|problem| problem.to_string())
    }

    /// The folder of endgame tables, if there is one yet.
    pub fn table_folder(&self) -> Option<PathBuf> {
        self.tables.path.clone().filter(|folder| folder.exists())
    }

    /// The page's address.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Opens the page in the user's browser, and calls `failed` if there is none. It does not wait.
    pub fn open_browser(&self, failed: impl FnOnce() + Send + 'static) {
        let url = self.url();
        // With no desktop, the only browser is one that would take over the terminal.
        let has_desktop = !cfg!(target_os = "linux")
            || ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME", "BROWSER"]
                .iter()
                .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
        std::thread::spawn(move || {
            if !has_desktop || open::that(url).is_err() {
                failed();
            }
        });
    }

    /// Serves until `stop` is raised, and then saves any training in progress.
    pub fn run(self, stop: &Stop) -> io::Result<()> {
        let tables = self.tables.clone();
        let service = Service::new(self.store, move || self.book.clone());
        let service = Arc::new(service.with_tables(move || tables.tables()));
        let shared = Arc::new(Shared {
            trainer: Trainer::new(service.clone()),
            service,
            bodies: <_>::default(),
            jobs: Jobs::new(),
            tables: self.tables,
        });
        let router = routes::router(shared.clone(), self.port);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let served = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            // Otherwise each line of a stream waits for the last to be acknowledged.
            let listener = axum::serve::ListenerExt::tap_io(listener, |connection| {
                let _ = connection.set_nodelay(true);
            });
            tokio::spawn(axum::serve(listener, router).into_future());
            while !stop.is_raised() {
                tokio::time::sleep(STOP_CHECK).await;
            }
            Ok(())
        });
        // This drops every request, which stops its job, and waits for files being written.
        drop(runtime);
        shared.service.stop_training();
        shared.tables.stop();
        served
    }
}
