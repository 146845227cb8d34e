//! One thread's alpha-beta search.
//!
//! The recursive functions re-enter through [`Simd::vectorize`], so the whole search, and not the
//! network alone, is compiled for each instruction set. Everything that they call is inlined.

mod endings;
mod history;
mod node;
mod ordering;
mod quiescence;
mod root;
mod tuning;

use fearless_simd::Simd;
use kingmoot_rules::{Game, Move, NO_PROGRESS_PLIES, Position};
use kingmoot_tables::Tables;

pub use endings::is_draw_near;
use endings::{Appraisal, Appraiser};
use history::{History, step_number};
pub use root::Line;
pub(crate) use root::move_at;

use crate::draws::{counter_after, seen_twice};
use crate::network::Accumulator;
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
    /// The empty board's, then one for each ply.
    accumulators: Vec<Accumulator>,
}

impl Memory {
    pub fn new(network: &Network) -> Self {
        Self { history: History::new(), accumulators: vec![Accumulator::empty(network); STACK] }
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
    /// The accumulator of the last position evaluated on the path.
    accumulator: u8,
    last_move: u8,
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
            counter: counter_after(&self.position, mv, self.counter.into()) as u8,
            accumulator: self.accumulator,
            last_move: step_number(mv),
        }
    }
}

pub(crate) struct Tree<'a, S> {
    simd: S,
    network: &'a Network,
    appraiser: Appraiser<'a>,
    table: SharedTable<'a>,
    history: &'a mut History,
    accumulators: &'a mut [Accumulator],
    budget: &'a mut Budget,
    /// Set when the budget runs out. Every score returned from then on is meaningless.
    stopped: bool,
    root: Node,
    /// The key at each ply of the path.
    path: [u64; STACK],
    seen_twice: Vec<u64>,
}

impl<'a, S: Simd> Tree<'a, S> {
    pub fn new(
        simd: S,
        (network, tables): (&'a Network, &'a Tables),
        table: SharedTable<'a>,
        memory: &'a mut Memory,
        budget: &'a mut Budget,
        game: &Game,
    ) -> Self {
        let position = game.position();
        let counter = game.no_progress_plies().min(NO_PROGRESS_PLIES) as u8;
        Self {
            simd,
            network,
            appraiser: Appraiser::new(tables, position),
            table,
            history: &mut memory.history,
            accumulators: &mut memory.accumulators,
            budget,
            stopped: false,
            root: Node { position, ply: 0, counter, accumulator: 0, last_move: 0 },
            path: [position.key(); STACK],
            seen_twice: seen_twice(game),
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

    /// A quiet position's value: the network's, corrected by the tables.
    #[inline(always)]
    fn appraise(&mut self, node: &mut Node, window: Window) -> Appraisal {
        let score = self.evaluate(node);
        if node.position.occupied().count() <= self.appraiser.most_pieces {
            return self.appraiser.appraise(node, score, window);
        }
        Appraisal { score, is_final: false }
    }

    /// The network's value, which also makes this node the start of its children's updates.
    #[inline(always)]
    fn evaluate(&mut self, node: &mut Node) -> Score {
        let (earlier, own) = self.accumulators.split_at_mut(usize::from(node.accumulator) + 1);
        let start = &earlier[usize::from(node.accumulator)];
        let Score(value) = own[0].evaluate(self.simd, self.network, start, &node.position);
        node.accumulator += 1;
        Score(value * (tuning::FADE_PLIES - i32::from(node.counter)) / tuning::FADE_PLIES)
    }

    /// Whether the rules draw here, or the path has come round in a circle, which either side
    /// could go on repeating.
    #[inline(always)]
    fn is_drawn(&self, node: &Node) -> bool {
        const SHORTEST_CIRCLE: u8 = 4;
        if node.counter < SHORTEST_CIRCLE {
            return false;
        }
        if u32::from(node.counter) >= NO_PROGRESS_PLIES {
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
