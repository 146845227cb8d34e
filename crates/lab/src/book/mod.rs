//! Growing an opening book from the engine's own search.
//!
//! A book is first grown to its size with short searches. Then the moves that leave it, on which
//! all other values rest, are searched in full. The book is the only state, so a run goes on from
//! whatever was last saved.

mod back_up;
mod priority;
mod search;

use std::collections::HashMap;
use std::ops::ControlFlow;

use anyhow::Result;
use kingmoot::Tables;
use kingmoot_files::{SaveClock, Target};
use kingmoot_openings::book::{self, Branch, Entry};
use kingmoot_openings::{Ballot, Book, Collection, Results, sets};
use kingmoot_rules::{Game, Move, Position, counted};
use kingmoot_search::{Network, Searcher, Stop};

use crate::{Shard, parallel};
use back_up::back_up;

/// A new position is searched with this percentage of the limit.
const GROWING_PERCENT: u64 = 10;
/// So are a position's moves out of the book, with the next, if one that stays in it is better by
/// no more than the last, in hundredths of a man.
const RIVAL_PERCENT: u64 = 30;
const RIVAL_GAP: i16 = 8;

/// Each round searches at most one position in this many, before the values are backed up again.
const ROUND_PARTS: usize = 40;
const LEAST_ROUND: usize = 32;
/// The hash table is cleared for each position, so it is no larger than the limit calls for.
const NODES_PER_MEGABYTE: u64 = 10_000;
const MOST_MEGABYTES: u64 = 128;

/// A run of `book build`.
pub struct Growth<'a> {
    /// The lines to grow from.
    pub lines: Vec<Game>,
    /// How many positions should lie on and after them, in all shards together.
    pub positions: u64,
    /// The limit for a calm position. One that is sharp or unsettled gets several times as much.
    pub nodes: u64,
    /// Games whose moves are followed further, and whose counts replace the book's smaller ones.
    pub games: Option<&'a Collection>,
    /// The evaluation.
    pub network: Network,
    /// The endgame tables.
    pub tables: Tables,
    /// Positions searched at once. The result does not depend on it.
    pub jobs: usize,
    /// The part of the lines to grow.
    pub shard: Shard,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, derive_more::Display)]
#[display("{}, {finished} searched in full", counted(positions, "position", "positions"))]
pub struct Tally {
    /// The positions on and after its lines.
    pub positions: u64,
    /// Those of them that need no more search.
    pub finished: u64,
    /// Whether the run has nothing left to do.
    pub is_complete: bool,
}

/// Some moves of a position to search, and the limit.
struct Task {
    position: Position,
    moves: Vec<Move>,
    nodes: u64,
}

type Entries = HashMap<Position, Entry>;

impl Growth<'_> {
    /// Grows a book, saving it now and then, until it is complete or `stop` is raised.
    pub fn run(
        &self,
        start: Option<&Book>,
        out: &mut Target,
        stop: &Stop,
        mut show: impl FnMut(Tally),
    ) -> Result<Tally> {
        let mut entries = start.map(Book::entries).unwrap_or_default();
        for (&position, entry) in &mut entries {
            self.count_games(position, entry);
        }
        let megabytes = (self.nodes / NODES_PER_MEGABYTE).clamp(1, MOST_MEGABYTES) as usize;
        let searcher = |_| {
            Ok(Searcher::new(self.network.clone(), megabytes, 1)?.with_tables(self.tables.clone()))
        };
        let mut searchers = (0..self.jobs).map(searcher).collect::<Result<Vec<_>>>()?;
        let mut clock = SaveClock::default();
        loop {
            back_up(&mut entries);
            let (tasks, mut tally) = self.plan(&entries);
            show(tally);
            if tally.is_complete || stop.is_raised() {
                out.write(&book::write(&entries))?;
                return Ok(tally);
            }
            clock.save_if_due(|| out.write(&book::write(&entries)));
            let search = |searcher: &mut &mut Searcher, task: Task| {
                let values = search::values(searcher, task.position, &task.moves, task.nodes);
                (task, values)
            };
            let (tasks, workers) = (tasks.into_iter(), searchers.iter_mut().collect());
            let _ = parallel::in_order(tasks, workers, stop, search, |(task, values)| {
                match entries.contains_key(&task.position) {
                    true => tally.finished += 1,
                    false => tally.positions += 1,
                }
                show(tally);
                self.record(&mut entries, &task, &values);
                ControlFlow::<()>::Continue(())
            });
        }
    }

    /// The next round's work: new positions while more are wanted, and then full searches.
    fn plan(&self, entries: &Entries) -> (Vec<Task>, Tally) {
        let order = priority::in_order(entries, &self.lines, self.shard);
        let (known, new): (Vec<_>, Vec<_>) =
            order.into_iter().partition(|at| entries.contains_key(at));
        let mut tasks: Vec<Task> =
            known.iter().filter_map(|&at| self.deeper(entries, at)).collect();
        let (positions, finished) = (known.len() as u64, (known.len() - tasks.len()) as u64);

        let wanted = self.shard.share_of(self.positions).saturating_sub(positions);
        if wanted > 0 && !new.is_empty() {
            let nodes = self.percent(GROWING_PERCENT);
            let task = |position: Position| Task { position, moves: position.legal_moves(), nodes };
            tasks = new.into_iter().take(wanted as usize).map(task).collect();
        }
        // The longest come first, since their results may make the others needless.
        tasks.sort_by_key(|task| std::cmp::Reverse(task.nodes));
        tasks.truncate(LEAST_ROUND.max(known.len() / ROUND_PARTS));
        let is_complete = tasks.is_empty();
        (tasks, Tally { positions, finished, is_complete })
    }

    /// The search that a position's moves out of the book still need. The nearer that one of them
    /// is to being the first choice, the more it is.
    fn deeper(&self, entries: &Entries, position: Position) -> Option<Task> {
        let entry = &entries[&position];
        let leaves = |branch: &&Branch| !entries.contains_key(&position.after(branch.mv));
        let leaving = || entry.branches.iter().filter(leaves);
        let nodes = match entry.best().value - leaving().map(|branch| branch.value).max()? {
            0 => self.nodes,
            ..=RIVAL_GAP => self.percent(RIVAL_PERCENT),
            _ => self.percent(GROWING_PERCENT),
        };
        let moves = || leaving().map(|branch| branch.mv).collect();
        (entry.nodes < nodes).then(|| Task { position, moves: moves(), nodes })
    }

    fn percent(&self, percent: u64) -> u64 {
        self.nodes.saturating_mul(percent).div_ceil(100)
    }

    fn record(&self, entries: &mut Entries, task: &Task, values: &[i16]) {
        let entry = entries.entry(task.position).or_insert_with(|| {
            let branch = |&mv| Branch { mv, value: 0, results: Results::default() };
            let mut entry = Entry { nodes: 0, branches: task.moves.iter().map(branch).collect() };
            self.count_games(task.position, &mut entry);
            entry
        });
        entry.nodes = task.nodes;
        let searched = entry.branches.iter_mut().filter(|branch| task.moves.contains(&branch.mv));
        searched.zip(values).for_each(|(branch, &value)| branch.value = value);
    }

    fn count_games(&self, position: Position, entry: &mut Entry) {
        let Some(played) = self.games.map(|games| games.find(position).moves()) else { return };
        for branch in &mut entry.branches {
            // Adding would count them again each time that a run goes on.
            if let Some(found) = played.iter().find(|found| found.mv == branch.mv)
                && found.results.games > branch.results.games
            {
                branch.results = found.results;
            }
        }
    }
}

/// The lines that a whole book grows from: every three-move ballot, and the two-move ones.
pub fn ballots() -> Vec<Game> {
    Ballot::all().iter().map(|ballot| ballot.game.clone()).chain(sets::two_move_deck()).collect()
}

/// The file of one book that has every position of several. Where they differ, the longer search
/// counts, and the larger count of games.
pub fn merge(books: &[Book]) -> Vec<u8> {
    let mut entries = Entries::new();
    for (position, mut entry) in books.iter().flat_map(Book::entries) {
        if let Some(mut other) = entries.remove(&position) {
            if other.nodes >= entry.nodes {
                std::mem::swap(&mut entry, &mut other);
            }
            if other.games() > entry.games() {
                let pairs = entry.branches.iter_mut().zip(other.branches);
                pairs.for_each(|(branch, counted)| branch.results = counted.results);
            }
        }
        entries.insert(position, entry);
    }
    back_up(&mut entries);
    book::write(&entries)
}
