//! How a sentence quotes a line, and names the pieces in it.

use std::ops::{Deref, Range};

use kingmoot_debate::{Point, Probe, Step};
use kingmoot_features::replay::Replay;
use kingmoot_rules::{Color, Move, Position, Square};

use crate::english;
use crate::phrase;
use crate::phrase::Phrase;

/// A line is quoted whole up to this many plies. Of a longer one, a sentence gives the first few.
pub const MOST_QUOTED: usize = 10;
const LEAST_QUOTED: usize = 4;

/// Play from the board shown. If a side passes in it, it replays only what follows the pass.
pub struct Variation<'a> {
    replay: Replay<'a>,
    steps: Vec<Step>,
}

impl<'a> Variation<'a> {
    pub fn new(position: &Position, moves: &'a [Move]) -> Option<Self> {
        let steps = moves.iter().copied().map(Step::Move).collect();
        Some(Self { replay: Replay::new(*position, moves)?, steps })
    }

    /// The opponent's play, if the side to move passed.
    pub fn after_pass(position: &Position, moves: &'a [Move]) -> Option<Self> {
        let mut variation = Self::new(&position.passed(), moves)?;
        variation.steps.insert(0, Step::Pass);
        Some(variation)
    }

    pub fn of(position: &Position, point: &'a Point) -> Option<Self> {
        let (start, moves) = match (point, point.line()) {
            (Point::Threat { .. }, [mv, threat @ ..]) => (position.after(*mv).passed(), threat),
            (Point::Stops { .. }, threat) => (position.passed(), threat),
            (_, line) => (*position, line),
        };
        Some(Self { replay: Replay::new(start, moves)?, steps: point.steps() })
    }

    /// Some of its moves, which carry the whole of it.
    pub fn cite(&self, plies: Range<usize>) -> Phrase {
        Phrase::quoting(self.moves.get(plies).unwrap_or_default(), self.steps.iter().copied())
    }

    /// Its moves from a ply on, which never stop with a jump pending or a shot half played.
    pub fn quote(&self, from: usize) -> Quote {
        let plies = self.plies();
        let is_worth_cutting =
            |&ply: &usize| plies > from + MOST_QUOTED && ply + LEAST_QUOTED <= plies;
        let end =
            self.calm_from(from + LEAST_QUOTED).next().filter(is_worth_cutting).unwrap_or(plies);
        Quote { moves: self.cite(from..end), left_out: plies - end }
    }

    /// The first few replies to its first move.
    pub fn first_replies(&self) -> Range<usize> {
        1..self.calm_from(1 + LEAST_QUOTED).next().unwrap_or(self.plies())
    }

    /// A piece of the board shown, which the line may move: "the man now on 19".
    pub fn piece(&self, square: Square) -> String {
        let role = if self.at(0).kings().contains(square) { "king" } else { "man" };
        format!("the {role} now on {square}")
    }

    /// "a man", or "two pieces" if a king of `side` is captured in the line.
    pub fn pieces(&self, side: Color, count: u32) -> String {
        let takes_a_king = |ply: usize| {
            let before = self.at(ply);
            (self.moves[ply].captured_set() & before.kings() & before.side(side)).any()
        };
        english::pieces(count, !(0..self.plies()).any(takes_a_king))
    }
}

impl<'a> Deref for Variation<'a> {
    type Target = Replay<'a>;

    fn deref(&self) -> &Replay<'a> {
        &self.replay
    }
}

/// The first replies that the search expects to a move.
pub fn expected<'a>(position: &Position, probe: &'a Probe) -> &'a [Move] {
    let line = Variation::new(position, probe.line());
    line.and_then(|line| probe.line().get(line.first_replies())).unwrap_or_default()
}

/// The moves of a line that a sentence gives.
#[derive(Clone)]
pub struct Quote {
    pub moves: Phrase,
    /// The plies that are left out.
    left_out: usize,
}

impl Quote {
    pub fn is_whole(&self) -> bool {
        self.left_out == 0
    }

    /// When the line ends: "after 9-14 18x9, ", or "play runs 9-14 18x9, and six moves later ".
    pub fn when(self) -> Phrase {
        match self.left_out as u32 {
            0 if self.moves.is_empty() => "then ".into(),
            0 => phrase!["after ", self.moves, ", "],
            plies => phrase!["play runs ", self.moves, ", and ", english::moves(plies), " later "],
        }
    }

    /// The moves after a colon, if there are any.
    pub fn tail(self) -> Phrase {
        match self.left_out {
            _ if self.moves.is_empty() => self.moves,
            0 => phrase![": ", self.moves],
            _ => phrase![", in a line that begins ", self.moves],
        }
    }
}
