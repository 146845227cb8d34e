//! Checks every position of the whole tables against its successors.
//!
//! It shares only the index with the builder. It reads the files as a player does, and goes
//! forwards, one position at a time, with the rules' own move generator.

use kingmoot_rules::{Position, TableValue};
use rayon::prelude::*;

use crate::material::Material;
use crate::placement::Placement;
use crate::progress::{Meter, Watcher};
use crate::scope::whole_names;
use crate::{AuditError, Ending, Tables};

/// Each pass over a table is made in this many parts, with a report after each.
const PARTS: usize = 50;

/// Checks the tables of up to `pieces`. It returns the positions checked, with a given side to move,
/// for each number of pieces from two up.
pub fn audit(
    tables: &Tables,
    pieces: u32,
    watcher: &mut dyn Watcher,
) -> Result<Vec<u64>, AuditError> {
    if let Some(name) = whole_names(pieces).find(|&name| !tables.has(name)) {
        return Err(AuditError::Missing { name: name.to_string(), pieces });
    }
    let work: Vec<Material> = Material::pairs_up_to(pieces).collect();
    let mut meter = Meter::new(&work, watcher);
    let mut answers = Answers(vec![Vec::new(); Material::up_to(pieces).count()]);
    let mut counts = vec![0; pieces.saturating_sub(1) as usize];
    for &first in &work {
        let (pair, mut parts_done) = (first.pair(), 0);
        let mut go_on = || {
            parts_done += 1;
            let share = parts_done as f64 / (2 * PARTS * pair.len()) as f64;
            meter.report(first, share).then_some(()).ok_or(AuditError::Interrupted)
        };
        for &material in &pair {
            answers.0[material.number()] = read(tables, material, &mut go_on)?;
        }
        for &material in &pair {
            counts[first.pieces() as usize - 2] += answers.check(material, &mut go_on)?;
        }
        if first.pieces() == pieces {
            pair.iter().for_each(|material| answers.0[material.number()] = Vec::new());
        }
    }
    Ok(counts)
}

/// An [`Ending`] in a byte: its plies, which are odd for a win, or one of these.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Answer(u8);

impl Answer {
    const WIN: Self = Self(253);
    const LOSS: Self = Self(254);
    const DRAW: Self = Self(255);

    fn of(ending: Ending) -> Self {
        match (ending.plies.and_then(|plies| u8::try_from(plies).ok()), ending.value) {
            (Some(plies), _) => Self(plies),
            (None, TableValue::Win) => Self::WIN,
            (None, TableValue::Loss) => Self::LOSS,
            (None, TableValue::Draw) => Self::DRAW,
        }
    }

    fn is_loss(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

type GoOn<'a> = dyn FnMut() -> Result<(), AuditError> + 'a;

/// Probes every position of a table.
fn read(tables: &Tables, material: Material, go_on: &mut GoOn) -> Result<Vec<Answer>, AuditError> {
    let (ours, theirs) = (Placement::all(material.ours), Placement::all(material.theirs));
    let mut answers = vec![Answer::DRAW; ours.len() * theirs.len()];
    let rows = ours.len().div_ceil(PARTS);
    for (answers, ours) in answers.chunks_mut(rows * theirs.len()).zip(ours.chunks(rows)) {
        let rows = answers.par_chunks_mut(theirs.len()).zip(ours);
        let unanswered = rows.find_map_first(|(answers, ours)| {
            for (answer, &theirs) in answers.iter_mut().zip(&theirs) {
                if let Some(position) = ours.against(theirs) {
                    let Some(ending) = tables.probe_own_table(&position) else {
                        return Some(position);
                    };
                    *answer = Answer::of(ending);
                }
            }
            None
        });
        if let Some(position) = unanswered {
            return Err(AuditError::Unanswered(position));
        }
        go_on()?;
    }
    Ok(answers)
}

/// What the tables said, kept so that each position is probed once. By [`Material::number`].
struct Answers(Vec<Vec<Answer>>);

impl Answers {
    #[inline]
    fn of(&self, position: &Position) -> Answer {
        let material = Material::of(position);
        if material.ours == 0 {
            return Answer(0);
        }
        self.0[material.number()][material.cell(position) as usize]
    }

    /// Returns how many positions it checked.
    fn check(&self, material: Material, go_on: &mut GoOn) -> Result<u64, AuditError> {
        let (ours, theirs) = (Placement::all(material.ours), Placement::all(material.theirs));
        let mut count = 0;
        for theirs in theirs.chunks(theirs.len().div_ceil(PARTS)) {
            // With their pieces held still, every step leads into one row of the other table.
            let tiles = theirs
                .par_iter()
                .flat_map(|&theirs| ours.par_chunks(1 << 16).map(move |ours| (ours, theirs)));
            let counts = tiles.map(|(ours, theirs)| {
                ours.iter().filter_map(|ours| ours.against(theirs)).try_fold(
                    0,
                    |count, position| {
                        self.follows(&position)
                            .then_some(count + 1)
                            .ok_or(AuditError::Inconsistent(position))
                    },
                )
            });
            // In order, so that every run names the same fault.
            count += counts.collect::<Vec<_>>().into_iter().sum::<Result<u64, _>>()?;
            go_on()?;
        }
        Ok(count)
    }

    #[inline]
    fn follows(&self, position: &Position) -> bool {
        let answer = self.of(position);
        let (mut quickest_win, mut longest_loss) = (None::<u8>, None::<u8>);
        position.for_each_move(|mv| {
            if answer == Answer::WIN && quickest_win.is_some() {
                return;
            }
            match self.of(&position.after(mv)) {
                reply if reply.is_loss() => {
                    quickest_win = Some(quickest_win.map_or(reply.0, |plies| plies.min(reply.0)))
                }
                reply => longest_loss = longest_loss.max(Some(reply.0)),
            }
        });
        match (quickest_win, longest_loss) {
            (Some(plies), _) => {
                answer == Answer::WIN || answer == Answer(plies + 1) && answer != Answer::DRAW
            }
            (None, Some(plies)) if Answer(plies) == Answer::DRAW => answer == Answer::DRAW,
            (None, Some(plies)) => answer == Answer::LOSS || answer == Answer(plies + 1),
            (None, None) => answer == Answer(0),
        }
    }
}
