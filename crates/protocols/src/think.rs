//! Thinking that a host can watch and stop.

use std::time::Instant;

use kingmoot::{Analysis, Engine, Game, Limits, Move, Stop};

/// About a millisecond: what a move gets if it is stopped before it has begun.
const LEAST_NODES: u64 = 2_000;
/// A host shows a line in a narrow field.
const SHOWN_PLIES: usize = 12;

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
        preview: impl FnMut(&Analysis),
    ) {
        let mut limits = limits.clone();
        limits.time = limits.time.map(|time| time.saturating_sub(since.elapsed()));
        limits.stop = Some(stop.clone());
        self.debate(limits, preview);
    }

    /// The debate to act on.
    pub fn finish(mut self) -> Analysis {
        match self.best.take() {
            Some(analysis) if analysis.search.depth > 0 => analysis,
            _ => self.debate(Limits::nodes(LEAST_NODES), |_| ()).clone(),
        }
    }

    /// Holds a debate, and returns the best so far with the cost of them all. There is more than
    /// one after pondering.
    fn debate(&mut self, limits: Limits, mut preview: impl FnMut(&Analysis)) -> &Analysis {
        let stop = limits.stop.clone().unwrap_or_default();
        self.engine.set_limits(limits);
        let decision = (self.purpose == Purpose::Play)
            .then(|| self.engine.choose_move_with(self.game, &mut preview));
        let latest = match decision.flatten() {
            Some(decision) => decision.analysis,
            None => self.engine.analyze_with(self.game, preview),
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
    let line = evaluation.map_or(analysis.best.as_slice(), |evaluation| &evaluation.line);
    &line[..line.len().min(SHOWN_PLIES)]
}

/// Why a position has no move.
pub fn game_over(game: &Game) -> Option<String> {
    let outcome = game.outcome().filter(|_| !game.position().can_move());
    outcome.map(|outcome| format!("there is no move to play. {outcome}"))
}
