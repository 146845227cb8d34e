//! `kingmoot book`

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use kingmoot::{Book, BookError, Network};
use kingmoot_lab::Shard;
use kingmoot_lab::book::{self, Growth, Tally};
use kingmoot_openings::Collection;
use kingmoot_rules::counted;

use crate::arguments::{self, PositionArgs};
use crate::games::tolerate_bad_games;
use crate::gate::{self, Claim, Out};
use crate::progress::Progress;
use crate::{interrupt, output};

#[derive(clap::Subcommand)]
pub enum Command {
    Build(Build),
    Merge(Merge),
}

/// Grow a book from the engine's own search: every ballot, or the line that you name
///
/// It is saved as it grows. Run the same command again to go on after an interruption, or with
/// larger numbers to make it wider or deeper. To deepen a line of the built-in book:
///
///   kingmoot book build --from built-in --moves "11-15 23-19 8-11 22-17" --out my.kmb
#[derive(clap::Args)]
#[command(verbatim_doc_comment)]
pub struct Build {
    #[command(flatten)]
    line: PositionArgs,
    /// The book's file
    #[arg(long, value_name = "FILE", value_parser = Out::parser(&[], Some("from")))]
    out: Out,
    /// The book to start from, if --out does not exist yet: built-in, or a file [default: none]
    #[arg(long, value_name = "BOOK")]
    from: Option<PathBuf>,
    /// How many positions should follow from the line, in all shards together
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10_000)]
    positions: u64,
    /// Nodes for a calm position. One that is sharp or unsettled gets up to 16 times as many
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// A PDN file whose lines are followed further. Its results replace the book's where it has more games
    #[arg(long, value_name = "FILE")]
    games: Option<PathBuf>,
    /// The endgame tables: off, built-in, or a folder [default: the built-in ones, and any you have built]
    #[arg(long, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// Positions searched at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    jobs: Option<usize>,
    /// Grow only the Kth of N parts of the lines. `kingmoot book merge` joins the parts
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
}

/// Join books, such as the shards of one build. Where they differ, the longer search counts
#[derive(clap::Args)]
pub struct Merge {
    /// Each book: a file, or built-in
    #[arg(value_name = "BOOK", required = true)]
    books: Vec<PathBuf>,
    /// The file for the whole. If it is a book already, it is joined too
    #[arg(long, value_name = "FILE", value_parser = Out::parser(&[], Some("books")))]
    out: Out,
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Build(build) => build.run(),
            Self::Merge(merge) => merge.run(),
        }
    }
}

impl Build {
    fn run(self) -> anyhow::Result<()> {
        let lines = match self.line.is_given() {
            true => vec![self.line.game()?],
            false => book::ballots(),
        };
        ensure!(
            lines[0].position().can_move(),
            "the game is over there, so there is nothing to grow"
        );
        let games = self.games.as_deref().map(read_games).transpose()?;
        let (mut out, saved) = open_out(&self.out)?;
        let start = match saved {
            None => self.from.as_deref().map(named).transpose()?.flatten(),
            saved => saved,
        };
        let growth = Growth {
            lines,
            positions: self.positions,
            nodes: self.nodes,
            games: games.as_ref(),
            network: Network::embedded(),
            tables: arguments::tables(self.tables.as_deref())?,
            jobs: self.jobs.unwrap_or_else(arguments::all_cores),
            shard: self.shard.unwrap_or(Shard::WHOLE),
        };
        let mut progress = Progress::open_ended();
        let show = move |tally: Tally| progress.show(tally.finished, tally);
        let tally = growth.run(start.as_ref(), &mut out, &interrupt::stop_on_ctrl_c()?, show)?;
        if !tally.is_complete {
            output::note("Run the same command again to go on.");
        }
        let lines = if self.line.is_given() { "this line" } else { "the ballots" };
        output::line(format_args!("{}. From {lines}: {tally}.", holdings(out.name())?))
    }
}

impl Merge {
    fn run(self) -> anyhow::Result<()> {
        let (mut out, saved) = open_out(&self.out)?;
        let mut books = Vec::from_iter(saved);
        for name in &self.books {
            books.extend(named(name)?);
        }
        out.write(&book::merge(&books))?;
        output::line(format_args!("{}.", holdings(out.name())?))
    }
}

/// The file to write, and the book in it. A file that holds anything else is not replaced.
fn open_out(out: &Out) -> anyhow::Result<(Claim, Option<Book>)> {
    let out = out.claim()?;
    let path = out.name();
    let is_empty = path.metadata().is_ok_and(|file| file.len() == 0);
    let saved = (out.exists() && !is_empty).then(|| Book::open(path)).transpose();
    Ok((out, saved.context("--out is left as it is")?))
}

fn named(name: &Path) -> Result<Option<Book>, BookError> {
    Book::named(&name.to_string_lossy())
}

fn holdings(path: &Path) -> anyhow::Result<String> {
    let positions = counted(Book::open(path)?.positions(), "position", "positions");
    Ok(format!("{} holds {positions}", path.display()))
}

fn read_games(path: &Path) -> anyhow::Result<Collection> {
    let ((file, name), mut bad) = (gate::open(path)?, 0);
    let games = Collection::read(file, |_, fault| {
        if let Some(fault) = fault {
            ensure!(fault.game().is_some(), "cannot read {name}: {fault}");
            bad += 1;
        }
        Ok(())
    })?;
    tolerate_bad_games(&name, bad, games.games())?;
    Ok(games)
}
