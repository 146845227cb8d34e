//! The Learn view's lessons, and the pupil's progress. `kingmoot-lessons` does the work.

use kingmoot::{Limits, Move, Position, review};
use kingmoot_lessons::course::{self, Chapter};
use kingmoot_lessons::lesson::{Hint, Lesson, Ruling, Task};
use kingmoot_lessons::problem;
use kingmoot_lessons::progress::{Event, Overview, Progress, Today};
use kingmoot_lessons::puzzle::{self, Maker, Theme};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::rules::Text;
use crate::engine::Role;
use crate::limits;
use crate::problem::{Checked, Problem, Result};
use crate::route::Call;
use crate::standing::too_long;

/// What there is to learn.
#[derive(Serialize, TS)]
pub struct Syllabus {
    steps: Vec<Chapter>,
    endings: Vec<Chapter>,
    themes: Vec<ThemeEntry>,
}

/// A theme, and how many of the built-in puzzles have it.
#[derive(Serialize, TS)]
pub struct ThemeEntry {
    key: &'static str,
    name: &'static str,
    meaning: &'static str,
    puzzles: usize,
}

/// A pupil's progress with the events that were sent, and why they are not saved if they are not.
#[derive(Serialize, TS)]
pub struct ProgressNews {
    overview: Overview,
    failure: Option<String>,
}

/// A problem of a file.
#[derive(Serialize, TS)]
pub struct FileProblem {
    title: String,
    fen: Position,
    /// Its position and any published result, as PDN.
    text: String,
}

#[derive(Deserialize)]
pub struct Turn {
    lesson: Lesson,
    moves: Vec<Move>,
}

#[derive(Deserialize)]
pub struct Try {
    #[serde(flatten)]
    turn: Turn,
    #[serde(rename = "move")]
    mv: Move,
}

#[derive(Deserialize)]
pub struct Wish {
    theme: Option<Theme>,
    #[serde(default)]
    skipped: Vec<String>,
    seed: u32,
}

#[derive(Deserialize)]
pub struct Events {
    #[serde(default)]
    events: Vec<Event>,
}

#[derive(Deserialize)]
pub struct Report {
    #[serde(default)]
    events: Vec<Event>,
    today: Today,
}

impl Turn {
    fn moves(&self) -> Result<&[Move]> {
        (self.moves.len() <= limits::PLIES).then_some(&self.moves[..]).ok_or_else(too_long)
    }
}

pub fn syllabus(_: &Call) -> Result<Syllabus> {
    let all: Vec<Theme> = puzzle::built_in().iter().flat_map(|each| each.themes()).collect();
    let entry = |&theme: &Theme| ThemeEntry {
        key: theme.key(),
        name: theme.name(),
        meaning: theme.meaning(),
        puzzles: all.iter().filter(|&&each| each == theme).count(),
    };
    let themes = Theme::ALL.iter().map(entry).collect();
    Ok(Syllabus { steps: course::steps(), endings: course::endings(), themes })
}

pub fn task(_: &Call, lesson: Lesson) -> Result<Task> {
    lesson.task().map_err(Problem::invalid)
}

pub fn judge(call: &Call, Try { turn, mv }: Try) -> Result<Ruling> {
    let limits = match turn.lesson {
        Lesson::Card { .. } => review::default_limits(),
        _ => Limits::nodes(puzzle::NODES),
    };
    let mut engine = call.engine(Role::Bookless, limits)?;
    turn.lesson.judge(turn.moves()?, mv, &mut engine).map_err(Problem::invalid)
}

pub fn hints(_: &Call, turn: Turn) -> Result<Vec<Hint>> {
    turn.lesson.hints(turn.moves()?).map_err(Problem::invalid)
}

pub fn next_puzzle(call: &Call, wish: Wish) -> Result<String> {
    // The route of progress names a file that cannot be read, and puzzles go on without it.
    let progress = call.library.progress().unwrap_or_default();
    let chosen = progress.next_puzzle(wish.theme, &wish.skipped, wish.seed);
    Ok(chosen.ok_or_else(|| Problem::invalid("no puzzle has that theme"))?.id())
}

pub fn problems(_: &Call, file: &[u8]) -> Result<Vec<Checked<FileProblem>>> {
    let most = limits::FILE_PROBLEMS;
    let problems: Vec<_> = problem::read(file).take(most + 1).collect();
    if problems.len() > most {
        return Err(Problem::invalid(format!("a file may hold at most {most} problems")));
    }
    let entry = |problem: problem::Problem| {
        let (fen, result) = (problem.position(), problem.published.unwrap_or_default());
        FileProblem { title: problem.title, fen, text: format!("[FEN \"{fen}\"] {result}") }
    };
    Ok(problems.into_iter().map(|problem| problem.map(entry).into()).collect())
}

pub fn problem(call: &Call, Text { text }: Text) -> Result<Checked<String>> {
    let first = problem::read(text.as_bytes()).next();
    let problem = first.unwrap_or(Err("there is no problem".into())).map_err(Problem::invalid)?;
    Ok(Maker::new(call.tables()).posed(&problem).map(|puzzle| puzzle.to_string()).into())
}

pub fn progress(call: &Call, report: Report) -> Result<ProgressNews> {
    let mut progress = Progress::from_iter(report.events);
    let failure = call.library.merge_progress(&mut progress).err().map(|why| why.to_string());
    Ok(ProgressNews { overview: progress.overview(report.today), failure })
}

pub fn export(call: &Call, unsaved: Events) -> Result<String> {
    let mut progress = call.library.progress()?;
    progress.add(unsaved.events);
    Ok(progress.to_json())
}

pub fn import(call: &Call, file: &[u8]) -> Result<Checked<usize>> {
    match Progress::read(file) {
        Ok(mut progress) => call.library.merge_progress(&mut progress).map(Checked::Accepted),
        Err(why) => Ok(Checked::Refused(why.to_string())),
    }
}
