//! Retrograde analysis, 64 positions at a time.
//!
//! A step changes only the mover's placement, which is the row. So once the other side's results
//! are transposed, a row's wins are the union of the rows that its steps lead to, and its losses
//! their intersection. Round `n` finds the positions that end in exactly `n` plies.

use kingmoot_rules::{Bitboard, Color, Position};
use rayon::prelude::*;

use super::matrix::Matrix;
use super::occupancy::Occupancy;
use super::solution::{DRAWN, Solution, Solutions};
use crate::bulk::plane::for_each_one;
use crate::material::Material;
use crate::placement::Placement;

/// Solves a table and its swap. `go_on` is asked with each round's number, and can end the work.
pub fn solve(
    material: Material,
    smaller: &Solutions,
    mut go_on: impl FnMut(u8) -> bool,
) -> Option<Vec<Solution>> {
    let mut sides = Vec::new();
    for material in material.pair() {
        go_on(0).then(|| sides.push(Side::new(material, smaller)))?;
    }
    let last_capture = sides.iter().flat_map(|side| &side.last_captures).copied().max()?;
    for round in 0..DRAWN {
        go_on(round).then_some(())?;
        let found = sides.iter_mut().fold(false, |found, side| side.settle(round) | found);
        if !found && round >= last_capture {
            break;
        }
        match &mut sides[..] {
            [one, other] => {
                one.replies[usize::from(round % 2)].add_transposed(&other.fresh);
                other.replies[usize::from(round % 2)].add_transposed(&one.fresh);
            }
            both => both.iter_mut().for_each(|side| {
                side.replies[usize::from(round % 2)].add_transposed(&side.fresh);
            }),
        }
    }
    let solution = |Side { material, plies, quiet, .. }| Solution { material, plies, quiet };
    Some(sides.into_iter().map(solution).collect())
}

/// One table, while it is being solved.
struct Side {
    material: Material,
    /// The rows that each row's steps lead to, on an otherwise empty board.
    steps: Vec<Box<[u32]>>,
    plies: Vec<u8>,
    /// The longest result among each row's captures.
    last_captures: Vec<u8>,
    /// The positions with no capture.
    quiet: Matrix,
    /// Those of them that are not yet settled.
    open: Matrix,
    /// Those that the last round settled.
    fresh: Matrix,
    /// The cells that are lost so far with the other side to move, then those that are won. A step
    /// onto an enemy piece leads to a cell with no position, which counts as won, and so is
    /// never of use.
    replies: [Matrix; 2],
}

impl Side {
    /// Captures lead into smaller tables, so their results are known from the start.
    fn new(material: Material, smaller: &Solutions) -> Self {
        let (ours, theirs) = (Placement::all(material.ours), Placement::all(material.theirs));
        let matrix = || Matrix::zeros(ours.len(), theirs.len());
        let (mut open, mut void) = (matrix(), matrix());
        let mut plies = vec![DRAWN; ours.len() * theirs.len()];
        let occupancy = Occupancy::of(&theirs);
        let rows = plies.par_chunks_mut(theirs.len()).zip(open.rows_mut()).zip(void.rows_mut());
        let last_captures = rows.zip(&ours).map(|(((plies, open), void), &ours)| {
            occupancy.sort(ours, void, open);
            let mut last = 0;
            for_each_one(open, |column| {
                let position = ours.against(theirs[column]).expect("the cell is not void");
                plies[column] = smaller.after_best_capture(&position);
                last = if plies[column] == DRAWN { last } else { last.max(plies[column]) };
            });
            occupancy.invert(open, void);
            last
        });
        Self {
            material,
            last_captures: last_captures.collect(),
            steps: ours.par_iter().map(|&placement| steps(placement)).collect(),
            plies,
            quiet: open.clone(),
            open,
            fresh: matrix(),
            replies: [matrix(), void],
        }
    }

    /// Finds the positions that end in this many plies, and says whether there are any.
    fn settle(&mut self, round: u8) -> bool {
        let is_won = round % 2 == 1;
        let replies = &self.replies[usize::from(!is_won)];
        let rows = self.plies.par_chunks_mut(self.material.columns());
        let rows = rows.zip(self.open.rows_mut()).zip(self.fresh.rows_mut());
        let rows = rows.zip(&self.steps).zip(&self.last_captures);
        let found = rows.map(|((((plies, open), fresh), steps), &last_capture)| {
            fresh.fill(0);
            if open.iter().any(|&word| word != 0) {
                // A loss needs every step to fail, which is no step failing to.
                let flip = if is_won { 0 } else { u64::MAX };
                for &step in steps {
                    let replies = replies.row(step as usize);
                    fresh.iter_mut().zip(replies).for_each(|(fresh, reply)| *fresh |= reply ^ flip);
                }
                for (fresh, open) in fresh.iter_mut().zip(open) {
                    *fresh = (*fresh ^ flip) & *open;
                    *open ^= *fresh;
                }
                for_each_one(fresh, |column| plies[column] = round);
            }
            if round <= last_capture {
                fresh.iter_mut().zip(plies.chunks(64)).for_each(|(fresh, plies)| {
                    *fresh |= equal_to(plies, round);
                });
            }
            fresh.iter().any(|&word| word != 0)
        });
        found.reduce(|| false, |one, other| one | other)
    }
}

fn steps(placement: Placement) -> Box<[u32]> {
    let (pieces, kings) = (placement.squares(Color::Red), placement.king_squares(Color::Red));
    let alone = Position::from_sets(Color::Red, pieces, Bitboard::EMPTY, kings);
    let mut rows = Vec::with_capacity(alone.step_count() as usize);
    alone
        .for_each_step(|mv| rows.push(Placement::of(&alone.after(mv), Color::Red).number() as u32));
    rows.into()
}

/// A bit for each of up to 64 bytes that has a value.
#[inline]
fn equal_to(bytes: &[u8], value: u8) -> u64 {
    let mut flags = [0; 64];
    flags.iter_mut().zip(bytes).for_each(|(flag, &byte)| *flag = u8::from(byte == value));
    // The product gathers the lowest bit of each byte into the top byte.
    let gathered = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080);
    flags.as_chunks().0.iter().fold(0, |bits, flags| bits >> 8 | gathered(flags) & 0xff << 56)
}
