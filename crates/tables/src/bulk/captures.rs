//! The result of the best capture, for a whole row of positions at once.
//!
//! One jump of ours is the same move in every column that has a piece to jump. It leads to one row
//! of a smaller half, whose columns are these without that piece, in the same order. So the row is
//! spread over these columns by a few shifts of whole words.

use std::sync::Arc;

use arrayvec::ArrayVec;
use kingmoot_rules::{Direction, Square};
use rayon::prelude::*;

use super::layout::Layout;
use super::plane::{LINE_WORDS, Line, Plane};
use super::{GRADES, Solved, vectorized};
use crate::placement::Placement;
use crate::slice::group::Group;
use crate::slice::{Half, PAGE_SIDE};

const LAST_RANK: u32 = 0xf << 28;

/// A half with a row for each placement of the mover's.
pub struct Captures {
    /// The positions with no capture.
    pub quiet: Plane,
    /// The mover's verdict in the others.
    pub best: [Plane; GRADES],
}

/// A group that captures can leave the other side in, with the halves in which it then moves.
struct Victim {
    layout: Arc<Layout>,
    halves: Vec<(Group, Arc<Solved>)>,
}

#[derive(Clone, Copy)]
struct Jump {
    over: usize,
    to: usize,
}

/// All that the captures of one half lead to.
pub struct Resolver {
    /// By [`Group::number`].
    victims: Vec<Option<Victim>>,
    /// From each square: a man's jumps, and a king's.
    jumps: [[Vec<Jump>; 2]; 32],
}

/// A word of each grade, for 64 columns.
type Grades = [u64; GRADES];

/// Our pieces, with the one that jumps lifted off its square.
#[derive(Clone, Copy)]
struct Jumper {
    others: Placement,
    square: usize,
    is_king: bool,
    /// The square that it has just jumped.
    last_over: usize,
}

impl Resolver {
    /// `smaller` has each of [`Half::after_captures`].
    pub fn new(
        waiter: Group,
        smaller: Vec<(Half, Arc<Solved>)>,
        mut layout: impl FnMut(Group) -> Arc<Layout>,
    ) -> Self {
        let mut victims: Vec<_> = (0..Group::NUMBERS).map(|_| None).collect();
        let mut groups = vec![waiter];
        while let Some(group) = groups.pop() {
            victims[group.number()].get_or_insert_with(|| {
                groups.extend(group.after_loss());
                let halves = smaller.iter().filter(|(half, _)| half.mover == group);
                let halves = halves.map(|(half, solved)| (half.waiter, solved.clone())).collect();
                Victim { layout: layout(group), halves }
            });
        }
        let jumps_from = |from: Square, ways: &[Direction]| {
            let jump = |&way: &Direction| {
                let over = from.step(way)?;
                let [over, to] = [over, over.step(way)?].map(|square| square.number() as usize - 1);
                Some(Jump { over, to })
            };
            ways.iter().filter_map(jump).collect()
        };
        let mut jumps = [const { [Vec::new(), Vec::new()] }; 32];
        for (jumps, from) in jumps.iter_mut().zip(Square::all()) {
            *jumps = [jumps_from(from, &Direction::ALL[2..]), jumps_from(from, &Direction::ALL)];
        }
        Self { victims, jumps }
    }

    pub fn resolve(&self, rows: &Layout, columns: &Layout) -> Captures {
        let mut planes = [(); GRADES + 1].map(|()| Plane::empty(rows.size(), columns.size()));
        let mut bands = planes.each_mut().map(|plane| plane.bands_mut().into_iter());
        let work: Vec<_> = (rows.placements.chunks(PAGE_SIDE))
            .map(|rows| (rows, bands.each_mut().map(|bands| bands.next().unwrap_or_default())))
            .collect();
        work.into_par_iter().for_each(|(rows, band)| {
            vectorized!(self.resolve_band(rows, columns, band));
        });
        let [quiet, best @ ..] = planes;
        Captures { quiet, best }
    }

    #[inline(always)]
    fn resolve_band(
        &self,
        rows: &[Placement],
        columns: &Layout,
        [mut quiet, mut best @ ..]: [Vec<&mut [Line]>; GRADES + 1],
    ) {
        let largest = self.victims.iter().flatten().map(|victim| victim.layout.strips()).max();
        let depth = columns.placements[0].pieces().count_ones() as usize + 1;
        let mut scratch = vec![[[0; GRADES]; LINE_WORDS]; depth * largest.unwrap_or(0)];
        let (row, deeper) = scratch.split_at_mut(columns.strips());
        let mut can_jump = vec![Line::EMPTY; columns.strips()];
        for (number, &ours) in rows.iter().enumerate() {
            let mut rest = ours.pieces();
            while rest != 0 {
                let (square, piece) = (rest.trailing_zeros() as usize, rest & rest.wrapping_neg());
                rest ^= piece;
                let others = Placement { men: ours.men & !piece, kings: ours.kings & !piece };
                let is_king = ours.kings & piece != 0;
                let jumper = Jumper { others, square, is_king, last_over: square };
                let jumps = self.jumps(jumper, columns);
                for (strip, can_jump) in can_jump.iter_mut().enumerate() {
                    *can_jump |= possible(&jumps, columns, strip);
                }
                self.add(&jumps, jumper, columns, row.as_flattened_mut(), deeper);
            }
            for (strip, (words, can_jump)) in row.iter_mut().zip(&mut can_jump).enumerate() {
                let valid = !columns.void(ours, strip);
                quiet[strip][number] = valid & !std::mem::replace(can_jump, Line::EMPTY);
                for (grade, best) in best.iter_mut().enumerate() {
                    best[strip][number] = Line::of_bit(words, grade) & valid;
                }
                *words = [[0; _]; _];
            }
        }
    }

    /// The jumps that a piece can make in some column.
    #[inline(always)]
    fn jumps(&self, jumper: Jumper, columns: &Layout) -> ArrayVec<Jump, 4> {
        let mut jumps = ArrayVec::new();
        for &jump @ Jump { over, to } in &self.jumps[jumper.square][usize::from(jumper.is_king)] {
            let is_clear = jumper.others.pieces() & (1 << over | 1 << to) == 0;
            if is_clear && over != jumper.last_over && !columns.removals[over].is_empty() {
                jumps.push(jump);
            }
        }
        jumps
    }

    /// Adds the results of a piece's jumps to a row.
    #[inline(always)]
    fn add(
        &self,
        jumps: &[Jump],
        jumper: Jumper,
        columns: &Layout,
        row: &mut [Grades],
        scratch: &mut [[Grades; LINE_WORDS]],
    ) {
        for &Jump { over, to } in jumps {
            for removal in &columns.removals[over] {
                let victim = self.victims[removal.group.number()].as_ref().expect("it is a loss");
                let (after, deeper) = scratch.split_at_mut(victim.layout.strips());
                if removal.group.pieces() == 0 {
                    after[0][0] = [u64::MAX; _];
                } else {
                    let landed = Jumper { square: to, last_over: over, ..jumper };
                    self.land(landed, victim, after, deeper);
                }
                let (after, landing) = (after.as_flattened(), &victim.layout.occupied[to][..]);
                for shift in &removal.shifts {
                    let from = shift.from_word as usize;
                    let (mask, to) =
                        (shift.mask & !landing[from], &mut row[shift.to_word as usize]);
                    for grade in 0..GRADES {
                        to[grade] |= (after[from][grade] & mask).rotate_left(shift.rotation);
                    }
                }
            }
        }
    }

    /// Makes `row` the results after a jump: of going on where the piece can, or else of stopping.
    #[inline(never)]
    fn land(
        &self,
        jumper: Jumper,
        victim: &Victim,
        row: &mut [[Grades; LINE_WORDS]],
        scratch: &mut [[Grades; LINE_WORDS]],
    ) {
        vectorized!({
            let (mut ours, piece) = (jumper.others, 1 << jumper.square);
            let is_king = jumper.is_king || piece & LAST_RANK != 0;
            *if is_king { &mut ours.kings } else { &mut ours.men } |= piece;
            let (waiter, number) = Group::of(ours);
            let half = victim.halves.iter().find(|half| half.0 == waiter);
            let Solved([saved, drawn, winning, won]) = &*half.expect("a capture leads there").1;
            let jumps = self.jumps(jumper, &victim.layout);
            for (strip, words) in row.iter_mut().enumerate() {
                let stops = !possible(&jumps, &victim.layout, strip);
                let line = |plane: &Plane| (plane.strips[strip][number] & stops).0;
                let (saved, drawn, winning, won) =
                    (line(saved), line(drawn), line(winning), line(won));
                for at in 0..LINE_WORDS {
                    words[at] = [saved[at], drawn[at], winning[at], won[at]];
                }
            }
            self.add(&jumps, jumper, &victim.layout, row.as_flattened_mut(), scratch);
        })
    }
}

/// The columns of a strip in which one of some jumps can be made.
#[inline(always)]
fn possible(jumps: &[Jump], columns: &Layout, strip: usize) -> Line {
    let mut possible = Line::EMPTY;
    for jump in jumps {
        possible |= columns.on(jump.over, strip) & !columns.on(jump.to, strip);
    }
    possible
}
