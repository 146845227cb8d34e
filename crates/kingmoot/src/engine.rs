//! The engine: it gathers evidence, makes claims of it and holds the debate.

use std::time::Duration;

use kingmoot_debate::book::Reading;
use kingmoot_debate::{Brief, Debate, Purpose, Reach, Searchers};
use kingmoot_openings::Book;
use kingmoot_rules::{Game, Move, Proof};
use kingmoot_search::{Budget, Contempt, HashError, Line, Network, Searcher, Stop};
use kingmoot_tables::Tables;
use kingmoot_words::Explanation;
use web_time::Instant;

use crate::analysis::Analysis;
use crate::level::{Handicap, Level};
use crate::settings::{Debater, Limits, Settings};

/// What is kept back from the limit for the debate itself, and for a busy machine.
const RESERVE: Duration = Duration::from_millis(1);
const RESERVE_PER_MOVE: Duration = Duration::from_micros(40);

/// About a twentieth of a second. Each later round has this many times as much.
const FIRST_ROUND_NODES: u64 = 300_000;
const GROWTH: u64 = 3;
/// Previews may take little from play. An analysis has more use for them.
const PARTS_IN_PLAY: u64 = 16;
const PARTS_IN_ANALYSIS: u64 = 3;

/// A book move is played at once, unless a search of this many nodes objects. That search takes at
/// most this percentage of the limit.
const BOOK_NODES: u64 = 100_000;
const BOOK_PERCENT: u32 = 40;

/// A player that debates its moves. It remembers its searches from one call to the next, so use
/// one engine for a whole game.
pub struct Engine {
    settings: Settings,
    handicap: Handicap,
    searchers: Searchers,
    seed: Option<u64>,
}

/// What stays the same through every round of thinking.
#[derive(Clone, Copy)]
struct Task<'a> {
    game: &'a Game,
    purpose: Purpose,
    book: Option<&'a Reading>,
}

/// A move to play, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision {
    /// The move.
    pub best: Move,
    /// The debate that chose it. Its `summary` gives the reason in a sentence or two.
    pub analysis: Analysis,
}

impl Decision {
    fn of(analysis: Analysis) -> Option<Self> {
        Some(Self { best: analysis.best?, analysis })
    }
}

impl Engine {
    /// An engine that has seen no game yet.
    ///
    /// # Panics
    /// If the system refuses the memory for the hash table. [`Engine::try_new`] does not.
    pub fn new(settings: Settings) -> Self {
        Self::try_new(settings).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The same, with an error if there is no memory for the hash table.
    pub fn try_new(settings: Settings) -> Result<Self, HashError> {
        let handicap = settings.level.map_or(Handicap::NONE, Level::handicap);
        let counting = (!handicap.has_network).then(Network::material_only);
        let network = counting.unwrap_or_else(|| settings.network.clone());
        let tables = if handicap.has_tables { settings.tables.clone() } else { Tables::none() };
        let searcher = Searcher::new(network, settings.hash_megabytes, settings.threads)?;
        let searchers = Searchers::new(searcher.with_tables(tables));
        Ok(Self { settings, handicap, searchers, seed: None })
    }

    /// What it was set up with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the limits for the calls to come, and keeps what it remembers.
    pub fn set_limits(&mut self, limits: Limits) {
        self.settings.limits = limits;
    }

    /// With a seed, the engine varies its play among the book's equal moves, and the same seed gives
    /// the same moves. With none, as at first, it plays the book's first choice.
    pub fn vary(&mut self, seed: Option<u64>) {
        self.seed = seed;
    }

    /// Forgets every search, and so plays just as a new engine would.
    pub fn new_game(&mut self) {
        self.searchers.searcher.clear();
    }

    /// The move to play, or `None` if there is no legal move.
    ///
    /// Nearly all of the limit goes to finding the best move. A rival is tested only if its
    /// reasons could win the debate, so most stay untested. If time is the only limit, a move that
    /// more search would seldom improve comes sooner.
    pub fn choose_move(&mut self, game: &Game) -> Option<Decision> {
        Decision::of(self.think(game, Purpose::Play, None, |_| ()))
    }

    /// The same, and a long think shows its earlier choices to `preview` as it goes. A level, or a
    /// limit on nodes or depth, promises a repeatable move, and so has no previews.
    pub fn choose_move_with(
        &mut self,
        game: &Game,
        preview: impl FnMut(&Analysis),
    ) -> Option<Decision> {
        let parts = (!self.is_repeatable()).then_some(PARTS_IN_PLAY);
        Decision::of(self.think(game, Purpose::Play, parts, preview))
    }

    /// The debate in full: a value for every legal move, the idea of the best, and what goes wrong
    /// after the bad ones. Over half of the limit goes to that, so the search is less deep.
    pub fn analyze(&mut self, game: &Game) -> Analysis {
        self.analyze_with(game, |_| ())
    }

    /// The same, and each shallower debate on the way is shown to `preview`. The first comes after
    /// 300,000 nodes. A later one keeps every fact of an earlier one.
    pub fn analyze_with(&mut self, game: &Game, preview: impl FnMut(&Analysis)) -> Analysis {
        self.think(game, Purpose::Explain, Some(PARTS_IN_ANALYSIS), preview)
    }

    /// The bare search's choice, with no debate: the control in matches.
    #[doc(hidden)]
    pub fn search_move(&mut self, game: &Game) -> Option<Line> {
        let (mut budget, depth) = (self.budget(game, Instant::now()), self.depth().max(1));
        let most_nodes = Purpose::Play.most_search_nodes(&game.position());
        budget.share(100, most_nodes, |budget| {
            if matches!(self.reach(), Reach::Time) {
                budget.begin_iterations_within(100);
                budget.keep_pace();
            }
            self.searcher().search(game, depth, budget)
        })
    }

    /// What goes wrong after a legal move, beside a better one.
    #[doc(hidden)]
    pub fn explain_move(&mut self, game: &Game, played: Move, better: Move) -> Explanation {
        let mut budget = self.budget(game, Instant::now());
        let task = Task { game, purpose: Purpose::Compare { played, better }, book: None };
        let mut debate = self.debate(task, &[], &mut budget);
        kingmoot_words::word(game, &mut debate);
        Explanation::of(&debate, played, better).unwrap_or_default()
    }

    /// The debate that the settings and the book call for.
    fn think(
        &mut self,
        game: &Game,
        purpose: Purpose,
        parts: Option<u64>,
        mut preview: impl FnMut(&Analysis),
    ) -> Analysis {
        let start = Instant::now();
        let timed = |mut analysis: Analysis| {
            analysis.search.seconds = start.elapsed().as_secs_f64();
            analysis
        };
        if let Debater::Classic { graded, selector } = self.settings.debater {
            return timed(Analysis::new(
                game,
                Debate::of_classic(game.position(), graded, selector),
            ));
        }
        let mut budget = self.budget(game, start);
        let book = self.read_book(game, purpose, &budget);
        let choice =
            book.as_ref().and_then(|book| book.choice).filter(|_| purpose == Purpose::Play);
        let purpose = if choice.is_some() { Purpose::FollowBook } else { purpose };
        let task = Task { game, purpose, book: book.as_ref() };
        if choice.is_some() {
            let mut debate =
                budget.share(BOOK_PERCENT, BOOK_NODES, |budget| self.debate(task, &[], budget));
            if debate.moves.first().map(|probe| probe.mv) == choice {
                debate.search.nodes = budget.spent();
                return timed(Analysis::new(game, debate));
            }
        }
        let parts = parts.filter(|_| self.settings.limits.depth.is_none());
        let show = |analysis: &Analysis| preview(&timed(analysis.clone()));
        timed(self.deepen(task, parts, &mut budget, show))
    }

    /// Debates in rounds of growing length, in which the hash table carries the work forward. Each
    /// round but the last takes at most one of so many `parts` of what is left.
    fn deepen(
        &mut self,
        task: Task,
        parts: Option<u64>,
        budget: &mut Budget,
        mut preview: impl FnMut(&Analysis),
    ) -> Analysis {
        let (mut earlier, mut nodes) = (None::<Analysis>, FIRST_ROUND_NODES);
        loop {
            let left = budget.expected_nodes(self.settings.threads.max(1));
            let is_last = parts.is_none_or(|parts| left / parts < nodes);
            let (proofs, before) =
                (earlier.as_ref().map_or(Vec::new(), Analysis::proofs), budget.spent());
            let most_nodes = if is_last { u64::MAX } else { nodes };
            let latest = budget.share(100, most_nodes, |budget| self.debate(task, &proofs, budget));
            let latest = Analysis::new(task.game, latest);

            // A round that was stopped has skipped its later steps.
            let was_stopped = self.settings.limits.stop.as_ref().is_some_and(Stop::is_raised);
            let is_better = |earlier: &Analysis| {
                was_stopped
                    && (task.purpose == Purpose::Explain
                        || earlier.search.depth >= latest.search.depth)
            };
            let mut analysis = earlier.filter(is_better).unwrap_or(latest);
            analysis.search.nodes = budget.spent();
            let is_settled = budget.spent() - before < nodes / GROWTH;
            if is_last || is_settled || budget.is_exhausted() {
                return analysis;
            }
            preview(&analysis);
            (earlier, nodes) = (Some(analysis), nodes.saturating_mul(GROWTH));
        }
    }

    /// An analysis does not vary, so that the same question gets the same answer.
    fn read_book(&self, game: &Game, purpose: Purpose, budget: &Budget) -> Option<Reading> {
        let (book, position) = (self.book()?, game.position());
        // Each ply about doubles a search.
        let by_depth = 1u64.checked_shl(self.depth()).unwrap_or(u64::MAX);
        let nodes = budget.expected_nodes(self.settings.threads.max(1)).min(by_depth);
        let seed = self.seed.filter(|_| purpose == Purpose::Play);
        let lot =
            seed.map(|seed| (seed ^ position.key()).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32);
        Reading::new(book, position, nodes, self.settings.book_margin, lot)
    }

    pub(crate) fn book(&self) -> Option<&Book> {
        self.settings.book.as_ref().filter(|_| self.handicap.has_tables)
    }

    fn debate(&mut self, task: Task, proven: &[Proof], budget: &mut Budget) -> Debate {
        let (Task { game, purpose, book }, Settings { trust, traps, .. }) = (task, &self.settings);
        let brief =
            Brief { game, purpose, reach: self.reach(), book, proven, trust, traps: *traps };
        Debate::of_engine(brief, &mut self.searchers, budget)
    }

    /// The search, with no contempt.
    pub(crate) fn searcher(&mut self) -> &mut Searcher {
        self.searchers.searcher.set_contempt(Contempt::default());
        &mut self.searchers.searcher
    }

    pub(crate) fn most_nodes(&self) -> u64 {
        self.settings.limits.nodes.unwrap_or(u64::MAX).min(self.handicap.nodes)
    }

    fn budget(&self, game: &Game, start: Instant) -> Budget {
        let Limits { time, stop, .. } = &self.settings.limits;
        let reserve = RESERVE + RESERVE_PER_MOVE * game.position().move_count();
        let deadline = time.and_then(|time| start.checked_add(time - reserve.min(time / 4)));
        Budget::new(Some(self.most_nodes()), deadline, stop.clone().unwrap_or_default())
    }

    /// Whether a level, or a limit on nodes or depth, promises the same move each time.
    fn is_repeatable(&self) -> bool {
        let Limits { nodes, depth, .. } = self.settings.limits;
        self.settings.level.is_some() || nodes.is_some() || depth.is_some()
    }

    fn reach(&self) -> Reach {
        let is_timed = self.settings.limits.time.is_some() && !self.is_repeatable();
        if is_timed { Reach::Time } else { Reach::Depth(self.depth()) }
    }

    pub(crate) fn depth(&self) -> u32 {
        self.settings.limits.depth.map_or(u32::MAX, |depth| depth.max(1)).min(self.handicap.depth)
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").field("settings", &self.settings).finish_non_exhaustive()
    }
}
