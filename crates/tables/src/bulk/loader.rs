//! Reading solved halves back from their files, and keeping the last used in memory.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::captures::{Captures, Resolver};
use super::layout::Layout;
use super::plane::{LINE_WORDS, Line, Plane};
use super::{DRAWN, GRADES, SAVED, Solved, WINNING, WON, vectorized};
use crate::slice::file::SliceFile;
use crate::slice::group::{Group, MOST_A_SIDE};
use crate::slice::{Half, Slice, Stream, VERDICT_BITS};
use crate::{Fault, TableError};

pub struct Loader {
    folder: PathBuf,
    most_bytes: u64,
    bytes: u64,
    clock: u64,
    /// Each with the time of its last use.
    halves: HashMap<Half, (Arc<Solved>, u64)>,
    layouts: HashMap<Group, Arc<Layout>>,
}

impl Loader {
    pub fn new(folder: &Path, most_megabytes: u32) -> Self {
        let most_bytes = u64::from(most_megabytes) * 1_000_000;
        let (halves, layouts) = Default::default();
        Self { folder: folder.into(), most_bytes, bytes: 0, clock: 0, halves, layouts }
    }

    pub fn layout(&mut self, group: Group) -> Arc<Layout> {
        self.layouts.entry(group).or_insert_with(|| Layout::new(group).into()).clone()
    }

    /// Lets go of the layouts of five pieces, which are large, unless a slice needs them.
    pub fn turn_to(&mut self, slice: Slice) {
        self.layouts.retain(|group, _| {
            group.pieces() < MOST_A_SIDE || slice.material().ours == MOST_A_SIDE
        });
    }

    pub fn file(&self, slice: Slice) -> Result<SliceFile, TableError> {
        let missing = || TableError::new(slice.path(&self.folder), Fault::Missing);
        SliceFile::open(&self.folder, slice)?.ok_or_else(missing)
    }

    fn captures(&mut self, half: Half) -> Result<Captures, TableError> {
        let smaller = half.after_captures().into_iter().map(|half| Ok((half, self.solved(half)?)));
        let smaller = smaller.collect::<Result<_, TableError>>()?;
        let resolver = Resolver::new(half.waiter, smaller, |group| self.layout(group));
        Ok(resolver.resolve(&self.layout(half.mover), &self.layout(half.waiter)))
    }

    /// The captures, where `best` also has the best step of a man in each quiet position.
    pub fn conversions(&mut self, half: Half) -> Result<Captures, TableError> {
        let Captures { quiet, mut best } = self.captures(half)?;
        let rows = self.layout(half.mover);
        for (steps, after) in rows.man_steps.iter().zip(half.after_steps()) {
            let Some(after) = after.map(|half| self.solved(half)).transpose()? else { continue };
            for (best, after) in best.iter_mut().zip(&after.0) {
                let strips = best.strips.par_iter_mut().zip(&after.strips).zip(&quiet.strips);
                strips.for_each(|((best, after), quiet)| {
                    for (row, (best, &quiet)) in best.iter_mut().zip(quiet).enumerate() {
                        *best |= steps.any(row, after) & quiet;
                    }
                });
            }
        }
        Ok(Captures { quiet, best })
    }

    pub fn solved(&mut self, half: Half) -> Result<Arc<Solved>, TableError> {
        self.clock += 1;
        if let Some((solved, used)) = self.halves.get_mut(&half) {
            *used = self.clock;
            return Ok(solved.clone());
        }
        let captures =
            if half.is_derived() { self.conversions(half) } else { self.captures(half) }?;
        self.read(half, &captures)
    }

    pub fn keep(&mut self, half: Half, solved: Solved) -> Arc<Solved> {
        let solved = Arc::new(solved);
        self.clock += 1;
        self.bytes += solved.bytes();
        if let Some((old, _)) = self.halves.insert(half, (solved.clone(), self.clock)) {
            self.bytes -= old.bytes();
        }
        while self.bytes > self.most_bytes
            && let Some((&oldest, _)) = self.halves.iter().min_by_key(|(_, (_, used))| used)
            && let Some((old, _)) = self.halves.remove(&oldest)
        {
            self.bytes -= old.bytes();
        }
        solved
    }

    /// The file has the quiet positions, and `captures` the others. For a derived half, it must have
    /// all conversions.
    pub fn read(&mut self, half: Half, captures: &Captures) -> Result<Arc<Solved>, TableError> {
        let (slice, side) = half.slice();
        let file = self.file(slice)?;
        let (rows, columns) = (self.layout(half.waiter), self.layout(half.mover));
        let derived = half.is_derived().then(|| self.derive(half, captures)).transpose()?;
        let strips = (0..columns.strips()).into_par_iter().map(|strip| {
            vectorized!({
                let mut symbols = file.unpack((side, Stream::Verdicts), (strip, rows.size()))?;
                for (bit, plane) in derived.iter().flatten().enumerate() {
                    let lines = plane.transposed_strip(strip, rows.size());
                    let words = symbols.iter_mut().zip(lines.iter().flat_map(|line| line.0));
                    words.for_each(|(bits, word)| bits[bit] = word);
                }
                Ok(merge(&symbols, captures, (&rows, &columns), strip))
            })
        });
        let mut planes = [const { Plane { strips: Vec::new() } }; GRADES];
        for strips in strips.collect::<Result<Vec<_>, TableError>>()? {
            planes.iter_mut().zip(strips).for_each(|(plane, strip)| plane.strips.push(strip));
        }
        Ok(self.keep(half, Solved::new(planes)))
    }

    /// The positions that the mover's best move wins, and those that it loses.
    fn derive(&mut self, half: Half, conversions: &Captures) -> Result<[Plane; 2], TableError> {
        let (after, rows) = (self.solved(half.swapped())?, self.layout(half.mover));
        Ok([(WINNING, Line::EMPTY), (DRAWN, Line::FULL)].map(|(grade, flip)| {
            let strips = conversions.best[grade].strips.par_iter().zip(&after.0[grade].strips);
            let strip = |(best, after): (&Vec<Line>, &Vec<Line>)| {
                let best = best.iter().enumerate();
                best.map(|(row, &best)| (best | rows.king_steps.any(row, after)) ^ flip).collect()
            };
            Plane { strips: strips.map(strip).collect() }
        }))
    }
}

/// One strip of each plane of a [`Solved`].
#[inline(always)]
fn merge(
    symbols: &[[u64; VERDICT_BITS]],
    captures: &Captures,
    (rows, columns): (&Layout, &Layout),
    strip: usize,
) -> [Vec<Line>; GRADES] {
    let quiet = captures.quiet.transposed_strip(strip, rows.size());
    let mut grades = [const { Vec::new() }; GRADES];
    // The waiter's verdict is at least a draw where the mover's is not at least a spoiled win.
    for (grade, best) in grades.iter_mut().zip(captures.best.iter().rev()) {
        *grade = best.transposed_strip(strip, rows.size());
    }
    for (row, words) in symbols.as_chunks::<LINE_WORDS>().0.iter().enumerate() {
        let (wins, loses) = (Line::of_bit(words, 0), Line::of_bit(words, 1));
        let spoiled = Line::of_bit(words, 2) & (wins | loses);
        let (quiet, valid) = (quiet[row], !columns.void(rows.placements[row], strip));
        let stored =
            [(SAVED, wins & !spoiled), (DRAWN, wins), (WINNING, !loses), (WON, !loses | spoiled)];
        for (grade, is_denied) in stored {
            grades[grade][row] = valid & !(!quiet & grades[grade][row] | quiet & is_denied);
        }
    }
    grades
}
