//! Turns a solved half into the two streams of its file.

use rayon::prelude::*;

use super::retrograde::Solution;
use crate::bulk::plane::{LINE_WORDS, Line};
use crate::bulk::{Solved, vectorized};
use crate::slice::code::{self, Encoder, Run};
use crate::slice::file::Packed;
use crate::slice::{Half, PAGE_CELLS, PAGE_SIDE, SPAN_BITS, runs};

pub fn pack(half: Half, solution: &Solution) -> [Packed; 2] {
    let runs = |page| vectorized!(runs_of_page(half, solution, page));
    let (verdicts, spans): (Vec<_>, Vec<_>) = (0..half.pages()).into_par_iter().map(runs).unzip();
    [verdicts, spans].map(|pages| {
        let codes = code::learn(pages.iter().map(Vec::as_slice));
        let encoder = Encoder::new(&codes);
        Packed { codes, pages: pages.par_iter().map(|runs| runs::pack(runs, &encoder)).collect() }
    })
}

#[inline(always)]
fn runs_of_page(half: Half, solution: &Solution, page: usize) -> (Vec<Run>, Vec<Run>) {
    let (strip, band) = (page / half.bands(), page % half.bands());
    let Solution { solved: Solved([saved, drawn, winning, won]), quiet, far_losses } = solution;
    let rows = band * PAGE_SIDE..quiet.strips[strip].len().min((band + 1) * PAGE_SIDE);
    let [quiet, saved, drawn, winning, won] =
        [quiet, saved, drawn, winning, won].map(|plane| &plane.strips[strip][rows.clone()]);
    let words = (0..rows.len() * LINE_WORDS).map(|word| (word / LINE_WORDS, word % LINE_WORDS));

    let verdicts = runs::find(words.clone().map(
        #[inline(always)]
        |(row, at)| {
            let word = |lines: &[Line]| lines[row].0[at];
            let (wins, loses) = (!word(drawn), word(winning));
            let spoiled = (word(saved) ^ word(drawn)) | (word(winning) ^ word(won));
            if half.is_derived() {
                (word(quiet) & (wins | loses), [0, 0, spoiled])
            } else {
                (word(quiet), [wins, loses, spoiled])
            }
        },
    ));

    let far_losses = &far_losses[band][strip];
    let mut spans = vec![[0; SPAN_BITS]; if far_losses.is_empty() { 0 } else { words.len() }];
    for &loss in far_losses {
        let (span, cell) = (u64::from(loss) / PAGE_CELLS as u64, loss as usize % PAGE_CELLS);
        for (bit, word) in spans[cell / 64].iter_mut().enumerate() {
            *word |= (span >> bit & 1) << (cell % 64);
        }
    }
    let losses = words.map(|(row, at)| quiet[row].0[at] & winning[row].0[at]);
    (verdicts, runs::find(losses.zip(spans)))
}
