//! The engine: it gathers evidence, calls the witnesses and holds the debate.

use std::time::{Duration, Instant};

use kingmoot_rules::{Game, Move};
use kingmoot_search::{Budget, HashError, Line, Network};
use kingmoot_tables::Tables;

use crate::inquiry::{Inquiry, Instruments, Purpose};
use crate::level::Sight;
use crate::{Analysis, Debater, Level, Limits, Method, SearchReport, Settings, Weights, classic};

/// What is kept back from the limit for the debate itself, and for a busy machine.
const RESERVE: Duration = Duration::from_millis(1);
const RESERVE_PER_MOVE: Duration = Duration::from_micros(40);

/// A player that debates its moves. It remembers its searches from one call to the next, so use
/// one engine for a whole game.
pub struct Engine {
    settings: Settings,
    sight: Sight,
    instruments: Instruments,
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
        let sight = settings.level.map_or(Sight::FULL, Level::sight);
        let counting = (!sight.has_network).then(Network::material_only);
        let network = counting.unwrap_or_else(|| settings.network.clone());
        let tables = if sight.has_tables { settings.tables.clone() } else { Tables::none() };
        let instruments =
            Instruments::new(network, tables, settings.hash_megabytes, settings.threads)?;
        Ok(Self { settings, sight, instruments })
    }

    /// What it was set up with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the limits for the calls to come, and keeps what it remembers.
    pub fn set_limits(&mut self, limits: Limits) {
        self.settings.limits = limits;
    }

    /// Forgets every search, and so plays just as a new engine would.
    pub fn new_game(&mut self) {
        self.instruments.clear();
    }

    /// The move to play, or `None` if there is no legal move.
    ///
    /// Nearly all of the limit goes to finding the best move. A rival is tested only if its
    /// reasons could win the debate, so most stay untested.
    pub fn choose_move(&mut self, game: &Game) -> Option<Decision> {
        let analysis = self.debate(game, self.settings.debater, Purpose::Play);
        Some(Decision { best: analysis.best?, analysis })
    }

    /// The debate in full: a value for every legal move, and proofs of what is wrong with the
    /// bad ones. About half of the limit goes to that, so the search is a little less deep.
    pub fn analyze(&mut self, game: &Game) -> Analysis {
        self.debate(game, self.settings.debater, Purpose::Explain)
    }

    /// The bare search's choice, with no debate: the control in matches.
    #[doc(hidden)]
    pub fn search_move(&mut self, game: &Game) -> Option<Line> {
        let (mut budget, depth) = (self.budget(game, Instant::now()), self.depth().max(1));
        let most_nodes = Purpose::Play.most_search_nodes(&game.position());
        budget
            .share(100, most_nodes, |budget| self.instruments.searcher.search(game, depth, budget))
    }

    pub(crate) fn debate(&mut self, game: &Game, debater: Debater, purpose: Purpose) -> Analysis {
        let start = Instant::now();
        let mut analysis = match debater {
            Debater::Classic { graded, selector } => {
                let moves = classic::probes(&game.position());
                Analysis::new(
                    game,
                    Method::Classic { graded, selector },
                    moves,
                    SearchReport::default(),
                )
            }
            Debater::Engine => {
                let (mut budget, depth) = (self.budget(game, start), self.depth());
                let trust = &self.settings.trust;
                let findings = Inquiry::new(game, trust, purpose, &mut self.instruments)
                    .run(depth, &mut budget);
                let search = findings.report(budget.spent());
                let method = Method::Engine {
                    margin: findings.margin(),
                    weights: Weights::CURRENT,
                    trust: trust.clone(),
                };
                Analysis::new(game, method, findings.into_probes(game, trust), search)
            }
        };
        analysis.search.seconds = start.elapsed().as_secs_f64();
        analysis
    }

    pub(crate) fn searcher(&mut self) -> &mut kingmoot_search::Searcher {
        &mut self.instruments.searcher
    }

    pub(crate) fn most_nodes(&self) -> u64 {
        self.settings.limits.nodes.unwrap_or(u64::MAX).min(self.sight.nodes)
    }

    fn budget(&self, game: &Game, start: Instant) -> Budget {
        let Limits { time, stop, .. } = &self.settings.limits;
        let reserve = RESERVE + RESERVE_PER_MOVE * game.position().move_count();
        let deadline = time.and_then(|time| start.checked_add(time - reserve.min(time / 4)));
        Budget::new(Some(self.most_nodes()), deadline, stop.clone().unwrap_or_default())
    }

    pub(crate) fn depth(&self) -> u32 {
        self.settings.limits.depth.map_or(u32::MAX, |depth| depth.max(1)).min(self.sight.depth)
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").field("settings", &self.settings).finish_non_exhaustive()
    }
}
