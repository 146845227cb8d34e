//! A node's moves, best guess first.

use arrayvec::ArrayVec;
use kingmoot_rules::{Move, Position};
use smallvec::SmallVec;

use super::Node;
use super::history::History;

/// Twelve kings with four steps each.
const MOST_STEPS: usize = 48;
/// A rank holds its move's index in these low bits, so that one comparison orders both.
const INDEX_BITS: u32 = 6;

/// Captures in the generator's order. There can be dozens, but nearly always one or two.
#[inline(always)]
pub fn captures(position: &Position) -> SmallVec<[Move; 8]> {
    let mut moves = SmallVec::new();
    position.for_each_capture(|mv| moves.push(mv));
    moves
}

/// A node's steps: the hash move, then by history. Most nodes need only the first, so the rest
/// are ranked when asked for and picked one at a time.
pub struct Steps {
    moves: ArrayVec<Move, MOST_STEPS>,
    ranks: ArrayVec<i32, MOST_STEPS>,
    hash_move: Option<usize>,
    handed_out: usize,
}

impl Steps {
    #[inline(always)]
    pub fn new() -> Self {
        Self { moves: ArrayVec::new(), ranks: ArrayVec::new(), hash_move: None, handed_out: 0 }
    }

    /// Apart from `new`, so that the lists are filled in place and never copied.
    #[inline(always)]
    pub fn generate(&mut self, position: &Position, hash_move: Option<usize>) {
        position.for_each_step(|mv| self.moves.push(mv));
        self.hash_move = hash_move.filter(|&index| index < self.moves.len());
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// The next step, with its index in the generator's order and its history.
    #[inline(always)]
    pub fn next(&mut self, history: &History, node: &Node) -> Option<(Move, usize, i32)> {
        self.handed_out += 1;
        match (self.handed_out, self.hash_move) {
            (1, Some(index)) => return Some((self.moves[index], index, 0)),
            (1, None) | (2, Some(_)) => self.rank(history, node),
            _ => {}
        }
        // One pass with no branch: the best so far is carried along, and the rest stay.
        let mut best = self.ranks.pop()?;
        for rank in &mut self.ranks {
            (best, *rank) = (best.max(*rank), best.min(*rank));
        }
        let index = (best & ((1 << INDEX_BITS) - 1)) as usize;
        Some((self.moves[index], index, best >> INDEX_BITS))
    }

    #[inline(always)]
    fn rank(&mut self, history: &History, node: &Node) {
        for (index, &mv) in self.moves.iter().enumerate() {
            let merit = history.merit(node, mv);
            self.ranks.push(merit << INDEX_BITS | index as i32);
        }
        if let Some(index) = self.hash_move {
            self.ranks.swap_remove(index);
        }
    }
}
