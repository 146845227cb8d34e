//! Thinking that a host can watch and stop.
//!
//! A debate reports only at its end. So a long think is a row of ever longer debates, in which the
//! hash table carries the work forward.

use std::time::{Duration, Instant};

use kingmoot::{Analysis, Engine, Game, Limits, Move, Stop};

const FIRST_PREVIEW: Duration = Duration::from_millis(100);
/// A preview takes at most one part in this many of the time left, so that play loses little.
const PREVIEW_PARTS: u32 = 16;
/// About a millisecond: what a move gets if it is stopped before it has begun.
const LEAST_NODES: u64 = 2_000;

/// What the host wants of a debate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// The strongest move.
    #[default]
    Play,
    /// A value for every move.
    Analyze,
}

/// The thinking about one position.
pub struct Thought<'a> {
    engine: &'a mut Engine,
    game: &'a Game,
    purpose: Purpose,
    began: Instant,
    nodes: u64,
    best: Option<Analysis>,
}

impl<'a> Thought<'a> {
    pub fn new(engine: &'a mut Engine, game: &'a Game, purpose: Purpose) -> Self {
        Self { engine, game, purpose, began: Instant::now(), nodes: 0, best: None }
    }

    /// Thinks until a limit or `stop`, or until more time could not help. The time counts from
    /// `since`.
    pub fn run(
        &mut self,
        limits: &Limits,
        since: Instant,
        stop: &Stop,
        mut preview: impl FnMut(&Analysis),
    ) {
        let left = || limits.time.map(|time| time.saturating_sub(since.elapsed()));
        let within = |time| {
            let mut limits = limits.clone();
            (limits.time, limits.stop) = (time, Some(stop.clone()));
            limits
        };
        // A level, or a limit on nodes or depth, promises a repeatable move, so it gets one debate.
        let mut slice = FIRST_PREVIEW;
        while self.engine.settings().level.is_none()
            && limits.nodes.is_none()
            && limits.depth.is_none()
            && left().is_none_or(|left| left / PREVIEW_PARTS >= slice)
        {
            let began = Instant::now();
            let analysis = self.debate(within(Some(slice)));
            let is_settled = began.elapsed() < slice / 3;
            if is_settled || stop.is_raised() {
                return;
            }
            preview(analysis);
            slice *= 2;
        }
        self.debate(within(left()));
    }

    /// The debate to act on.
    pub fn finish(mut self) -> Analysis {
        match self.best.take() {
            Some(analysis) if analysis.search.depth > 0 => analysis,
            _ => self.debate(Limits::nodes(LEAST_NODES)).clone(),
        }
    }

    /// Holds a debate, and returns the best so far with the cost of them all.
    fn debate(&mut self, limits: Limits) -> &Analysis {
        let stop = limits.stop.clone().unwrap_or_default();
        self.engine.set_limits(limits);
        let decision = (self.purpose == Purpose::Play).then(|| self.engine.choose_move(self.game));
        let latest = match decision.flatten() {
            Some(decision) => decision.analysis,
            None => self.engine.analyze(self.game),
        };
        self.nodes += latest.search.nodes;
        // A debate that was cut short has tested no rival, so it must be deeper to count.
        let is_better =
            |earlier: &Analysis| stop.is_raised() && earlier.search.depth >= latest.search.depth;
        let kept = self.best.take().filter(is_better).unwrap_or(latest);
        let best = self.best.insert(kept);
        (best.search.nodes, best.search.seconds) = (self.nodes, self.began.elapsed().as_secs_f64());
        best
    }
}

/// The chosen move and the play expected after it.
pub fn expected_line(analysis: &Analysis) -> &[Move] {
    let evaluation = analysis.moves.first().and_then(|chosen| chosen.evaluation.as_ref());
    evaluation.map_or(analysis.best.as_slice(), |evaluation| &evaluation.line)
}

/// Why a position has no move.
pub fn game_over(game: &Game) -> Option<String> {
    let outcome = game.outcome().filter(|_| !game.position().can_move());
    outcome.map(|outcome| format!("there is no move to play. {outcome}"))
}
