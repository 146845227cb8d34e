//! The search as its callers see it: a hash table, threads, and what they have learned.

use fearless_simd::{Level, dispatch};
use kingmoot_rules::{Game, Move, Position, draws};
use kingmoot_tables::Tables;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::table::{Bound, Entry, Finding, SharedTable, Table};
use crate::tree::{Memory, Team, Tree, move_at};
use crate::{Budget, Contempt, HashError, Line, Network, Score, Stop, Tuning, Window};

/// The most threads that a user may ask for.
pub const MOST_THREADS: usize = 256;
/// The largest hash table, likewise.
pub const MOST_HASH_MEGABYTES: usize = 1 << 16;

/// An alpha-beta search that remembers its work from one call to the next.
///
/// With one thread and no deadline, the same calls give the same results on every platform.
pub struct Searcher {
    level: Level,
    tables: Tables,
    table: Table,
    /// One for each thread.
    memories: Vec<Memory>,
    /// The extra threads. They sleep between searches, since a new one can wait milliseconds for
    /// a core.
    pool: Option<ThreadPool>,
}

impl Searcher {
    /// A searcher that has learned nothing yet, and has no endgame tables.
    pub fn new(network: Network, hash_megabytes: usize, threads: usize) -> Result<Self, HashError> {
        let table = Table::new(hash_megabytes)?;
        // If the system has no threads to give, the caller's does the work.
        let start = || ThreadPoolBuilder::new().num_threads(threads - 1).build().ok();
        let pool = (threads > 1).then(start).flatten();
        let helpers = pool.as_ref().map_or(0, ThreadPool::current_num_threads);
        Ok(Self {
            level: Level::new(),
            table,
            memories: (0..=helpers).map(|_| Memory::new(&network)).collect(),
            pool,
            tables: Tables::none(),
        })
    }

    /// The same searcher, with endgame tables.
    #[must_use]
    pub fn with_tables(self, tables: Tables) -> Self {
        Self { tables, ..self }
    }

    /// Its endgame tables.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// Forgets everything, and so behaves as a new one.
    pub fn clear(&mut self) {
        self.table.clear();
        self.memories.iter_mut().for_each(Memory::clear);
    }

    /// Sets the contempt of the searches to come. A change makes it forget its scores.
    pub fn set_contempt(&mut self, contempt: Contempt) {
        if self.memories[0].contempt != contempt {
            self.table.clear();
            self.memories.iter_mut().for_each(|memory| memory.contempt = contempt);
        }
    }

    /// Sets the numbers of the searches to come.
    pub fn set_tuning(&mut self, tuning: Tuning) {
        self.memories.iter_mut().for_each(|memory| memory.tuning = tuning);
    }

    /// The best move, or `None` if there is no legal move.
    pub fn search(&mut self, game: &Game, most_depth: u32, budget: &mut Budget) -> Option<Line> {
        self.search_among(game, &game.position().legal_moves(), most_depth, budget)
    }

    /// The best of some legal moves, or `None` if there are none. It uses every thread.
    pub fn search_among(
        &mut self,
        game: &Game,
        moves: &[Move],
        most_depth: u32,
        budget: &mut Budget,
    ) -> Option<Line> {
        moves.first()?;
        // The tree grows by about three quarters with each ply.
        let by_depth = 100 << (most_depth.min(50) * 4 / 5);
        let nodes = budget.expected_nodes(self.memories.len()).min(by_depth);
        self.table.start_search(nodes, || budget.is_exhausted());
        let (level, tables, table) = (self.level, &self.tables, self.table.share());
        let team = Team::default();
        let deepen = |memory: &mut Memory, mut budget: Budget| {
            let line = dispatch!(level, simd => {
                Tree::new(simd, tables, table, memory, &mut budget, game)
                    .deepen(moves.to_vec(), most_depth, &team)
            });
            (line, budget.spent())
        };

        let (threads, finished) = (self.memories.len(), Stop::new());
        let (main, helpers) = self.memories.split_first_mut()?;
        let mut others = vec![None; helpers.len()];
        let mut lead = || deepen(main, budget.for_thread(threads, None));
        let (mut line, mut nodes) = match &self.pool {
            None => lead(),
            Some(pool) => pool.in_place_scope(|scope| {
                for (memory, result) in helpers.iter_mut().zip(&mut others) {
                    let part = budget.for_thread(threads, Some(&finished));
                    scope.spawn(move |_| *result = Some(deepen(memory, part)));
                }
                let result = lead();
                finished.raise();
                result
            }),
        };
        for (other, spent) in others.into_iter().flatten() {
            line = Team::prefer(line, other);
            nodes += spent;
        }
        budget.charge(nodes);
        Some(line)
    }

    /// The value of one legal move, searched `depth` plies with itself as the first, or `None` if
    /// the budget ran out. It uses one thread.
    pub fn value(
        &mut self,
        game: &Game,
        mv: Move,
        window: Window,
        depth: u32,
        budget: &mut Budget,
    ) -> Option<Score> {
        let (table, memory) = (self.table.share(), &mut self.memories[0]);
        dispatch!(self.level, simd => {
            Tree::new(simd, &self.tables, table, memory, budget, game).value(mv, window, depth)
        })
    }

    /// Gives a position a value and a best move, which later searches take as they are. This is how
    /// a review carries what it knows of a game's end back to the middle.
    pub fn settle(&mut self, position: &Position, score: Score, best: Move) {
        let move_index = (0..position.move_count() as usize)
            .find(|&index| move_at(position, index) == Some(best));
        let finding = Finding { score, bound: Bound::Exact, depth: Entry::SETTLED, move_index };
        self.table.share().store(position.key(), 0, finding);
    }

    /// A move and the play that the search expects after it, as far as it remembers.
    pub fn expected_line(&mut self, game: &Game, mv: Move, most_plies: usize) -> Vec<Move> {
        let (hints, first, mut game) = (self.hints(), game.moves().len(), game.clone());
        game.push(mv);
        while game.moves().len() < first + most_plies && game.outcome().is_none() {
            let position = game.position();
            let goes_round = game.positions()[first..game.moves().len()].contains(&position);
            let forced = || move_at(&position, 0).filter(|_| position.move_count() == 1);
            let by_tables = || {
                let plies = hints.tables.probe(&position)?.plies?;
                (!draws::is_near(game.no_progress_plies(), Some(plies))).then_some(())?;
                Some(hints.tables.probe_moves(&position).first()?.0)
            };
            let next = forced().or_else(by_tables).or_else(|| hints.best_move(&position));
            let Some(next) = next.filter(|_| !goes_round) else { break };
            game.push(next);
        }
        game.moves()[first..].to_vec()
    }

    pub(crate) fn hints(&mut self) -> Hints<'_> {
        Hints { table: self.table.share(), tables: &self.tables }
    }
}

/// What the search remembers, offered as suggestions and never as evidence.
pub(crate) struct Hints<'a> {
    table: SharedTable<'a>,
    pub tables: &'a Tables,
}

impl Hints<'_> {
    pub fn best_move(&self, position: &Position) -> Option<Move> {
        move_at(position, self.best_index(position)?)
    }

    /// The best move's place in the generator's order.
    #[inline]
    pub fn best_index(&self, position: &Position) -> Option<usize> {
        self.table.probe(position.key())?.move_index()
    }
}
