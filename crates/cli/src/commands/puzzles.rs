//! `kingmoot puzzles`

use std::collections::HashSet;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;

use anyhow::ensure;
use kingmoot::pdn::{Reader, Writer};
use kingmoot::{Game, Move, Position, Stop, Tables};
use kingmoot_files::Target;
use kingmoot_lessons::problem::Problem;
use kingmoot_lessons::puzzle::sheet::{self, Entry};
use kingmoot_lessons::puzzle::{self, Goal, LeftOut, Maker, Puzzle, Theme};
use kingmoot_rules::counted;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use crate::games::Games;
use crate::gate::{self, Out};
use crate::progress::Progress;
use crate::{arguments, interrupt, output};

/// Two sheets.
const FOR_A_WORKSHEET: usize = 12;

/// List the built-in puzzles, or make puzzles from games, and print worksheets
///
/// They come easiest first. Ratings are estimates.
#[derive(clap::Args)]
#[command(after_help = themes_help())]
pub struct Args {
    /// Find the puzzles in these games, or pose these problems: PDN or a list of FENs, or -
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Only puzzles with this theme
    #[arg(long, value_name = "T")]
    theme: Option<Theme>,
    /// Only puzzles with these ratings, such as 800-1200
    #[arg(long, value_name = "LO-HI", value_parser = ratings)]
    rating: Option<RangeInclusive<u32>>,
    /// How many [default: all, or 12 built-in ones for a worksheet]
    #[arg(short, value_name = "N", value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..))]
    n: Option<usize>,
    /// Another seed chooses other puzzles
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write them as PDN (FILE.pdn), or as a worksheet to print (FILE.html)
    #[arg(long, value_name = "FILE", value_parser = Out::parser(&["pdn", "html"], None))]
    out: Option<Out>,
    /// Games searched at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    jobs: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn themes_help() -> String {
    let lines = Theme::ALL.iter().map(|theme| format!("\n  {theme:15}{}", theme.meaning()));
    format!("Themes:{}", lines.collect::<String>())
}

fn ratings(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let number = |text: &str| text.trim().parse().ok();
    let ends = text.split_once(kingmoot_rules::is_dash);
    let range = ends.and_then(|(low, high)| Some(number(low)?..=number(high)?));
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected LO-HI, the lower first, such as 800-1200")
}

#[derive(Default, Serialize)]
struct Report {
    #[serde(serialize_with = "listed")]
    puzzles: Vec<Entry>,
    left_out: Vec<Omission>,
    /// Whether no interruption or failure to read cut the search short.
    finished: bool,
}

#[derive(Serialize)]
struct Omission {
    source: String,
    fen: Position,
    reason: String,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let games = self.from.as_deref().map(Games::open).transpose()?;
        let mut target = self.out.as_ref().map(Out::claim).transpose()?;
        let (mut report, all_read) = match games {
            Some(games) => self.made(games)?,
            None => (self.built_in(), Ok(())),
        };
        report.puzzles.sort_by_key(|entry| entry.puzzle.rating);
        let count = report.puzzles.len();
        let written = target.as_mut().map_or(Ok(()), |target| self.write(target, &report));
        let printed = if self.json {
            output::json(&report)
        } else if target.is_some() {
            Ok(())
        } else {
            (1..)
                .zip(&report.puzzles)
                .try_for_each(|(number, entry)| output::line(text(number, entry)))
        };
        if count == 0 && target.is_none() {
            output::note("No puzzle was found.");
        }
        if let Some(n) = self.n.filter(|&n| (1..n).contains(&count)) {
            output::note(format_args!("Only {count} of the {n} were found."));
        }
        written.and(all_read).and(printed)
    }

    fn wants(&self, puzzle: &Puzzle) -> bool {
        self.rating.as_ref().is_none_or(|range| range.contains(&puzzle.rating))
            && self.theme.is_none_or(|theme| puzzle.themes().contains(&theme))
    }

    fn is_page(&self) -> bool {
        self.out.as_ref().is_some_and(Out::is_page)
    }

    fn built_in(&self) -> Report {
        let mut wanted: Vec<&Puzzle> =
            puzzle::built_in().iter().filter(|one| self.wants(one)).collect();
        if let Some(n) = self.n.or(self.is_page().then_some(FOR_A_WORKSHEET)) {
            wanted.shuffle(&mut ChaCha8Rng::seed_from_u64(self.seed.unwrap_or(0)));
            wanted.truncate(n);
        }
        let entries =
            wanted.into_iter().map(|puzzle| Entry { puzzle: puzzle.clone(), source: None });
        Report { puzzles: entries.collect(), left_out: Vec::new(), finished: true }
    }

    /// Works through a file until it has enough, in the file's order unless there is a seed.
    fn made(&self, mut games: Games) -> anyhow::Result<(Report, anyhow::Result<()>)> {
        let (tables, stop) = (Tables::find(), interrupt::stop_on_ctrl_c()?);
        let makers = (0..self.jobs.unwrap_or_else(arguments::all_cores)).map(|_| None).collect();
        let (mut report, mut ids, mut searched) = (Report::default(), HashSet::new(), 0);
        let most = self.n.unwrap_or(usize::MAX);
        let mut progress = self.count_games(&stop).map_or_else(Progress::open_ended, Progress::new);
        let mut read = Ok(());
        let problems = std::iter::from_fn(|| {
            games.problem().unwrap_or_else(|error| {
                read = Err(error);
                None
            })
        });
        let problems: Box<dyn Iterator<Item = Problem>> = match self.seed {
            Some(seed) => Box::new(shuffled(problems.take_while(|_| !stop.is_raised()), seed)),
            None => Box::new(problems),
        };
        let work = |maker: &mut Option<Maker>, problem: Problem| {
            let maker = maker.get_or_insert_with(|| Maker::new(tables.clone()));
            entries(maker, &problem).map_err(|reason| Omission {
                fen: problem.position(),
                source: problem.title,
                reason: reason.to_string(),
            })
        };
        let ended =
            kingmoot_lab::in_order(problems, makers, &stop, work, |made| {
                match made {
                    Ok(entries) => report.puzzles.extend(entries.into_iter().filter(
                        |Entry { puzzle, .. }| self.wants(puzzle) && ids.insert(puzzle.id()),
                    )),
                    Err(omission) => {
                        let Omission { source, reason, .. } = &omission;
                        progress.note(format_args!("{source} is left out: {reason}."));
                        report.left_out.push(omission);
                    }
                }
                searched += 1;
                progress.show(searched, counted(report.puzzles.len(), "puzzle", "puzzles"));
                if report.puzzles.len() < most {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        report.finished = ended.is_break() || !stop.is_raised() && read.is_ok();
        report.puzzles.truncate(most);
        output::unusable_tables(tables.problems());
        match read.and_then(|()| games.finish()) {
            Err(error) if searched == 0 => Err(error),
            all_read => Ok((report, all_read)),
        }
    }

    /// How many games there are, if all will be searched and they can be read twice.
    fn count_games(&self, stop: &Stop) -> Option<u64> {
        let file = self.from.as_deref().filter(|file| self.n.is_none() && !gate::is_pipe(file))?;
        let games = Reader::new(gate::open(file).ok()?.0).take_while(|_| !stop.is_raised());
        Some(games.flatten().count() as u64)
    }

    fn write(&self, target: &mut Target, report: &Report) -> anyhow::Result<()> {
        let entries = &report.puzzles;
        ensure!(
            !entries.is_empty(),
            "no puzzle was found, so {} is not written",
            target.name().display()
        );
        let mut bytes = Vec::new();
        if self.is_page() {
            bytes = sheet::worksheet(entries).into();
        } else {
            let mut writer = Writer::new(&mut bytes);
            entries.iter().try_for_each(|entry| writer.write(&entry.record()))?;
        }
        target.save(&bytes, report.finished)?;
        let puzzles = counted(entries.len(), "puzzle", "puzzles");
        output::note(format_args!("Wrote {puzzles} to {}.", target.saved_in().display()));
        Ok(())
    }
}

/// All are held at once, so a move is kept as one byte: its place among the legal ones.
fn shuffled(problems: impl Iterator<Item = Problem>, seed: u64) -> impl Iterator<Item = Problem> {
    let pack = |mut problem: Problem| {
        let start = Game::from_position(problem.game.start());
        let game = std::mem::replace(&mut problem.game, start);
        let place = |(position, mv): (&Position, &Move)| {
            position.legal_moves().iter().take_while(|legal| *legal != mv).count() as u8
        };
        (problem, game.positions().iter().zip(game.moves()).map(place).collect())
    };
    let mut packed: Vec<(Problem, Vec<u8>)> = problems.map(pack).collect();
    packed.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    packed.into_iter().map(|(mut problem, places)| {
        for place in places {
            problem.game.push(problem.game.position().legal_moves()[usize::from(place)]);
        }
        problem
    })
}

/// The puzzle that a set-up poses, or else those that its moves pass through.
fn entries(maker: &mut Maker, problem: &Problem) -> Result<Vec<Entry>, LeftOut> {
    let (title, number) = (&problem.title, problem.number);
    let refusal = match problem.is_set_up().then(|| maker.posed(problem)).transpose() {
        Ok(Some(puzzle)) => return Ok(vec![Entry { puzzle, source: Some(title.clone()) }]),
        posed => posed.err(),
    };
    let entry = |(ply, puzzle): (usize, Puzzle)| Entry {
        puzzle,
        source: Some(format!("{title} (number {number} in the file), at move {}", ply / 2 + 1)),
    };
    let mined: Vec<Entry> = maker.mine(&problem.game).into_iter().map(entry).collect();
    let is_played_on = !problem.game.moves().is_empty() && !mined.is_empty();
    refusal.filter(|_| !is_played_on).map_or(Ok(mined), Err)
}

fn text(number: usize, entry: &Entry) -> String {
    let Entry { puzzle, .. } = entry;
    let (position, task, answer) = (puzzle.position, puzzle.task(), puzzle.text());
    format!("{number}. {position}  {task}\n  {answer}\n  {}\n", entry.caption())
}

fn listed<S: serde::Serializer>(entries: &[Entry], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Listed<'a> {
        id: String,
        fen: Position,
        last_move: Option<Move>,
        goal: Goal,
        task: String,
        solution: &'a [Move],
        themes: Vec<Theme>,
        rating: u32,
        proven: bool,
        text: String,
        source: &'a Option<String>,
    }
    serializer.collect_seq(entries.iter().map(|Entry { puzzle, source }| Listed {
        id: puzzle.id(),
        fen: puzzle.position,
        last_move: puzzle.last_move,
        goal: puzzle.goal,
        task: puzzle.task(),
        solution: &puzzle.solution,
        themes: puzzle.themes(),
        rating: puzzle.rating,
        proven: puzzle.is_proven(),
        text: puzzle.text(),
        source,
    }))
}
