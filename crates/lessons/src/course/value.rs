//! The exact result of an ending of the course.

use std::cmp::Reverse;
use std::sync::LazyLock;

use kingmoot::{Move, Position, TableValue, Tables};

use super::five_pieces::{self, Measure};

/// The result for the side to move, with the plies to the end. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    /// It loses, after the longest defence.
    Loss(u8),
    /// Neither side can win.
    Draw,
    /// It wins, by the quickest way.
    Win(Reverse<u8>),
}

impl Value {
    /// The value of a position that can arise in the course. The first of five pieces takes a few
    /// seconds.
    pub fn of(position: &Position) -> Option<Self> {
        static TABLES: LazyLock<Tables> = LazyLock::new(Tables::embedded);
        if !position.can_move() {
            return Some(Self::Loss(0));
        }
        let Some(ending) = TABLES.probe(position) else {
            return five_pieces::value(position, Measure::End);
        };
        Some(match ending.value {
            TableValue::Draw => Self::Draw,
            _ => Self::decided(ending.plies?.try_into().ok()?),
        })
    }

    /// The side that makes the last move wins.
    pub(super) fn decided(plies: u8) -> Self {
        if plies.is_multiple_of(2) { Self::Loss(plies) } else { Self::Win(Reverse(plies)) }
    }

    /// The value of a move for the side that plays it, in a position that has a value.
    pub(super) fn of_move(position: &Position, mv: Move) -> Self {
        let after = Self::of(&position.after(mv)).expect("no move leads out of the tables");
        after.plies().map_or(Self::Draw, |plies| Self::decided(plies + 1))
    }

    pub(super) fn plies(self) -> Option<u8> {
        match self {
            Self::Loss(plies) | Self::Win(Reverse(plies)) => Some(plies),
            Self::Draw => None,
        }
    }

    pub(super) fn is_win(self) -> bool {
        self > Self::Draw
    }

    pub(super) fn is_loss(self) -> bool {
        self < Self::Draw
    }
}

/// The legal moves with their values, the best first.
pub(super) fn ranked(position: &Position) -> Vec<(Move, Value)> {
    let mut moves = Vec::new();
    position.for_each_move(|mv| moves.push((mv, Value::of_move(position, mv))));
    moves.sort_by_key(|&(mv, value)| (Reverse(value), mv));
    moves
}
