//! Checks random positions of a slice as a player meets them: by probes and the rules' own moves.

use std::collections::HashMap;

use kingmoot_rules::Position;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::placement::Placement;
use crate::slice::group::Group;
use crate::slice::{Half, Slice, Stream, span};
use crate::{AuditError, Tables, Verdict};

/// Some slices have few quiet positions or none, so the draws are limited.
const DRAWS_FOR_EACH: usize = 10;
/// The threads check this many at a time. Faults are then read in order, so every run names the same.
const BATCH: usize = 1 << 14;

pub struct Sampler<'a> {
    tables: &'a Tables,
    placements: HashMap<Group, Vec<Placement>>,
    random: ChaCha8Rng,
}

impl<'a> Sampler<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        Self { tables, placements: HashMap::new(), random: ChaCha8Rng::seed_from_u64(1) }
    }

    /// Returns how many positions it checked, and how many of them are spoiled.
    pub fn check(&mut self, slice: Slice, count: u32) -> Result<(u64, u64), AuditError> {
        for group in slice.groups() {
            self.placements.entry(group).or_insert_with(|| group.placements());
        }
        let count = u64::from(count).min(slice.cells()) as usize;
        let draws = slice.halves().into_iter().cycle().take(count.saturating_mul(DRAWS_FOR_EACH));
        let positions = draws.filter_map(|half| {
            let mut draw = |group| self.placements[&group].choose(&mut self.random).copied();
            draw(half.mover)?.against(draw(half.waiter)?)
        });
        let mut quiet = positions.filter(|position| !position.must_capture()).take(count);
        let (mut checked, mut spoiled, mut unanswered) = (0, 0, None);
        while let batch @ [_, ..] = &quiet.by_ref().take(BATCH).collect::<Vec<_>>()[..] {
            let findings: Vec<_> = batch.par_iter().map(|at| follows(self.tables, at)).collect();
            for (&position, finding) in batch.iter().zip(findings) {
                match finding {
                    Some((true, verdict)) => spoiled += u64::from(verdict.is_spoiled()),
                    Some((false, _)) => return Err(AuditError::in_slice(slice, position)),
                    // A wrong result says more, since it names the file at fault.
                    None => unanswered = unanswered.or(Some(position)),
                }
                checked += 1;
            }
        }
        unanswered.map_or(Ok((checked, spoiled)), |position| Err(AuditError::Unanswered(position)))
    }
}

/// Whether what is stored of a position follows from its moves, and the stored verdict.
fn follows(tables: &Tables, position: &Position) -> Option<(bool, Verdict)> {
    let stored = tables.verdict(position)?;
    let moves = position.legal_moves().into_iter();
    let replies: Option<Vec<_>> = moves.map(|mv| tables.verdict(&position.after(mv))).collect();
    let best = replies?.into_iter().map(|reply| -reply).max().unwrap_or(Verdict::Loss);
    if stored.value() != best.value() || stored == Verdict::Draw {
        return Some((stored == best, stored));
    }
    let follows = match stored {
        Verdict::Win => tables.conversion(position)?.ruled_verdict() == best,
        _ => {
            let best = tables.conversions(position)?.first().map(|best| best.1);
            let plies = best.and_then(|best| best.plies).unwrap_or(0);
            let stored_span =
                || tables.slices.as_ref()?.look_up(Half::of(position)?, Stream::Spans, Some);
            best.is_none_or(|best| best.verdict == stored)
                && (stored > Verdict::Draw || u32::from(stored_span()?) == span(plies))
        }
    };
    Some((follows, stored))
}
