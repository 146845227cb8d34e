//! Making puzzles. The search says whether one move stands out, and the prover or the tables say
//! that it alone works.

mod check;
mod lines;
mod mine;

use kingmoot::pdn::GameResult;
use kingmoot::{Game, Move, Network, Outlook, Position, Score, TableValue, Tables};
use kingmoot_search::{Budget, Prover, Searcher};

pub use check::Flaw;

use super::rating::Rater;
use super::{Basis, Goal, Puzzle};
use crate::problem::Problem;

const HASH_MEGABYTES: usize = 8;
/// The nodes for the best move of a user's problem, and as many again for its rivals.
const PROBLEM_NODES: u64 = 1_000_000;

/// Makes and checks puzzles. It reads no clock, so the same position gives the same puzzle.
pub struct Maker {
    /// It has only the built-in tables, so that every machine can check its proofs.
    searcher: Searcher,
    prover: Prover,
    /// These overrule the search where they have a position.
    tables: Tables,
    rater: Rater,
}

/// Why a position makes no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LeftOut {
    /// There is no legal move.
    #[error("the side to move has no move")]
    NoMove,
    /// There is no choice.
    #[error("there is only one legal move, so there is nothing to find")]
    Forced,
    /// Nothing works.
    #[error("no move was found that saves the game")]
    Lost,
    /// Two moves work.
    #[error("both {0} and {1} seem to win")]
    TwoWins(Move, Move),
    /// No move is clearly better than the next.
    #[error("the engine finds no clear difference in result between {0} and {1}")]
    Unclear(Move, Move),
    /// The answer found is not the problem's.
    #[error("the engine finds no move that alone gives the published result, {0}")]
    Disputed(GameResult),
}

/// The best move of a position, and the next best.
#[derive(Clone, Copy)]
struct Choice {
    best: (Move, Score),
    rival: Option<(Move, Score)>,
}

/// What the best move keeps, and every other loses.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stake {
    /// It is winning, and the others are level at best.
    Win,
    /// It is level or better, and the others are losing.
    Draw,
}

impl Choice {
    fn keeps_alone(&self, stake: Stake) -> bool {
        let (least, most) = match stake {
            Stake::Win => (Outlook::Winning, Outlook::Level),
            Stake::Draw => (Outlook::Level, Outlook::Losing),
        };
        Outlook::of(self.best.1) >= least
            && self.rival.is_none_or(|(_, score)| Outlook::of(score) <= most)
    }

    fn stake(&self) -> Result<Stake, LeftOut> {
        let ((best, score), (rival, rivals_score)) =
            (self.best, self.rival.ok_or(LeftOut::Forced)?);
        match [Stake::Win, Stake::Draw].into_iter().find(|&stake| self.keeps_alone(stake)) {
            Some(stake) => Ok(stake),
            None if Outlook::of(score) == Outlook::Losing => Err(LeftOut::Lost),
            None if Outlook::of(rivals_score) == Outlook::Winning => {
                Err(LeftOut::TwoWins(best, rival))
            }
            None => Err(LeftOut::Unclear(best, rival)),
        }
    }
}

impl Maker {
    /// A maker that judges endings by these tables. It takes about 12 MB.
    pub fn new(tables: Tables) -> Self {
        let searcher = Searcher::new(Network::embedded(), HASH_MEGABYTES, 1)
            .expect("there is memory for a small hash table");
        Self {
            searcher: searcher.with_tables(Tables::embedded()),
            prover: Prover::default(),
            tables,
            rater: Rater::new(),
        }
    }

    /// A puzzle from a user's problem, in up to about a second. If nothing proves its answer, the
    /// puzzle rests on the search, and goes on for as long as only one move keeps the result.
    pub fn problem(&mut self, position: Position) -> Result<Puzzle, LeftOut> {
        self.searcher.clear();
        let choice = self.choice(&position, PROBLEM_NODES).ok_or(LeftOut::NoMove)?;
        let (stake, nodes) = (choice.stake()?, PROBLEM_NODES / 4);
        let proven = self.proven(position, choice, stake, nodes);
        let puzzle = proven.unwrap_or_else(|| self.followed(position, choice.best.0, stake, nodes));
        Ok(self.rated(puzzle))
    }

    /// The same, unless its answer contradicts the problem's published result.
    pub fn posed(&mut self, problem: &Problem) -> Result<Puzzle, LeftOut> {
        let puzzle = self.problem(problem.position())?;
        let result = match puzzle.goal {
            Goal::Win | Goal::WonEnding | Goal::Gain => GameResult::Win(puzzle.solver()),
            Goal::Regain | Goal::Defend | Goal::Draw => GameResult::Draw,
        };
        let other = problem.published.filter(|&published| published != result);
        other.map_or(Ok(puzzle), |published| Err(LeftOut::Disputed(published)))
    }

    /// The same puzzle, with its rating estimated again.
    pub fn rated(&mut self, puzzle: Puzzle) -> Puzzle {
        Puzzle { rating: self.rater.rate(&puzzle), ..puzzle }
    }

    fn choice(&mut self, position: &Position, nodes: u64) -> Option<Choice> {
        let mut moves = position.legal_moves();
        let best = self.best_of(position, &moves, nodes)?;
        moves.retain(|&mv| mv != best.0);
        Some(Choice { best, rival: self.best_of(position, &moves, nodes) })
    }

    fn best_of(
        &mut self,
        position: &Position,
        moves: &[Move],
        nodes: u64,
    ) -> Option<(Move, Score)> {
        if self.tables.value(position).is_some() {
            let mut ranked = self.tables.probe_moves_fully(position).into_iter();
            if let (mv, Some(ending), _) = ranked.find(|(mv, ..)| moves.contains(mv))? {
                let win =
                    ending.plies.map_or(Score::WON_ENDING, |plies| Score::win_in(plies as usize));
                return Some(match ending.value {
                    TableValue::Win if !ending.is_spoiled => (mv, win),
                    TableValue::Loss if !ending.is_spoiled => (mv, -win),
                    _ => (mv, Score::DRAW),
                });
            }
        }
        let (game, mut budget) = (Game::from_position(*position), Budget::nodes(nodes));
        let line = self.searcher.search_among(&game, moves, u32::MAX, &mut budget)?;
        Some((line.best, line.score))
    }
}

impl Puzzle {
    fn unrated(position: Position, goal: Goal, basis: Basis, solution: Vec<Move>) -> Self {
        Self { position, last_move: None, goal, basis, solution, threat: Vec::new(), rating: 0 }
    }
}
