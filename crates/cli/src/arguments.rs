//! Kinds of argument that several commands take.

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use kingmoot::{Book, BookError, FenError, Game, Limits, Position, TableError, Tables};

use crate::output;

/// The first limit reached ends the thinking.
#[derive(clap::Args)]
pub struct LimitArgs {
    /// Think for at most this many seconds
    #[arg(long, value_name = "S", value_parser = number_in(0.001..=1_000_000.0))]
    time: Option<f64>,
    /// Make at most this many moves on the board. On one thread the result is then repeatable
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search this many plies deep
    #[arg(long, value_name = "D", value_parser = clap::value_parser!(u32).range(1..=i64::from(kingmoot_search::MAX_DEPTH)))]
    depth: Option<u32>,
}

impl LimitArgs {
    /// The limits, if any was given.
    pub fn given(&self) -> Option<Limits> {
        let mut limits = Limits::default();
        limits.time = self.time.map(Duration::from_secs_f64);
        (limits.nodes, limits.depth) = (self.nodes, self.depth);
        (self.time.is_some() || self.nodes.is_some() || self.depth.is_some()).then_some(limits)
    }
}

/// A position, as a FEN and the moves after it.
#[derive(clap::Args)]
pub struct PositionArgs {
    /// The position, such as "W:W19,27,31:B5,12,17" [default: the start]
    fen: Option<String>,
    /// Moves to play first, such as "11-15 23-19". They count towards the draw rules
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
}

impl PositionArgs {
    pub fn is_given(&self) -> bool {
        self.fen.is_some() || self.moves.is_some()
    }

    pub fn game(&self) -> anyhow::Result<Game> {
        let start = position(self.fen.as_deref())?;
        Ok(kingmoot::pdn::read_moves(start, self.moves.as_deref().unwrap_or(""))?)
    }
}

/// The opening book of a command for people.
#[derive(clap::Args, Default)]
pub struct BookArgs {
    /// The opening book: on, off, or a file from `book build` [default: on]
    #[arg(long, value_name = "BOOK")]
    book: Option<PathBuf>,
}

impl BookArgs {
    pub fn open(&self) -> Result<Option<Book>, BookError> {
        Book::named_or_none(
            &self.book.as_deref().map_or("on".into(), Path::to_string_lossy),
            output::warning,
        )
    }
}

/// A FEN is read here and not by clap, because a wrong one is wrong input and not wrong usage.
pub fn position(fen: Option<&str>) -> Result<Position, FenError> {
    let position = fen.map_or(Ok(Position::START), str::parse)?;
    if fen.is_some_and(kingmoot_rules::has_named_squares) {
        output::warning(kingmoot_rules::NAMED_SQUARES);
    }
    Ok(position)
}

/// The tables that an option names, or else those that are found. Unusable ones are reported.
pub fn tables(name: Option<&Path>) -> Result<Tables, TableError> {
    let tables =
        name.map_or_else(|| Ok(Tables::find()), |name| Tables::named(&name.to_string_lossy()))?;
    output::unusable_tables(tables.quick_check());
    Ok(tables)
}

pub fn threads() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=kingmoot_search::MOST_THREADS as u64)
}

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// A parser of numbers in a range, which NaN is not.
pub fn number_in(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
    }
}

/// What a SPEC is, for the end of a command's help.
pub const PLAYERS_HELP: &str = "\
A SPEC is NAME[:ARG][,key=value]..., such as engine,time=0.1 or minimax:4
  engine           The full debate. Keys: time, nodes, depth, threads, hash, level, net, trust,
                   tables (off, built-in, or a folder), book (on, off, or a file),
                   traps (on or off)
  search           The same search and keys, with no debate, book or traps
  classic          The debate of dialectical-checkers. Keys: graded, selector
  human[:LEVEL]    Plays as people do: as a master, or at a level from 1 to 10. Key: model
  mlp[:DEPTH]      The small network inside minimax. Key: model
  minimax[:DEPTH]  Counts material
  random           Plays any legal move
  cb:PATH          A CheckerBoard plug-in. Keys: time, timeout, set.NAME
  hub:COMMAND      A Hub engine. The same keys, and nodes, depth, layout";
