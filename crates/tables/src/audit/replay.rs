//! Proves every position of a slice, by stating the definitions plainly for each distance in turn.
//!
//! A position is won in `n` plies if some move leads to one lost in fewer, and lost if all lead to
//! wins in fewer. Each position is compared with the file as it is proven, and whatever is left
//! must be drawn there. So not even a circle of false wins can pass.

use std::sync::Arc;

use kingmoot_rules::{NO_PROGRESS_PLIES, Position};
use rayon::prelude::*;

use crate::AuditError;
use crate::bulk::captures::Captures;
use crate::bulk::layout::Layout;
use crate::bulk::loader::Loader;
use crate::bulk::plane::{LINE_WORDS, Line, Plane, add_transposed, block_of};
use crate::bulk::{DRAWN, SAVED, Solved, WINNING, WON, vectorized};
use crate::slice::{Half, PAGE_SIDE, SPAN_BITS, Slice, Stream, span};

/// The wins, then the losses, that one strip proved at one distance. A square of 512 rows with
/// none is empty.
type Proven = [Vec<Vec<Line>>; 2];

/// The distance that is being proven, and whether the rule spoils the results at it.
#[derive(Clone, Copy)]
struct Stage {
    plies: u32,
    is_spoiled: bool,
}

/// One side's moves, and what the file says of the positions that they lead to.
struct Side {
    rows: Arc<Layout>,
    columns: Arc<Layout>,
    conversions: Captures,
    stored: Arc<Solved>,
    /// The positions, among those that they lead to, for which the file has anything.
    stored_quiet: Plane,
}

struct Strip {
    number: usize,
    unproven: Vec<Line>,
    /// The other side's proven wins, with the cells that have no position, then its losses.
    replies: [Vec<Line>; 2],
    has_news: [bool; 2],
    stored_spans: Vec<[u64; SPAN_BITS]>,
}

/// Returns how many positions the slice has, and how many of them are spoiled.
pub fn check(
    slice: Slice,
    loader: &mut Loader,
    go_on: &mut dyn FnMut() -> Result<(), AuditError>,
) -> Result<(u64, u64), AuditError> {
    loader.turn_to(slice);
    let mut sides = load(slice, loader)?;
    let positions = sides.iter().flat_map(|side| &side.1).flat_map(|strip| &strip.unproven);
    let positions = positions.map(|line| line.count()).sum();
    let wrong = |position| AuditError::in_slice(slice, position);

    // What is proven just as the rule's plies run out is of use only to a spoiled result.
    let mut late = Vec::new();
    for is_spoiled in [false, true] {
        for plies in u32::from(is_spoiled).. {
            go_on()?;
            let stage = Stage { plies, is_spoiled };
            let proven = each_strip(&mut sides, |_, side, strip| side.prove(strip, stage));
            let is_over = proven.iter().flatten().flatten().flatten().all(Vec::is_empty);
            let is_last = !is_spoiled && plies == NO_PROGRESS_PLIES;
            compare(&mut sides, &proven, stage, !is_last).map_err(wrong)?;
            if is_last {
                late = proven;
                break;
            } else if plies == NO_PROGRESS_PLIES && !late.is_empty() {
                let stage = Stage { plies, is_spoiled: false };
                compare(&mut sides, &std::mem::take(&mut late), stage, true).map_err(wrong)?;
            } else if is_over && plies > 0 && late.is_empty() {
                break;
            }
        }
    }
    let spoiled = each_strip(&mut sides, |_, side, strip| side.rest_is_drawn(strip));
    Ok((positions, spoiled.into_iter().flatten().sum::<Result<u64, _>>().map_err(wrong)?))
}

fn load(slice: Slice, loader: &mut Loader) -> Result<Vec<(Side, Vec<Strip>)>, AuditError> {
    let (file, mut own, mut others) = (loader.file(slice)?, Vec::new(), Vec::new());
    for half in slice.halves() {
        let conversions = loader.conversions(half)?;
        let quiet = conversions.quiet.transposed(half.waiter.size());
        others.push((loader.read(half, &conversions)?, quiet));
        own.push((half, conversions));
    }
    let sides = own.into_iter().zip(others.into_iter().rev());
    let side = |((half, conversions), (stored, stored_quiet)): ((Half, _), _)| {
        let (rows, columns) = (loader.layout(half.mover), loader.layout(half.waiter));
        let strips = (0..columns.strips()).into_par_iter().map(|number| {
            let void: Vec<_> =
                rows.placements.iter().map(|&row| columns.void(row, number)).collect();
            let spans = (half.swapped().slice().1, Stream::Spans);
            Ok(Strip {
                number,
                unproven: void.iter().map(|&void| !void).collect(),
                replies: [void, vec![Line::EMPTY; rows.size()]],
                has_news: [true; 2],
                stored_spans: file.unpack(spans, (number, rows.size()))?,
            })
        });
        let strips = strips.collect::<Result<_, AuditError>>()?;
        Ok((Side { rows, columns, conversions, stored, stored_quiet }, strips))
    };
    sides.map(side).collect()
}

fn each_strip<T: Send>(
    sides: &mut [(Side, Vec<Strip>)],
    work: impl Fn(usize, &Side, &mut Strip) -> T + Sync,
) -> Vec<Vec<T>> {
    let each = |(place, (side, strips)): (usize, &mut (Side, Vec<Strip>))| {
        strips.par_iter_mut().map(|strip| work(place, side, strip)).collect()
    };
    sides.iter_mut().enumerate().map(each).collect()
}

/// Compares what was proven with the file, and may let the other side's moves build on it.
fn compare(
    sides: &mut [(Side, Vec<Strip>)],
    proven: &[Vec<Proven>],
    stage: Stage,
    is_learned: bool,
) -> Result<(), Position> {
    let compared = each_strip(sides, |place, side, strip| {
        vectorized!(side.compare(strip, &proven[proven.len() - 1 - place], stage, is_learned))
    });
    compared.into_iter().flatten().collect()
}

impl Side {
    fn prove(&self, strip: &mut Strip, stage: Stage) -> Proven {
        let [may_lose, may_win] =
            std::mem::take(&mut strip.has_news).map(|is| is || stage.plies <= 1);
        let mut proven = [(); 2].map(|()| vec![Vec::new(); self.rows.strips()]);
        vectorized!({
            for row in 0..if may_win || may_lose { self.rows.size() } else { 0 } {
                if !strip.unproven[row].any() {
                    continue;
                }
                let results = [
                    if may_win { self.wins(strip, row, stage) } else { Line::EMPTY },
                    if may_lose { self.losses(strip, row, stage) } else { Line::EMPTY },
                ];
                for (proven, line) in proven.iter_mut().zip(results) {
                    let line = line & strip.unproven[row];
                    if line.any() {
                        strip.unproven[row] = strip.unproven[row] ^ line;
                        let square = &mut proven[row / PAGE_SIDE];
                        square.resize(PAGE_SIDE, Line::EMPTY);
                        square[row % PAGE_SIDE] = line;
                    }
                }
            }
        });
        proven
    }

    #[inline(always)]
    fn wins(&self, strip: &Strip, row: usize, Stage { plies, is_spoiled }: Stage) -> Line {
        let Captures { quiet, best } = &self.conversions;
        let by_step =
            self.rows.king_steps.any(row, &strip.replies[1]) & quiet.strips[strip.number][row];
        let grade = if is_spoiled { WINNING } else { WON };
        if plies == 1 { by_step | best[grade].strips[strip.number][row] } else { by_step }
    }

    #[inline(always)]
    fn losses(&self, strip: &Strip, row: usize, Stage { plies, is_spoiled }: Stage) -> Line {
        let Captures { quiet, best } = &self.conversions;
        let quiet = quiet.strips[strip.number][row];
        if plies == 0 {
            let targets = self.rows.placements[row].step_targets();
            let targets = (0..32).filter(|square| targets >> square & 1 != 0);
            return targets.fold(quiet, |blocked, to| blocked & self.columns.on(to, strip.number));
        }
        let escapes = best[if is_spoiled { DRAWN } else { SAVED }].strips[strip.number][row];
        (self.rows.king_steps.all(row, &strip.replies[0]) | !quiet) & !escapes
    }

    #[inline(always)]
    fn compare(
        &self,
        strip: &mut Strip,
        proven: &[Proven],
        Stage { plies, is_spoiled }: Stage,
        is_learned: bool,
    ) -> Result<(), Position> {
        for (band, proven) in proven.iter().enumerate() {
            for (kind, squares) in proven.iter().enumerate() {
                if squares[strip.number].is_empty() {
                    continue;
                }
                let mut lines = [Line::EMPTY; PAGE_SIDE];
                for (word, rows) in squares[strip.number].as_chunks::<64>().0.iter().enumerate() {
                    if rows.iter().any(|line| line.any()) {
                        add_transposed(&mut block_of(rows), &mut lines, word);
                    }
                }
                let rows = (band * PAGE_SIDE..).zip(&lines).filter(|(_, line)| line.any());
                for (row, &line) in rows {
                    let grade = |grade: usize| self.stored.0[grade].strips[strip.number][row];
                    let mut agreed = match (kind, is_spoiled) {
                        (0, false) => !grade(SAVED),
                        (0, true) => grade(SAVED) & !grade(DRAWN),
                        (_, true) => grade(WINNING) & !grade(WON),
                        (_, false) => grade(WON),
                    };
                    if kind == 1 {
                        let quiet = self.stored_quiet.strips[strip.number][row];
                        agreed = agreed & (strip.has_span(row, span(plies)) | !quiet);
                    }
                    self.is_empty(line & !agreed, row, strip.number)?;
                    if is_learned {
                        strip.replies[kind][row] |= line;
                        strip.has_news[kind] = true;
                    }
                }
            }
        }
        Ok(())
    }

    /// Also counts the spoiled results.
    fn rest_is_drawn(&self, strip: &Strip) -> Result<u64, Position> {
        let mut spoiled = 0;
        for (row, (&wins, &losses)) in strip.replies[0].iter().zip(&strip.replies[1]).enumerate() {
            let [saved, drawn, winning, won] =
                self.stored.0.each_ref().map(|plane| plane.strips[strip.number][row]);
            self.is_empty((wins ^ !drawn) | (losses ^ winning), row, strip.number)?;
            spoiled += ((saved ^ drawn) | (winning ^ won)).count();
        }
        Ok(spoiled)
    }

    /// Fails with a position, in which the other side moves, from a line that should have none.
    #[inline(always)]
    fn is_empty(&self, line: Line, row: usize, strip: usize) -> Result<(), Position> {
        if !line.any() {
            return Ok(());
        }
        let column = strip * PAGE_SIDE + (0..PAGE_SIDE).take_while(|&at| !line.has(at)).count();
        let position = self.columns.placements[column].against(self.rows.placements[row]);
        Err(position.expect("no verdict is kept for a cell with no position"))
    }
}

impl Strip {
    /// The cells of a row for which the file has this span.
    #[inline(always)]
    fn has_span(&self, row: usize, span: u32) -> Line {
        let words = &self.stored_spans.as_chunks::<LINE_WORDS>().0[row];
        (0..SPAN_BITS).fold(Line::FULL, |same, bit| {
            let ones = Line::of_bit(words, bit);
            same & if span >> bit & 1 == 0 { !ones } else { ones }
        })
    }
}
