//! One thread's alpha-beta search.
//!
//! The recursive functions re-enter through [`Simd::vectorize`], so the whole search, and not the
//! network alone, is compiled for each instruction set. Everything that they call is inlined.

mod contempt;
mod endings;
mod history;
mod node;
mod ordering;
mod pace;
mod progress;
mod pruning;
mod quiescence;
mod root;
mod team;
mod tuning;

use fearless_simd::Simd;
use kingmoot_rules::{Game, Move, NO_PROGRESS_PLIES, Position, draws};
use kingmoot_tables::{EMBEDDED_PIECES, Tables};

pub use contempt::Contempt;
use endings::{Appraisal, Appraiser};
use history::{History, step_number};
use progress::{Limits, Prospects};
pub use root::Line;
pub(crate) use root::move_at;
pub use team::Team;
use tuning::FADE_PLIES;
pub use tuning::{Knob, Tuning};

use crate::network::{Evaluator, material};
use crate::table::SharedTable;
use crate::{Budget, Network, Score, Window};

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 100;
/// Past this ply only captures are searched, and there are at most 23 of those.
const MAX_PLY: usize = 160;
const STACK: usize = 256;

/// What a thread keeps from one search to the next.
pub(crate) struct Memory {
    history: Box<History>,
    evaluator: Evaluator,
    prospects: Prospects,
    pub contempt: Contempt,
    pub tuning: Tuning,
}

impl Memory {
    pub fn new(network: &Network) -> Self {
        Self {
            history: History::new(),
            evaluator: Evaluator::new(network.clone()),
            prospects: Prospects::default(),
            contempt: Contempt::default(),
            tuning: Tuning::default(),
        }
    }

    pub fn clear(&mut self) {
        self.history = History::new();
    }
}

/// A position with what the path to it adds.
#[derive(Clone, Copy)]
struct Node {
    position: Position,
    ply: u8,
    /// The plies without progress.
    counter: u8,
    last_move: u8,
    /// Whether it lies in ProbCut's shallow search.
    is_in_probcut: bool,
}

impl Node {
    #[inline(always)]
    fn ply(&self) -> usize {
        self.ply.into()
    }

    #[inline(always)]
    fn child(&self, mv: Move) -> Self {
        Self {
            position: self.position.after(mv),
            ply: self.ply + 1,
            counter: draws::counter_after(&self.position, mv, self.counter.into()) as u8,
            last_move: step_number(mv),
            is_in_probcut: self.is_in_probcut,
        }
    }
}

pub(crate) struct Tree<'a, S> {
    simd: S,
    appraiser: Appraiser<'a>,
    limits: Limits,
    contempt: Contempt,
    tuning: Tuning,
    table: SharedTable<'a>,
    history: &'a mut History,
    evaluator: &'a mut Evaluator,
    budget: &'a mut Budget,
    /// Set when the budget runs out. Every score returned from then on is meaningless.
    stopped: bool,
    root: Node,
    /// The key at each ply of the path.
    path: [u64; STACK],
    seen_twice: Vec<u64>,
    /// No move is extended past this ply, so that every iteration ends.
    extension_limit: usize,
}

impl<'a, S: Simd> Tree<'a, S> {
    pub fn new(
        simd: S,
        tables: &'a Tables,
        table: SharedTable<'a>,
        memory: &'a mut Memory,
        budget: &'a mut Budget,
        game: &Game,
    ) -> Self {
        let position = game.position();
        let counter = game.no_progress_plies().min(NO_PROGRESS_PLIES) as u8;
        Self {
            simd,
            appraiser: Appraiser::new(tables, position),
            limits: Limits::new(tables, game, &mut memory.prospects),
            contempt: memory.contempt,
            tuning: memory.tuning,
            table,
            history: &mut memory.history,
            evaluator: &mut memory.evaluator,
            budget,
            stopped: false,
            root: Node { position, ply: 0, counter, last_move: 0, is_in_probcut: false },
            path: [position.key(); STACK],
            seen_twice: game.drawing_positions().iter().map(Position::key).collect(),
            extension_limit: 0,
        }
    }

    /// Pays for a move, or notes that the budget has run out.
    #[inline(always)]
    fn take_node(&mut self) -> bool {
        let paid = self.budget.take_node();
        if !paid {
            self.stopped = true;
        }
        paid
    }

    /// A quiet position's value: the network's, corrected by the tables. Where material alone puts
    /// it far outside the window, a bound does as well and saves running the network. The bound
    /// is only on a lead's least worth, since a won ending is worth far more than its material.
    #[inline(always)]
    fn appraise(&mut self, node: &Node, window: Window) -> Appraisal {
        let pieces = node.position.occupied().count();
        if pieces <= self.appraiser.most_pieces {
            if pieces > EMBEDDED_PIECES {
                // The probe may wait for a disk.
                self.budget.look_at_next_node();
            }
            let estimate = self.evaluate(node);
            return self.appraiser.appraise(node, estimate, window);
        }
        let (material, doubt) = (material(&node.position), self.tuning.material_doubt);
        let score = if material - doubt >= window.beta.max(Score::DRAW) {
            material - doubt
        } else if material + doubt <= window.alpha.min(Score::DRAW) {
            material + doubt
        } else {
            self.evaluate(node)
        };
        Appraisal { score, is_final: false }
    }

    /// The network's value with any contempt, faded by the plies without progress.
    #[inline(always)]
    fn evaluate(&mut self, node: &Node) -> Score {
        let Score(value) = self.evaluator.evaluate(self.simd, &node.position);
        let value = self.contempt.add(&node.position, value);
        Score(value * (FADE_PLIES - i32::from(node.counter)) / FADE_PLIES)
    }

    /// Whether the rules draw here, or the path has come round in a circle, which either side
    /// could go on repeating.
    #[inline(always)]
    fn is_drawn(&self, node: &Node) -> bool {
        const SHORTEST_CIRCLE: u8 = 4;
        if node.counter < SHORTEST_CIRCLE {
            return false;
        }
        if draws::is_due(node.counter.into()) {
            return node.position.can_move();
        }
        let key = node.position.key();
        let mut back = SHORTEST_CIRCLE;
        while back <= node.counter.min(node.ply) {
            if self.path[usize::from(node.ply - back)] == key {
                return true;
            }
            back += 2;
        }
        node.counter > node.ply && self.seen_twice.contains(&key)
    }
}
