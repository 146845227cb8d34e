//! Looking a position up.

use std::cmp::Reverse;

use kingmoot_rules::{Endings, Move, Position, TableValue};
use serde::{Deserialize, Serialize};

use crate::file::{Content, Name, plies_of_symbol, value_of_symbol};
use crate::material::Material;
use crate::slice::{Half, SPOILED, Stream, verdict_of_symbol};
use crate::{EMBEDDED_PIECES, Tables, Verdict};

/// What the tables say of a position or a move. They know nothing of the move counter, or of the
/// positions that a game has already seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// The result for the side to move.
    pub value: TableValue,
    /// The plies to the end of a win or loss with best play, if the tables keep distances for this
    /// many pieces.
    pub plies: Option<u32>,
    /// Whether the forty-move rule makes a draw of this win or loss, even with the counter at 0.
    /// Only tables built for six pieces or more can tell.
    #[serde(default, rename = "spoiled", skip_serializing_if = "std::ops::Not::not")]
    pub is_spoiled: bool,
}

impl Ending {
    /// Higher is better for the mover: a quicker win, or a slower loss.
    pub(crate) fn merit(self) -> (Verdict, i64) {
        let plies = self.plies.map_or(i64::from(u32::MAX), i64::from);
        let verdict = Verdict::from(self.value);
        let verdict = if self.is_spoiled { verdict.spoiled() } else { verdict };
        (verdict, if self.value == TableValue::Win { -plies } else { plies })
    }
}

impl Tables {
    /// The result of a position, or `None` if no table has it. It takes about a microsecond.
    pub fn probe(&self, position: &Position) -> Option<Ending> {
        let ending = self.probe_own_table(position)?;
        let by_captures = || {
            position.must_capture().then(|| self.plies_by_moves(position, ending.value)).flatten()
        };
        Some(Ending { plies: ending.plies.or_else(by_captures), ..ending })
    }

    /// It gives a distance only if the position's own table keeps them. Otherwise, of several winning
    /// moves, one that gives a piece away would be the only one with a distance, and seem the surest.
    pub(crate) fn probe_own_table(&self, position: &Position) -> Option<Ending> {
        let verdict = self.verdict(position)?;
        let (value, is_spoiled) = (verdict.value(), verdict.is_spoiled());
        Some(Ending { value, plies: self.plies(position, value), is_spoiled })
    }

    /// The result of a legal move for the side that plays it, with the move counted as a ply.
    pub fn probe_move(&self, position: &Position, mv: Move) -> Option<Ending> {
        let Ending { value, plies, is_spoiled } = self.probe_own_table(&position.after(mv))?;
        Some(Ending { value: -value, plies: plies.map(|plies| plies + 1), is_spoiled })
    }

    /// Every legal move with its result: the best first, and any that no table has last.
    pub fn probe_moves(&self, position: &Position) -> Vec<(Move, Option<Ending>)> {
        let moves = position.legal_moves().into_iter();
        let mut probed: Vec<_> = moves.map(|mv| (mv, self.probe_move(position, mv))).collect();
        probed.sort_by_key(|(_, ending)| Reverse(ending.map(Ending::merit)));
        probed
    }

    /// The result alone, which is quicker to find.
    #[inline]
    pub fn value(&self, position: &Position) -> Option<TableValue> {
        self.verdict(position).map(Verdict::value)
    }

    /// The result under the forty-move rule, where the tables know it, and otherwise without.
    #[doc(hidden)]
    #[inline]
    pub fn verdict(&self, position: &Position) -> Option<Verdict> {
        let material = Material::of(position);
        if material.pieces() > self.most_pieces() || material.theirs == 0 {
            return None;
        } else if material.ours == 0 {
            return Some(Verdict::Loss);
        } else if position.must_capture() {
            return self.after_best_move(position);
        }
        let whole = || {
            let name = Name { material, content: Content::Values };
            let cell = self.has(name).then(|| material.cell(position))?;
            value_of_symbol(self.symbol(name, cell)?).map(Verdict::from)
        };
        let sliced = || self.sliced_verdict(position);
        // The rule spoils none of the built-in endings.
        if material.pieces() <= EMBEDDED_PIECES {
            whole().or_else(sliced)
        } else {
            sliced().or_else(whole)
        }
    }

    fn sliced_verdict(&self, position: &Position) -> Option<Verdict> {
        let (shelf, place) = (self.slices.as_ref()?, Half::of(position)?);
        if !place.0.is_derived() {
            return shelf.look_up(place, Stream::Verdicts, verdict_of_symbol);
        }
        let verdict = Verdict::from(self.after_best_move(position)?.value());
        let is_spoiled = verdict != Verdict::Draw
            && shelf.look_up(place, Stream::Verdicts, |symbol| Some(symbol & SPOILED != 0))?;
        Some(if is_spoiled { verdict.spoiled() } else { verdict })
    }

    fn after_best_move(&self, position: &Position) -> Option<Verdict> {
        let (mut best, mut all_known) = (Verdict::Loss, true);
        position.for_each_move(|mv| {
            if best != Verdict::Win {
                match self.verdict(&position.after(mv)) {
                    Some(verdict) => best = best.max(-verdict),
                    None => all_known = false,
                }
            }
        });
        (all_known || best == Verdict::Win).then_some(best)
    }

    fn plies(&self, position: &Position, value: TableValue) -> Option<u32> {
        if !position.can_move() {
            return (value == TableValue::Loss).then_some(0);
        }
        let name = Name { material: Material::of(position), content: Content::Distances };
        if !self.has(name) {
            return None;
        }
        if value == TableValue::Loss && !position.must_capture() {
            return self.symbol(name, name.material.cell(position)).map(plies_of_symbol);
        }
        self.plies_by_moves(position, value)
    }

    /// Each step here is a capture or leads to a loss, so even a false table cannot make it circle.
    fn plies_by_moves(&self, position: &Position, value: TableValue) -> Option<u32> {
        if value == TableValue::Draw {
            return None;
        }
        let (mut best, mut all_known) = (None::<u32>, true);
        position.for_each_move(|mv| {
            let next = position.after(mv);
            match self.value(&next).map(|other| (-other == value).then(|| self.plies(&next, other)))
            {
                Some(None) => {}
                Some(Some(Some(plies))) => {
                    let better = if value == TableValue::Win { u32::min } else { u32::max };
                    best = Some(best.map_or(plies, |best| better(best, plies)));
                }
                _ => all_known = false,
            }
        });
        best.filter(|_| all_known).map(|plies| plies + 1)
    }
}

impl Endings for Tables {
    fn value(&self, position: &Position) -> Option<TableValue> {
        Self::value(self, position)
    }
}
