//! `kingmoot play`

use std::path::PathBuf;

use kingmoot::Tables;
use kingmoot_board::{DEFAULT_PORT, Server};

use crate::arguments::BookArgs;
use crate::{interrupt, output};

/// Play, learn, review and ask why on a board in your browser [the default command]
///
/// Only this computer can reach the board. It runs until Ctrl-C.
#[derive(clap::Args, Default)]
pub struct Args {
    #[arg(long, value_name = "N", help = port_help())]
    port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// Where games, models and endgame tables are kept [default: the user's data folder]
    #[arg(long, value_name = "FOLDER")]
    data_dir: Option<PathBuf>,
    #[command(flatten)]
    book: BookArgs,
}

fn port_help() -> String {
    format!(
        "The port, or 0 for any free one [default: {DEFAULT_PORT}, or a free one if that is busy]"
    )
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let server = Server::bind(self.port, self.data_dir)?.with_book(self.book.open()?);
        let stop = interrupt::stop_on_ctrl_c()?;
        // The board is of use even if nobody reads standard output.
        if output::line(server.url()).is_err() {
            output::note(server.url());
        }
        if let Some(cause) = server.cannot_save() {
            output::warning(format_args!("{cause}. Nothing will be saved: see --data-dir"));
        }
        // Reading the tables through takes too long to wait for.
        if let Some(folder) = server.table_folder() {
            let check = || Tables::open(folder).map_or_else(|e| vec![e], |all| all.quick_check());
            std::thread::spawn(|| output::unusable_tables(check()));
        }
        output::note("The board is at that address until you press Ctrl-C or close this window.");
        if !self.no_open {
            server.open_browser(|| output::note("No browser was found, so open it yourself."));
        }
        Ok(server.run(&stop)?)
    }
}
