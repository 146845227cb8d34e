//! Which steps have caused cut-offs, for trying the likeliest first.

use kingmoot_rules::{Color, Move, Square};

use super::tuning::{HISTORY_LIMIT, HISTORY_STEP, HISTORY_STEP_CAP};

const STEPS: usize = 4 * Square::BITS;

/// A number below [`STEPS`] that is distinct for each step. Captures share the steps' numbers.
#[inline(always)]
pub fn step_number(mv: Move) -> u8 {
    let (from, to) = (mv.from().bit(), mv.to().bit());
    (2 * (from + to) + usize::from(to > from)) as u8
}

pub struct History {
    alone: [[i16; STEPS]; 2],
    /// By the opponent's last move.
    in_reply: [[[i16; STEPS]; STEPS]; 2],
}

impl History {
    pub fn new() -> Box<Self> {
        Box::new(Self { alone: [[0; STEPS]; 2], in_reply: [[[0; STEPS]; STEPS]; 2] })
    }

    #[inline(always)]
    pub fn merit(&self, side: Color, last_move: u8, mv: Move) -> i32 {
        let (side, step) = (side as usize, usize::from(step_number(mv)));
        i32::from(self.alone[side][step])
            + i32::from(self.in_reply[side][usize::from(last_move)][step])
    }

    #[inline(always)]
    pub fn record(&mut self, side: Color, last_move: u8, mv: Move, depth: i32, cut_off: bool) {
        let (side, step) = (side as usize, usize::from(step_number(mv)));
        let size = (depth * HISTORY_STEP).min(HISTORY_STEP_CAP);
        let change = if cut_off { size } else { -size };
        for entry in
            [&mut self.alone[side][step], &mut self.in_reply[side][usize::from(last_move)][step]]
        {
            *entry += (change - i32::from(*entry) * size / HISTORY_LIMIT) as i16;
        }
    }
}
