//! Puzzles as text: a header, then seven columns for each. See `docs/reference/formats.md`.

use std::fmt::{self, Display};
use std::str::FromStr;

use kingmoot::{Move, Position, lines};
use kingmoot_files::{Format, Refusal};
use kingmoot_rules::quote;

use super::{Basis, Goal, Puzzle};

const FORMAT: Format = Format { mark: "kingmoot-puzzles ", version: 1 };
/// No line is longer, and no proof deeper.
const MOST_PLIES: usize = 63;
const GOALS: [(Goal, &str); 6] = [
    (Goal::Win, "win"),
    (Goal::WonEnding, "won-ending"),
    (Goal::Gain, "gain"),
    (Goal::Regain, "regain"),
    (Goal::Defend, "defend"),
    (Goal::Draw, "draw"),
];

/// What is wrong with the text of a puzzle, or of a file of them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// A file of puzzles, with a line of comment.
pub fn write<'a>(comment: &str, puzzles: impl IntoIterator<Item = &'a Puzzle>) -> String {
    let lines: String = puzzles.into_iter().map(|puzzle| format!("{puzzle}\n")).collect();
    format!("{}\n# {comment}\n{lines}", FORMAT.label())
}

/// Reads a file. It replays each solution, and checks no proof.
pub fn read(text: &str) -> Result<Vec<Puzzle>, Error> {
    let mut lines = text.lines().zip(1..);
    let header = lines.next().map_or("", |(line, _)| line);
    FORMAT.admit_label(header).map_err(|refusal| match refusal {
        Refusal::Foreign => Error("it is not a file of puzzles".into()),
        Refusal::Newer(newer) => Error(format!("it {newer}")),
    })?;
    lines
        .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
        .map(|(line, number)| {
            line.parse().map_err(|error| Error(format!("line {number}: {error}")))
        })
        .collect()
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let goal = GOALS.iter().find(|(goal, _)| *goal == self.goal).map_or("", |(_, name)| name);
        let basis = match self.basis {
            Basis::Proof { plies } => plies.to_string(),
            Basis::Tables => "tables".into(),
            Basis::Search => "search".into(),
        };
        let [last_move, solution, threat] =
            [self.last_move.as_slice(), &self.solution, &self.threat].map(lines::text);
        let Self { position, rating, .. } = self;
        write!(f, "{position}\t{last_move}\t{goal}\t{basis}\t{solution}\t{threat}\t{rating}")
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self, Error> {
        let columns: Vec<&str> = line.splitn(8, '\t').collect();
        let [fen, last_move, goal, basis, solution, threat, rating] = columns[..] else {
            return Err(Error("a puzzle has seven columns".into()));
        };
        let position: Position = fen.parse().map_err(|error| Error(format!("{error}")))?;
        let has_arrived = |mv: &Move| position.theirs().contains(mv.to());
        let is_depth = |plies: &u32| (1..=MOST_PLIES as u32).contains(plies);
        let puzzle = Self {
            position,
            last_move: match last_move {
                "" => None,
                text => Some(
                    text.parse().ok().filter(has_arrived).ok_or_else(|| no("last move", text))?,
                ),
            },
            goal: GOALS.iter().find(|(_, name)| *name == goal).ok_or_else(|| no("goal", goal))?.0,
            basis: match basis {
                "tables" => Basis::Tables,
                "search" => Basis::Search,
                text => Basis::Proof {
                    plies: text.parse().ok().filter(is_depth).ok_or_else(|| no("basis", text))?,
                },
            },
            solution: replay(position, solution)?,
            threat: replay(position.passed(), threat)?,
            rating: rating.parse::<u16>().map_err(|_| no("rating", rating))?.into(),
        };
        if puzzle.solution.is_empty() {
            return Err(Error("the solution is missing".into()));
        }
        Ok(puzzle)
    }
}

fn no(thing: &str, text: &str) -> Error {
    Error(format!("{} is no {thing} here", quote(text)))
}

fn replay(mut position: Position, line: &str) -> Result<Vec<Move>, Error> {
    let play = |(ply, text): (usize, &str)| {
        let mv = text.parse().ok().filter(|&mv| ply < MOST_PLIES && position.is_legal(mv));
        let mv = mv.ok_or_else(|| no("legal move", text))?;
        position = position.after(mv);
        Ok(mv)
    };
    line.split_whitespace().enumerate().map(play).collect()
}
