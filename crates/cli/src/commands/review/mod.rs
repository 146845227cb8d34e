//! `kingmoot review`

mod input;
mod journal;
mod out;
mod player;
mod report;
mod reviewer;

use std::iter;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use kingmoot::pdn::{self, Record};
use kingmoot::{Engine, Settings, Tables, review};
use kingmoot_files::WriteError;
use kingmoot_rules::counted;

use crate::arguments::{self, LimitArgs};
use crate::games::Games;
use crate::{gate, interrupt, output};
use input::{Input, Size};
use out::Out;
use player::Player;
use report::Report;
use reviewer::{Ended, Reviewer};

/// Grade every move of a file's games, and say what was better and why
///
/// The limits are for each move, and default to a few seconds for a game. With --out, each game is
/// kept as it ends, and the same command goes on after Ctrl-C or a crash.
#[derive(clap::Args)]
pub struct Args {
    /// The PDN file, or - for standard input
    file: PathBuf,
    /// Review only this game, counting from 1
    #[arg(long, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..))]
    game: Option<usize>,
    /// Review only this player's games, and sum up the mistakes that recur and the openings that go
    /// badly. A surname is enough
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    book: arguments::BookArgs,
    /// Also write annotated PDN (FILE.pdn), which may be the input, or a web page (FILE.html)
    #[arg(long, value_name = "FILE", value_parser = gate::Out::parser(&["pdn", "html"], Some("file")))]
    out: Option<gate::Out>,
    /// Games reviewed at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    jobs: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut settings = Settings::default();
        settings.limits = self.limits.given().unwrap_or_else(review::default_limits);
        (settings.tables, settings.book) = (Tables::find(), self.book.open()?);
        let input = match &self.out {
            // Ctrl-C may come while a pipe is read, so nothing is claimed before its end.
            Some(out) => Input::copy(&self.file, &out.folder())?,
            // A name is looked for before any game is reviewed.
            None if self.player.is_some() && gate::is_pipe(&self.file) => {
                Input::copy(&self.file, &std::env::temp_dir())?
            }
            None => Input::open(&self.file)?,
        };
        let find = |name| Player::find(name, input.records(self.game).into_iter().flatten());
        let player = match self.player.as_deref().map(find).transpose() {
            Ok(player) => player,
            Err(error) => {
                // The name may stand in a game that cannot be read.
                let mut games = input.games();
                while next_game(&mut games, self.game)?.is_some() {}
                return Err(error);
            }
        };
        let wants =
            |record: &Record| player.as_ref().is_none_or(|one| !one.sides(record).is_empty());
        let size = input.records(self.game).map(|records| Size::of(records.filter(wants)));
        let open = |out| Out::open(out, &self, &input, &settings);
        let mut out = self.out.as_ref().map(open).transpose()?;
        let stop = interrupt::stop_on_ctrl_c()?;
        settings.limits.stop = Some(stop.clone());

        let (tables, journal) =
            (settings.tables.clone(), out.as_ref().map(|out| out.journal.clone()));
        let reviewer = Reviewer::new(settings, journal, size);
        let (mut games, mut read) = (input.games(), Ok(()));
        let tasks = iter::from_fn(|| {
            // A pipe may be slow, and the jobs must not wait for the bar meanwhile.
            let mut next = || next_game(&mut games, self.game);
            let game = if size.is_some() { reviewer.above(next) } else { next() };
            let game = game.unwrap_or_else(|error| {
                read = Err(error);
                None
            });
            Some((games.total, game?))
        });
        let tasks = tasks.filter(|(_, game)| game.as_ref().map_or(true, wants));
        let engines = (0..self.jobs.unwrap_or_else(arguments::all_cores)).map(|_| None).collect();
        let work = |engine: &mut Option<Engine>,
                    (number, game): (usize, Result<Record, pdn::Error>)| {
            let outcome = game.as_ref().ok().map(|record| reviewer.review(engine, record.game()));
            Ok::<_, WriteError>(Ended { number, game, outcome: outcome.transpose()? })
        };
        let mut report = Report::new(self.json, player.as_ref());
        let ended = kingmoot_lab::in_order(tasks, engines, &stop, work, |ended| {
            let failure = ended.map(|ended| reviewer.above(|| report.add(&ended))).err();
            out.iter_mut().for_each(Out::save_if_due);
            // A closed pipe ends the work, unless there is still a file to write.
            if failure.is_none() && (out.is_some() || report.is_heard()) {
                return ControlFlow::Continue(());
            }
            stop.raise();
            ControlFlow::Break(failure)
        });
        drop(reviewer);
        output::unusable_tables(tables.problems());

        let (reviewed, failed) = (report.reviewed, report.failed);
        let is_whole = read.is_ok() && !stop.is_raised();
        let printed = report.finish(is_whole);
        if ended.is_continue() && stop.is_raised() {
            let all = counted(size.map_or(reviewed, |size| size.games), "game", "games");
            let share = size.map_or(String::new(), |_| format!("{reviewed} of "));
            output::note(format_args!("Reviewed {share}{all}."));
        }
        read?;
        ended.break_value().flatten().map_or(Ok(()), Err)?;
        out.map_or(Ok(()), |out| out.finish(reviewed, is_whole))?;
        printed?;
        games.finish()?;
        ensure!(failed == 0, "{} could not be reviewed", counted(failed, "game", "games"));
        Ok(())
    }
}

/// The next game, or with `only` just the one of that number.
fn next_game(
    games: &mut Games,
    only: Option<usize>,
) -> anyhow::Result<Option<Result<Record, pdn::Error>>> {
    let Some(only) = only else { return games.next() };
    if games.total >= only {
        return Ok(None);
    }
    while games.total + 1 < only && games.skip()?.is_some() {}
    match games.next()? {
        None => bail!("there is no game {only}: the last is game {}", games.total),
        game => Ok(game),
    }
}
