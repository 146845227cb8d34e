//! `kingmoot solve`

use std::ops::ControlFlow;
use std::path::PathBuf;

use kingmoot::pdn::GameResult;
use kingmoot::{Engine, Limits, Outlook, Settings, Tables, lines};
use kingmoot_lessons::problem::Problem;
use kingmoot_lessons::solve::{self, Solution};
use kingmoot_rules::counted;
use serde::Serialize;

use crate::arguments::{self, LimitArgs};
use crate::games::Games;
use crate::progress::Progress;
use crate::{interrupt, output};

/// The text gives this much of a line, and goes on to the end of a jump.
const SHOWN_PLIES: usize = 12;
/// They are all held in memory.
const MOST_PROBLEMS: usize = 100_000;

/// Solve each problem of a file, and compare the result with the published one
///
/// A problem is a record's set-up, or else its last position. The limits are for each problem, and
/// default to about two seconds. Ctrl-C prints those that are done.
#[derive(clap::Args)]
pub struct Args {
    /// A PDN file or a list of FENs, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    limits: LimitArgs,
    /// Problems solved at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    jobs: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Solved<'a> {
    number: usize,
    title: &'a str,
    #[serde(flatten)]
    solution: Solution,
}

#[derive(Serialize)]
struct Report<'a> {
    positions: Vec<Solved<'a>>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (mut games, mut problems) = (Games::open(&self.file)?, Vec::new());
        while let Some(problem) = games.problem()? {
            anyhow::ensure!(
                problems.len() < MOST_PROBLEMS,
                "{} holds over {MOST_PROBLEMS} problems: split it",
                games.name
            );
            problems.push(problem);
        }
        if problems.is_empty() {
            return games.finish();
        }
        let (mut settings, stop) = (Settings::default(), interrupt::stop_on_ctrl_c()?);
        settings.tables = Tables::find();
        let mut limits = self.limits.given().unwrap_or(Limits::nodes(solve::NODES));
        limits.stop = Some(stop.clone());
        let jobs = self.jobs.unwrap_or_else(arguments::all_cores).min(problems.len());
        let engines = (0..jobs).map(|_| Engine::try_new(settings.clone()));

        let (mut positions, mut progress) = (Vec::new(), Progress::new(problems.len() as u64));
        let work = |engine: &mut Engine, place: u64| {
            let problem @ Problem { number, title, .. } = &problems[place as usize];
            let solution = solve::solve(problem, engine, &limits);
            (!stop.is_raised()).then_some(Solved { number: *number, title, solution })
        };
        let places = 0..problems.len() as u64;
        let ended = kingmoot_lab::in_order(
            places,
            engines.collect::<Result<_, _>>()?,
            &stop,
            work,
            |solved| {
                let Some(solved) = solved else { return ControlFlow::Continue(()) };
                let shown =
                    if self.json { Ok(()) } else { progress.above(|| output::line(text(&solved))) };
                positions.push(solved);
                progress.show(positions.len() as u64, format_args!("{} solved", positions.len()));
                shown.map_or_else(ControlFlow::Break, ControlFlow::Continue)
            },
        );
        drop(progress);
        ended.break_value().map_or(Ok(()), Err)?;
        output::unusable_tables(settings.tables.problems());
        if positions.len() < problems.len() {
            output::note(format_args!("Stopped after {} of {}.", positions.len(), problems.len()));
        }
        if self.json {
            output::json(&Report { positions })?;
        } else {
            output::line(summary(&positions, settings.tables.most_pieces()))?;
        }
        games.finish()
    }
}

fn text(Solved { title, solution, .. }: &Solved) -> String {
    let Solution { position, line, .. } = solution;
    let basis = if solution.proven { "proven" } else { "judged" };
    let found = match (solution.result(), solution.outlook) {
        (Some(result), _) => format!("{} ({basis})", words(result)),
        (_, Some(outlook)) => {
            let side = if outlook == Outlook::Better { position.turn() } else { !position.turn() };
            format!("No clear answer, with {side} better")
        }
        _ => "The board is empty".into(),
    };
    let verdict = match (solution.published.map(words), solution.agrees) {
        (None, _) => String::new(),
        (_, Some(true)) => ", as published".into(),
        (Some(published), None) => format!(". Published: {published}"),
        (Some(published), _) => format!(". DISPUTED. Published: {published}"),
    };
    let end = (SHOWN_PLIES..line.len()).find(|&ply| !line[ply].is_capture()).unwrap_or(line.len());
    let moves = lines::text(&line[..end]) + if end < line.len() { " …" } else { "" };
    format!("{title}  {position}\n  {found}{verdict}.\n  {moves}").trim_end().to_owned() + "\n"
}

fn words(result: GameResult) -> String {
    match result {
        GameResult::Win(side) => format!("{side} wins"),
        _ => "Draw".into(),
    }
}

fn summary(positions: &[Solved], table_pieces: u32) -> String {
    let count = |test: &dyn Fn(&Solution) -> bool| {
        positions.iter().filter(|solved| test(&solved.solution)).count()
    };
    let total = counted(positions.len(), "position", "positions");
    let mut summary = format!("{total}: {} proven.", count(&|one| one.proven));
    if let published @ 1.. = count(&|one| one.published.is_some()) {
        summary += &format!(
            " Of {}: {} confirmed, {} refuted, {} doubted without proof, {} with no clear answer.",
            counted(published, "published result", "published results"),
            count(&|one| one.agrees == Some(true)),
            count(&|one| one.agrees == Some(false) && one.proven),
            count(&|one| one.agrees == Some(false) && !one.proven),
            count(&|one| one.published.is_some() && one.agrees.is_none()),
        );
    }
    let pieces = positions.iter().filter(|solved| !solved.solution.proven);
    let pieces =
        pieces.filter_map(|solved| kingmoot_tables::pieces_to_build(&solved.solution.position));
    if let Some(most) = pieces.filter(|&count| count > table_pieces).max() {
        summary += &format!("\nLarger tables prove more: kingmoot tables build --pieces {most}");
    }
    summary
}
