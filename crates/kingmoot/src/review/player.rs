//! One player across many games: the kinds of mistake that recur, and the openings that go badly.

#![allow(missing_docs, reason = "`docs/reference/review.md` describes the JSON")]

use std::cmp::Reverse;
use std::collections::BTreeSet;

use kingmoot_debate::{Outlook, Point};
use kingmoot_pdn::{GameResult, Record};
use kingmoot_rules::Color;
use serde::Serialize;

use super::{Review, ReviewedMove, Verdict, numbered};

/// A claim's line of this many plies is the move, and the jump that answers it.
const DIRECT_CAPTURE: usize = 2;

/// What the reviews of a player's games have in common.
#[derive(Clone, Debug, Default, Serialize)]
pub struct PlayerSummary {
    /// The name that was asked for.
    pub name: String,
    /// Each spelling in the file that it matched.
    pub spellings: BTreeSet<String>,
    #[serde(flatten)]
    pub results: Results,
    /// The commonest first.
    pub mistakes: Vec<Habit>,
    /// Those with the most bad games first.
    pub openings: Vec<Opening>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Results {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

/// A kind of mistake, and every move that shows it.
#[derive(Clone, Debug, Serialize)]
pub struct Habit {
    pub kind: Fault,
    pub moves: Vec<Example>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Example {
    pub game: usize,
    pub ply: usize,
    /// The move with its number.
    #[serde(rename = "move")]
    pub mv: String,
}

/// An opening, as one side.
#[derive(Clone, Debug, Serialize)]
pub struct Opening {
    pub name: &'static str,
    pub side: Color,
    #[serde(flatten)]
    pub results: Results,
    /// The games that the player lost, or fell behind in.
    pub bad_games: Vec<usize>,
}

/// What a mistake leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    MissedWin,
    HangingPiece,
    LostPiece,
    King,
    NoSafeMove,
    ForcedLoss,
    Other,
}

impl Fault {
    fn of(reviewed: &ReviewedMove) -> Self {
        match &reviewed.claim {
            _ if reviewed.misses_a_win() => Self::MissedWin,
            Some(Point::Pieces { line, change: ..0, .. }) if line.len() == DIRECT_CAPTURE => {
                Self::HangingPiece
            }
            Some(Point::Pieces { change: ..0, .. }) => Self::LostPiece,
            Some(Point::Kings { change: ..0, .. }) => Self::King,
            Some(Point::NoSafeMove { .. } | Point::Zugzwang { .. }) => Self::NoSafeMove,
            Some(Point::Outcome) if reviewed.outlook() == Outlook::Losing => Self::ForcedLoss,
            _ => Self::Other,
        }
    }
}

impl PlayerSummary {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Counts the game that has this number in its file. `sides` are the player's, with the name as
    /// it is spelt there. A game against oneself has one result: Red's.
    pub fn add(&mut self, game: usize, record: &Record, review: &Review, sides: &[(Color, &str)]) {
        sides.iter().take(1).for_each(|&(side, _)| self.results.add(record.result(), side));
        for &(side, spelling) in sides {
            self.spellings.insert(spelling.into());
            let own = || review.moves.iter().filter(|reviewed| reviewed.side == side);
            let is_serious = |reviewed: &&ReviewedMove| {
                reviewed.verdict >= Verdict::Mistake || review.turning_point == Some(reviewed.ply)
            };
            for reviewed in own().filter(is_serious) {
                let example = Example { game, ply: reviewed.ply, mv: numbered(reviewed) };
                self.habit(Fault::of(reviewed)).moves.push(example);
            }
            if let Some(name) = kingmoot_openings::name_of(record.game()) {
                let went_badly = record.result() == GameResult::Win(!side)
                    || own().any(|reviewed| reviewed.outlook() < Outlook::Level);
                let opening = self.opening(name, side);
                opening.results.add(record.result(), side);
                opening.bad_games.extend(went_badly.then_some(game));
            }
        }
        self.mistakes.sort_by_key(|habit| (Reverse(habit.moves.len()), habit.kind));
        self.openings.sort_by_key(|opening| {
            (Reverse(opening.bad_games.len()), opening.results.games, opening.name)
        });
    }

    fn habit(&mut self, kind: Fault) -> &mut Habit {
        match self.mistakes.iter().position(|habit| habit.kind == kind) {
            Some(place) => &mut self.mistakes[place],
            None => self.mistakes.push_mut(Habit { kind, moves: Vec::new() }),
        }
    }

    fn opening(&mut self, name: &'static str, side: Color) -> &mut Opening {
        match self.openings.iter().position(|opening| (opening.name, opening.side) == (name, side))
        {
            Some(place) => &mut self.openings[place],
            None => {
                let (results, bad_games) = Default::default();
                self.openings.push_mut(Opening { name, side, results, bad_games })
            }
        }
    }
}

impl Results {
    fn add(&mut self, result: GameResult, side: Color) {
        self.games += 1;
        self.wins += usize::from(result == GameResult::Win(side));
        self.draws += usize::from(result == GameResult::Draw);
        self.losses += usize::from(result == GameResult::Win(!side));
    }
}
