//! Which steps have caused cut-offs, for trying the likeliest first.

use kingmoot_rules::{Bitboard, Move, Square};

use super::Node;
use super::tuning::HISTORY_LIMIT;

const STEPS: usize = 4 * Square::BITS;
const SURROUNDINGS_BITS: u32 = 15;

/// A number below [`STEPS`] that is distinct for each step. Captures share the steps' numbers.
#[inline(always)]
pub fn step_number(mv: Move) -> u8 {
    let (from, to) = (mv.from().bit(), mv.to().bit());
    (2 * (from + to) + usize::from(to > from)) as u8
}

/// A hash of a step and of the pieces on the eight squares nearest to where it lands.
#[inline(always)]
fn surroundings(node: &Node, mv: Move) -> usize {
    // By their bits, with the landing square's at 9.
    const NEAR: u64 = 1 | 1 << 4 | 1 << 5 | 1 << 8 | 1 << 10 | 1 << 13 | 1 << 14 | 1 << 18;
    let near = |side: Bitboard| side.bits() << 9 >> mv.to().bit() & NEAR;
    let pattern = near(node.position.ours())
        | near(node.position.theirs()) << 20
        | u64::from(step_number(mv)) << 40
        | (node.position.turn() as u64) << 50;
    (pattern.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SURROUNDINGS_BITS)) as usize
}

pub struct History {
    alone: [[i16; STEPS]; 2],
    /// By the opponent's last move.
    in_reply: [[[i16; STEPS]; STEPS]; 2],
    in_surroundings: [i16; 1 << SURROUNDINGS_BITS],
}

impl History {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            alone: [[0; STEPS]; 2],
            in_reply: [[[0; STEPS]; STEPS]; 2],
            in_surroundings: [0; 1 << SURROUNDINGS_BITS],
        })
    }

    #[inline(always)]
    pub fn merit(&self, node: &Node, mv: Move) -> i32 {
        let (side, step) = (node.position.turn() as usize, usize::from(step_number(mv)));
        i32::from(self.alone[side][step])
            + i32::from(self.in_reply[side][usize::from(node.last_move)][step])
            + i32::from(self.in_surroundings[surroundings(node, mv)])
    }

    /// Moves a step's history towards the limit on the side of `change`.
    #[inline(always)]
    pub fn record(&mut self, node: &Node, mv: Move, change: i32) {
        let (side, step) = (node.position.turn() as usize, usize::from(step_number(mv)));
        for entry in [
            &mut self.alone[side][step],
            &mut self.in_reply[side][usize::from(node.last_move)][step],
            &mut self.in_surroundings[surroundings(node, mv)],
        ] {
            *entry += (change - i32::from(*entry) * change.abs() / HISTORY_LIMIT) as i16;
        }
    }
}
