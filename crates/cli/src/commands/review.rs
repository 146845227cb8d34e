//! `kingmoot review`

use std::path::{Path, PathBuf};

use anyhow::ensure;
use kingmoot::pdn::{Record, Tags, Writer};
use kingmoot::review::{self, Review};
use kingmoot::{Engine, Settings, Tables, view};
use kingmoot_lab::{check_writable, is_same_file, write_atomically};

use crate::arguments::LimitArgs;
use crate::games::Games;
use crate::progress::Progress;
use crate::{interrupt, output};

/// Grade every move of a file's games, and say what was better and why
///
/// The limits are for each move, and default to a few seconds for a game. Ctrl-C keeps the games
/// that are finished.
#[derive(clap::Args)]
pub struct Args {
    /// The PDN file, or - for standard input
    file: PathBuf,
    /// Review only this game, counting from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    game: Option<u64>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Also write annotated PDN (FILE.pdn), which may be the input, or a web page (FILE.html)
    #[arg(long, value_name = "FILE", value_parser = Out::parse)]
    out: Option<Out>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone)]
struct Out {
    path: PathBuf,
    is_page: bool,
}

impl Out {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let path = PathBuf::from(text);
        match path.extension().and_then(|ending| ending.to_str()).map(str::to_lowercase).as_deref()
        {
            Some("pdn") => Ok(Self { path, is_page: false }),
            Some("html" | "htm") => Ok(Self { path, is_page: true }),
            _ => Err("the name must end in .pdn or .html"),
        }
    }
}

/// One game of the JSON. A bad game has an error and no moves.
#[derive(serde::Serialize)]
struct Entry {
    game: u64,
    tags: serde_json::Map<String, serde_json::Value>,
    moves: Vec<review::ReviewedMove>,
    turning_point: Option<usize>,
    error: Option<String>,
}

/// What has been done so far, in each form that is wanted at the end.
struct Results {
    entries: Vec<Entry>,
    reviews: Vec<(Record, Review)>,
    pdn: Writer<Vec<u8>>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut games = Games::open(&self.file)?;
        let is_in_place = self.out.as_ref().is_some_and(|out| is_same_file(&out.path, &self.file));
        // Standard input may come from the very file that is written.
        let keeps_all = is_in_place || self.file == Path::new("-");
        if let Some(out) = &self.out {
            ensure!(
                !(out.is_page && is_in_place),
                "the page would replace the games in {}",
                out.path.display()
            );
            check_writable(&out.path)?;
        }
        let stop = interrupt::stop_on_ctrl_c()?;
        let mut settings = Settings::default();
        settings.limits = self.limits.given().unwrap_or_else(review::default_limits);
        settings.limits.stop = Some(stop.clone());
        settings.tables = Tables::find();
        let mut engine = Engine::try_new(settings)?;

        let mut results =
            Results { entries: Vec::new(), reviews: Vec::new(), pdn: Writer::new(Vec::new()) };
        let (mut number, mut printed) = (0, Ok(()));
        loop {
            let is_wanted = self.game.is_none_or(|only| only == number + 1);
            let Some(mut game) = (if is_wanted { games.next() } else { games.skip() })? else {
                break;
            };
            number += 1;
            match &mut game {
                Ok(record) if is_wanted && !stop.is_raised() => {
                    if let Some(review) = review_with_progress(&mut engine, record, number) {
                        if !self.json && printed.is_ok() {
                            printed = output::line(format_args!(
                                "Game {number}: {}\n",
                                view::review_text(record, &review)
                            ));
                        }
                        review.annotate(record);
                        results.add(number, record, review);
                    }
                }
                Err(error) if is_wanted => {
                    results.entries.push(Entry::new(number, error.tags(), Some(error.to_string())))
                }
                _ => {}
            }
            match &game {
                _ if !(is_wanted || keeps_all) => {}
                Ok(record) => results.pdn.write(record)?,
                Err(_) => results.pdn.pass_through(games.reader())?,
            }
            // A closed pipe ends the work, unless there is still a file to write.
            if self.out.is_none() && (printed.is_err() || stop.is_raised()) {
                break;
            }
        }
        if stop.is_raised() {
            output::note(format_args!("Interrupted. Games reviewed: {}.", results.reviews.len()));
        } else if let Some(only) = self.game {
            ensure!(only <= number, "there is no game {only}: the last is game {number}");
        }
        output::unusable_tables(engine.settings().tables.problems());
        self.finish(results)?;
        printed.and_then(|()| games.finish())
    }

    fn finish(&self, results: Results) -> anyhow::Result<()> {
        if let Some(out) = &self.out {
            let page = || {
                view::review_html(results.reviews.iter().map(|(record, review)| (record, review)))
                    .into_bytes()
            };
            write_atomically(
                &out.path,
                &if out.is_page { page() } else { results.pdn.into_inner() },
            )?;
        }
        if self.json {
            output::json(&serde_json::json!({ "games": results.entries }))
        } else {
            Ok(())
        }
    }
}

/// The review, unless it was interrupted.
fn review_with_progress(engine: &mut Engine, record: &Record, number: u64) -> Option<Review> {
    let plies = record.main_line.plies();
    let mut progress = Progress::new(plies as u64);
    let review = engine.review(record.game(), |reviewed| {
        progress.show(reviewed.ply as u64, format_args!("of game {number}"))
    });
    (review.moves.len() == plies).then_some(review)
}

impl Results {
    fn add(&mut self, number: u64, record: &Record, review: Review) {
        let (moves, turning_point) = (review.moves.clone(), review.turning_point);
        self.entries.push(Entry { moves, turning_point, ..Entry::new(number, &record.tags, None) });
        self.reviews.push((record.clone(), review));
    }
}

impl Entry {
    fn new(game: u64, tags: &Tags, error: Option<String>) -> Self {
        let tags = tags.iter().map(|(name, value)| (name.into(), value.into())).collect();
        Self { game, tags, moves: Vec::new(), turning_point: None, error }
    }
}
