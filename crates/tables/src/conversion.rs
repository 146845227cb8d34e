//! The plies to the next conversion: a capture or a move of a man, which restarts the forty moves.
//!
//! The files give that distance only for losses, and only to within a few plies. A search through
//! the positions in the same span makes it exact.

use std::cmp::Reverse;
use std::collections::HashMap;

use arrayvec::ArrayVec;
use kingmoot_rules::{Move, NO_PROGRESS_PLIES, Position};

use crate::slice::group::MOST_A_SIDE;
use crate::slice::{Half, SPAN_BITS, SPAN_PLIES, Stream, plies_of_span};
use crate::{Ending, Tables, Verdict};

/// Only a false table has a distance beyond this.
const MOST_PLIES: u32 = (SPAN_PLIES << SPAN_BITS) + 1;

/// How far a win or a loss is from its next conversion, if the winner hurries and the loser delays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conversion {
    /// The result with the move counter at 0.
    pub verdict: Verdict,
    /// The plies up to and with the conversion, or to the end of the game if that comes first.
    /// A draw has `None`.
    pub plies: Option<u32>,
}

impl Conversion {
    /// Higher is better for the mover.
    fn merit(self) -> (Verdict, i64) {
        let plies = i64::from(self.plies.unwrap_or(0));
        (self.verdict, if self.verdict > Verdict::Draw { -plies } else { plies })
    }

    /// Its verdict, spoiled if its own plies are more than the rule allows.
    pub(crate) fn ruled_verdict(self) -> Verdict {
        if self.plies > Some(NO_PROGRESS_PLIES) { self.verdict.spoiled() } else { self.verdict }
    }
}

/// What a player needs to know of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prospect {
    /// The move.
    pub mv: Move,
    /// The result for the mover, with the move counter as it stands.
    pub verdict: Verdict,
    /// Whether it wins, and no move converts sooner.
    pub is_quickest: bool,
}

#[doc(hidden)]
impl Tables {
    /// `None` unless the slices have the position. It can take a few milliseconds.
    pub fn conversion(&self, position: &Position) -> Option<Conversion> {
        Search::new(self)?.conversion(position)
    }

    /// Every legal move with its result for the mover and the move counted as a ply, the best
    /// first. It is `None` unless the slices have them all.
    pub fn conversions(&self, position: &Position) -> Option<Vec<(Move, Conversion)>> {
        let mut search = Search::new(self)?;
        let moves = position.legal_moves().into_iter();
        let moves = moves.map(|mv| Some((mv, search.after(position, mv)?)));
        let mut moves: Vec<_> = moves.collect::<Option<_>>()?;
        moves.sort_by_key(|(_, conversion)| Reverse(conversion.merit()));
        Some(moves)
    }

    /// Every legal move, when `counter` plies without progress have been played. It costs much less
    /// than [`Tables::conversions`], since at most one distance must be exact.
    pub fn prospects(&self, position: &Position, counter: u32) -> Option<Vec<Prospect>> {
        let mut search = Search::new(self)?;
        let is_won = search.bounds(position)?.verdict == Verdict::Win;
        let least = if is_won { search.conversion(position)?.plies } else { None };
        let prospect = |mv| {
            let next = position.after(mv);
            let verdict = -self.verdict(&next)?;
            let mut is_within = |plies: u32| match position.is_reversible(mv) {
                true => search.is_within(&next, plies.saturating_sub(1)),
                false => Some(true),
            };
            let is_late = matches!(verdict, Verdict::Win | Verdict::Loss)
                && !is_within(NO_PROGRESS_PLIES.saturating_sub(counter))?;
            let verdict = if is_late { verdict.spoiled() } else { verdict };
            let is_quickest = verdict == Verdict::Win && is_within(least?)?;
            Some(Prospect { mv, verdict, is_quickest })
        };
        position.legal_moves().into_iter().map(prospect).collect()
    }

    /// [`Tables::probe_moves`] with each move's conversion, which orders those of unknown length.
    pub fn probe_moves_fully(
        &self,
        position: &Position,
    ) -> Vec<(Move, Option<Ending>, Option<Conversion>)> {
        let conversions = self.conversions(position).unwrap_or_default();
        let with_conversion = |(mv, ending): (Move, Option<Ending>)| {
            let conversion = conversions.iter().find(|other| other.0 == mv).map(|other| other.1);
            let is_spoiled = conversion.is_some_and(|conversion| conversion.verdict.is_spoiled());
            let spoil =
                |ending: Ending| Ending { is_spoiled: is_spoiled | ending.is_spoiled, ..ending };
            (mv, ending.map(spoil), conversion)
        };
        let mut moves: Vec<_> =
            self.probe_moves(position).into_iter().map(with_conversion).collect();
        moves.sort_by_key(|(_, ending, conversion)| {
            Reverse((ending.map(Ending::merit), conversion.map(Conversion::merit)))
        });
        moves
    }
}

/// What is known of a position: its distance is from `least` to `most`.
#[derive(Clone, Copy)]
struct Bounds {
    verdict: Verdict,
    least: u32,
    most: u32,
}

struct Search<'a> {
    tables: &'a Tables,
    known: HashMap<Position, Bounds>,
}

impl<'a> Search<'a> {
    fn new(tables: &'a Tables) -> Option<Self> {
        tables.slices.is_some().then(|| Self { tables, known: HashMap::new() })
    }

    fn after(&mut self, position: &Position, mv: Move) -> Option<Conversion> {
        let next = position.after(mv);
        if !position.is_reversible(mv) {
            let verdict = -self.tables.verdict(&next)?;
            return Some(Conversion { verdict, plies: (verdict != Verdict::Draw).then_some(1) });
        }
        let Conversion { verdict, plies } = self.conversion(&next)?;
        let conversion = Conversion { verdict: -verdict, plies: plies.map(|plies| plies + 1) };
        Some(Conversion { verdict: conversion.ruled_verdict(), ..conversion })
    }

    fn conversion(&mut self, position: &Position) -> Option<Conversion> {
        let Bounds { verdict, least, .. } = self.bounds(position)?;
        if verdict == Verdict::Draw {
            return Some(Conversion { verdict, plies: None });
        }
        for plies in least..=MOST_PLIES {
            if self.is_within(position, plies)? {
                return Some(Conversion { verdict, plies: Some(plies) });
            }
        }
        None
    }

    fn bounds(&mut self, position: &Position) -> Option<Bounds> {
        if let Some(&bounds) = self.known.get(position) {
            return Some(bounds);
        }
        self.learn(position, self.tables.verdict(position)?)
    }

    fn learn(&mut self, position: &Position, verdict: Verdict) -> Option<Bounds> {
        let (least, most) = if !position.can_move() {
            (0, 0)
        } else if position.must_capture() {
            (1, 1)
        } else if verdict < Verdict::Draw {
            let span = |span| Some(plies_of_span(span).into_inner());
            self.tables.slices.as_ref()?.look_up(Half::of(position)?, Stream::Spans, span)?
        } else if verdict > Verdict::Draw {
            self.span_of_win(position, verdict)?
        } else {
            (1, u32::MAX)
        };
        let bounds = Bounds { verdict, least, most };
        self.known.insert(*position, bounds);
        Some(bounds)
    }

    fn span_of_win(&mut self, position: &Position, verdict: Verdict) -> Option<(u32, u32)> {
        for mv in position.legal_moves().into_iter().filter(|&mv| !position.is_reversible(mv)) {
            if -self.tables.verdict(&position.after(mv))? >= verdict {
                return Some((1, 1));
            }
        }
        let mut span = None;
        for next in after_king_steps(position) {
            let known = self.known.get(&next).copied();
            let reply = known.map(|known| known.verdict).or_else(|| self.tables.verdict(&next))?;
            if -reply >= verdict {
                let reply = known.or_else(|| self.learn(&next, reply))?;
                let (least, most) = span.unwrap_or((u32::MAX, u32::MAX));
                span = Some((least.min(reply.least + 1), most.min(reply.most + 1)));
            }
        }
        span
    }

    /// Whether a won or lost position is at most so many plies from its conversion.
    fn is_within(&mut self, position: &Position, plies: u32) -> Option<bool> {
        let mut bounds = self.bounds(position)?;
        if !(bounds.least..bounds.most).contains(&plies) {
            return Some(plies >= bounds.most);
        }
        let is_within = if bounds.verdict > Verdict::Draw {
            self.can_hurry(position, bounds.verdict, plies)?
        } else {
            !self.can_delay(position, bounds.verdict, plies)?
        };
        if is_within {
            bounds.most = plies;
        } else {
            bounds.least = plies + 1;
        }
        self.known.insert(*position, bounds);
        Some(is_within)
    }

    fn can_hurry(&mut self, position: &Position, verdict: Verdict, plies: u32) -> Option<bool> {
        for next in after_king_steps(position) {
            // Its span has looked up every step that wins.
            let wins = self.known.get(&next).is_some_and(|reply| -reply.verdict >= verdict);
            if wins && self.is_within(&next, plies - 1)? {
                return Some(true);
            }
        }
        Some(false)
    }

    fn can_delay(&mut self, position: &Position, verdict: Verdict, plies: u32) -> Option<bool> {
        let mut defences = Vec::new();
        for next in after_king_steps(position) {
            // Only a false table lets a loser step out of its loss.
            let reply = self.bounds(&next).filter(|reply| reply.verdict > Verdict::Draw)?;
            // A step that throws away the rule's protection is no defence, however slow.
            let is_blunder = verdict.is_spoiled()
                && reply.verdict == Verdict::Win
                && self.is_within(&next, NO_PROGRESS_PLIES - 1)?;
            if !is_blunder && reply.least >= plies {
                return Some(true);
            }
            defences.extend((!is_blunder).then_some(next));
        }
        for next in defences {
            if !self.is_within(&next, plies - 1)? {
                return Some(true);
            }
        }
        Some(false)
    }
}

fn after_king_steps(position: &Position) -> ArrayVec<Position, { 4 * MOST_A_SIDE as usize }> {
    let mut positions = ArrayVec::new();
    position.for_each_step(|mv| {
        positions.extend(position.is_reversible(mv).then(|| position.after(mv)))
    });
    positions
}
