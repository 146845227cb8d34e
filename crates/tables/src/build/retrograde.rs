//! Solving one slice, backwards from its conversions: its captures and its moves of men.
//!
//! Round `n` finds the positions that are `n` plies from a conversion. A row wins where some step
//! leads to a loss, and loses where all lead to wins. Only the lines next to one that the last round
//! changed are looked at, so the long tail of rounds costs little.
//!
//! The first pass stops where the forty-move rule does. A second finds what the rule spoils.

use std::sync::Arc;

use kingmoot_rules::NO_PROGRESS_PLIES;
use rayon::prelude::*;

use crate::bulk::captures::Captures;
use crate::bulk::layout::Layout;
use crate::bulk::plane::{LINE_WORDS, Line, Plane, add_transposed, for_each_one};
use crate::bulk::{DRAWN, GRADES, SAVED, Solved, WINNING, WON, vectorized};
use crate::slice::{PAGE_CELLS, PAGE_SIDE, SPAN_BITS, span};

const WINS: usize = 0;
const LOSSES: usize = 1;

/// A half to be solved, with a row for each of the mover's placements.
pub struct Problem {
    pub rows: Arc<Layout>,
    pub columns: Arc<Layout>,
    pub conversions: Captures,
}

/// A half as its file has it, with a row for each of the waiter's placements.
pub struct Solution {
    pub solved: Solved,
    pub quiet: Plane,
    /// By band and strip, the losses beyond the first span: each is its span times the cells of a
    /// page, plus its cell.
    pub far_losses: Vec<Vec<Vec<u32>>>,
}

/// Solves a slice's halves. `go_on` is asked in each round, and can end the work.
pub fn solve(problems: Vec<Problem>, go_on: &mut dyn FnMut() -> bool) -> Option<Vec<Solution>> {
    let mut sides: Vec<Side> = problems.into_iter().map(Side::new).collect();
    let blocked: Vec<_> = sides.iter_mut().map(|side| side.each_strip(Strip::blocked)).collect();
    deliver(&mut sides, &blocked);
    let mut found = start(&mut sides, Pass::WithinRule);
    for plies in 2..=NO_PROGRESS_PLIES {
        if is_empty(&found) {
            break;
        }
        go_on().then_some(())?;
        deliver(&mut sides, &found);
        found = round(&mut sides, plies);
    }

    let mut within_rule = None;
    if !is_empty(&found) || sides.iter().any(Side::has_spoiled_conversions) {
        // A step to one of the last found is too slow, so the second pass learns of them as late.
        let last = found;
        let before: Vec<_> = sides.iter().map(Side::replies).collect();
        deliver(&mut sides, &last);
        within_rule =
            Some(sides.iter_mut().zip(before).map(Side::swap_replies).collect::<Vec<_>>());
        let mut found = start(&mut sides, Pass::Spoiled);
        for plies in 2.. {
            if is_empty(&found) && (plies > NO_PROGRESS_PLIES + 1 || is_empty(&last)) {
                break;
            }
            go_on().then_some(())?;
            deliver(&mut sides, &found);
            if plies == NO_PROGRESS_PLIES + 1 {
                deliver(&mut sides, &last);
            }
            found = round(&mut sides, plies);
        }
    }
    Some(solutions(sides, within_rule))
}

#[derive(Clone, Copy)]
enum Pass {
    WithinRule,
    Spoiled,
}

/// The wins and the losses that a round found in one strip, in the order of their rows.
type Found = [Vec<(u32, [u64; LINE_WORDS])>; 2];

fn is_empty(found: &[Vec<Found>]) -> bool {
    found.iter().flatten().flatten().all(Vec::is_empty)
}

fn start(sides: &mut [Side], pass: Pass) -> Vec<Vec<Found>> {
    let start = |side: &mut Side| {
        side.each_strip(
            #[inline(always)]
            |strip, rows, columns| strip.start(rows, columns, pass),
        )
    };
    sides.iter_mut().map(start).collect()
}

fn round(sides: &mut [Side], plies: u32) -> Vec<Vec<Found>> {
    let round = |side: &mut Side| {
        side.each_strip(
            #[inline(always)]
            |strip, rows, _| strip.round(rows, plies),
        )
    };
    sides.iter_mut().map(round).collect()
}

/// Tells each side what the other found. A lone half is its own other side.
fn deliver(sides: &mut [Side], found: &[Vec<Found>]) {
    for (side, found) in sides.iter_mut().zip(found.iter().rev()) {
        side.each_strip(
            #[inline(always)]
            |strip, _, _| strip.receive(found),
        );
    }
}

fn solutions(sides: Vec<Side>, within_rule: Option<Vec<Vec<Replies>>>) -> Vec<Solution> {
    let planes = |replies: Vec<Replies>| {
        let (mut wins, losses): (Vec<_>, _) = replies.into_iter().map(|[w, l]| (w, l)).unzip();
        wins.par_iter_mut().for_each(|strip| strip.iter_mut().for_each(|line| *line = !*line));
        [wins, losses].map(|strips| Plane { strips })
    };
    let mut within_rule = within_rule.into_iter().flatten();
    let (mut solved, mut rest) = (Vec::new(), Vec::new());
    for side in sides {
        let (mut replies, mut quiet, mut far_losses) = (Vec::new(), Vec::new(), Vec::new());
        for strip in side.strips {
            replies.push(strip.replies);
            quiet.push(strip.quiet);
            far_losses.push(strip.far_losses);
        }
        let [drawn, winning] = planes(replies);
        solved.push(match within_rule.next().map(planes) {
            Some([saved, won]) => Solved::new([saved, drawn, winning, won]),
            None => {
                let [drawn, winning] = [drawn, winning].map(Arc::new);
                Solved([drawn.clone(), drawn, winning.clone(), winning])
            }
        });
        rest.push((Plane { strips: quiet }.transposed(side.columns.size()), far_losses));
    }
    let halves = solved.into_iter().rev().zip(rest);
    halves.map(|(solved, (quiet, far_losses))| Solution { solved, quiet, far_losses }).collect()
}

struct Side {
    rows: Arc<Layout>,
    columns: Arc<Layout>,
    strips: Vec<Strip>,
}

impl Side {
    fn new(Problem { rows, columns, conversions: Captures { quiet, best } }: Problem) -> Self {
        let mut best = best.map(|plane| plane.strips.into_iter());
        let parts: Vec<_> = (quiet.strips.into_iter())
            .map(|quiet| (quiet, best.each_mut().map(|strips| strips.next().unwrap_or_default())))
            .collect();
        let strips =
            parts.into_par_iter().enumerate().map(|(number, (quiet, conversions))| Strip {
                number,
                open: quiet.clone(),
                quiet,
                conversions,
                escape: SAVED,
                replies: [
                    rows.placements.iter().map(|&row| columns.void(row, number)).collect(),
                    vec![Line::EMPTY; rows.size()],
                ],
                changed: [(); 2].map(|()| vec![0; rows.size().div_ceil(64)]),
                far_losses: vec![Vec::new(); rows.strips()],
            });
        Self { strips: strips.collect(), rows, columns }
    }

    fn each_strip<T: Send>(
        &mut self,
        work: impl Fn(&mut Strip, &Layout, &Layout) -> T + Sync,
    ) -> Vec<T> {
        let work = |strip| vectorized!(work(strip, &self.rows, &self.columns));
        self.strips.par_iter_mut().map(work).collect()
    }

    fn has_spoiled_conversions(&self) -> bool {
        self.strips.par_iter().any(|Strip { conversions, .. }| {
            conversions[SAVED] != conversions[DRAWN] || conversions[WINNING] != conversions[WON]
        })
    }

    fn replies(&self) -> Vec<Replies> {
        self.strips.par_iter().map(|strip| strip.replies.clone()).collect()
    }

    fn swap_replies((side, others): (&mut Self, Vec<Replies>)) -> Vec<Replies> {
        let strips = side.strips.iter_mut().zip(others);
        strips.map(|(strip, other)| std::mem::replace(&mut strip.replies, other)).collect()
    }
}

/// The cells that the other side has won so far, when it is to move, and those that it has lost. A
/// cell with no position counts as won, so a step onto a piece is never of use.
type Replies = [Vec<Line>; 2];

struct Strip {
    number: usize,
    quiet: Vec<Line>,
    /// The quiet positions that are not yet settled.
    open: Vec<Line>,
    conversions: [Vec<Line>; GRADES],
    /// The grade of conversion that saves a position from loss in this pass.
    escape: usize,
    replies: Replies,
    /// A bit for each line of the replies that has changed since the last round.
    changed: [Vec<u64>; 2],
    far_losses: Vec<Vec<u32>>,
}

impl Strip {
    /// The positions with no move.
    #[inline(always)]
    fn blocked(&mut self, rows: &Layout, columns: &Layout) -> Found {
        let mut losses = Vec::new();
        for (row, (open, &ours)) in (0..).zip(self.open.iter_mut().zip(&rows.placements)) {
            let (mut blocked, mut targets) = (*open, ours.step_targets());
            while targets != 0 {
                blocked = blocked & columns.on(targets.trailing_zeros() as usize, self.number);
                targets &= targets - 1;
            }
            if blocked.any() {
                *open = *open ^ blocked;
                losses.push((row, blocked.0));
            }
        }
        [Vec::new(), losses]
    }

    /// A pass's first round, which looks at every position.
    #[inline(always)]
    fn start(&mut self, rows: &Layout, columns: &Layout, pass: Pass) -> Found {
        let mut found = Found::default();
        self.escape = if let Pass::Spoiled = pass { DRAWN } else { SAVED };
        for (row, &ours) in rows.placements.iter().enumerate() {
            let best = |grade: usize| self.conversions[grade][row];
            let (converts, yields) = match pass {
                Pass::WithinRule => (best(WON), !best(SAVED)),
                Pass::Spoiled => (best(WINNING) & !best(WON), best(SAVED) & !best(DRAWN)),
            };
            let captures = !(self.quiet[row] | columns.void(ours, self.number));
            let (open, steps) = (self.open[row], &rows.king_steps);
            let wins = open & steps.any(row, &self.replies[LOSSES]) | (open | captures) & converts;
            let losses = (open & steps.all(row, &self.replies[WINS]) | captures) & yields;
            self.open[row] = open & !(wins | losses);
            for (found, line) in found.iter_mut().zip([wins, losses]) {
                if line.any() {
                    found.push((row as u32, line.0));
                }
            }
        }
        self.changed.iter_mut().for_each(|changed| changed.fill(0));
        found
    }

    #[inline(always)]
    fn round(&mut self, rows: &Layout, plies: u32) -> Found {
        let (mut found, steps) = (Found::default(), &rows.king_steps);
        for_each_one(
            &self.next_to_changes(rows, LOSSES),
            #[inline(always)]
            |row| {
                let wins = self.open[row] & steps.any(row, &self.replies[LOSSES]);
                if wins.any() {
                    self.open[row] = self.open[row] ^ wins;
                    found[WINS].push((row as u32, wins.0));
                }
            },
        );
        for_each_one(
            &self.next_to_changes(rows, WINS),
            #[inline(always)]
            |row| {
                let cornered = self.open[row] & !self.conversions[self.escape][row];
                let losses = cornered & steps.all(row, &self.replies[WINS]);
                if losses.any() {
                    self.open[row] = self.open[row] ^ losses;
                    found[LOSSES].push((row as u32, losses.0));
                }
            },
        );
        if span(plies) > 0 && !found[LOSSES].is_empty() {
            assert!(span(plies) < 1 << SPAN_BITS, "no conversion is {plies} plies away");
            for &(row, line) in &found[LOSSES] {
                let far = &mut self.far_losses[row as usize / PAGE_SIDE];
                let first = span(plies) * PAGE_CELLS as u32 + row % PAGE_SIDE as u32;
                for_each_one(&line, |column| far.push(first + (column * PAGE_SIDE) as u32));
            }
        }
        found
    }

    /// A bit for each row that has a step to a changed line.
    #[inline(always)]
    fn next_to_changes(&mut self, rows: &Layout, kind: usize) -> Vec<u64> {
        let changed = &mut self.changed[kind];
        let count: u32 = changed.iter().map(|word| word.count_ones()).sum();
        let mut next = vec![0; if count == 0 { 0 } else { changed.len() }];
        if count as usize > rows.size() / 4 {
            next.fill(u64::MAX);
            next[changed.len() - 1] >>= rows.size().wrapping_neg() % 64;
        } else if count > 0 {
            for_each_one(changed, |row| {
                for &step in rows.king_steps.from(row) {
                    next[step as usize / 64] |= 1 << (step % 64);
                }
            });
        }
        changed.fill(0);
        next
    }

    /// Adds the other side's findings to the replies. Its rows are our columns.
    #[inline(always)]
    fn receive(&mut self, found: &[Found]) {
        for kind in [WINS, LOSSES] {
            let squares = self.replies[kind].chunks_mut(PAGE_SIDE);
            let squares = squares.zip(self.changed[kind].chunks_mut(LINE_WORDS));
            for ((square, changed), found) in squares.zip(found) {
                let band = |row: u32| row as usize / PAGE_SIDE;
                let found = &found[kind];
                let found = &found[found.partition_point(|line| band(line.0) < self.number)..];
                let found = &found[..found.partition_point(|line| band(line.0) == self.number)];
                for lines in found.chunk_by(|one, other| one.0 / 64 == other.0 / 64) {
                    add_columns(lines, square, changed);
                }
            }
        }
    }
}

/// Adds lines from one run of 64 rows to a square, as columns.
#[inline(always)]
fn add_columns(lines: &[(u32, [u64; LINE_WORDS])], square: &mut [Line], changed: &mut [u64]) {
    /// Fewer bits than this are quicker to set one at a time.
    const MANY_BITS: u64 = 160;
    let (mut union, mut bits) = (Line::EMPTY, 0);
    for &(_, line) in lines {
        union |= Line(line);
        if bits < MANY_BITS {
            bits += Line(line).count();
        }
    }
    changed.iter_mut().zip(union.0).for_each(|(changed, union)| *changed |= union);
    if bits < MANY_BITS {
        for (row, line) in lines {
            for_each_one(line, |column| square[column].set(*row as usize % PAGE_SIDE));
        }
    } else {
        let mut block = [[0; LINE_WORDS]; 64];
        lines.iter().for_each(|&(row, line)| block[row as usize % 64] = line);
        add_transposed(&mut block, square, lines[0].0 as usize / 64 % LINE_WORDS);
    }
}
