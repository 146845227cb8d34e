//! A game: a position with its history, and the rules that end it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::draws::{self, NO_PROGRESS_PLIES};
use crate::{Color, Move, MoveError, Position};

/// A starting position and the moves played from it.
///
/// Both draws must be claimed, so [`Game::outcome`] reports them and play may still go on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    moves: Vec<Move>,
    /// One more than the moves: the start, then the position after each.
    positions: Vec<Position>,
    /// The no-progress counter at each position.
    counters: Vec<u32>,
}

impl Game {
    /// A game from the usual start.
    pub fn new() -> Self {
        Self::from_position(Position::START)
    }

    /// A game from a set-up position.
    pub fn from_position(start: Position) -> Self {
        Self { moves: Vec::new(), positions: vec![start], counters: vec![0] }
    }

    /// The position that the game began from.
    pub fn start(&self) -> Position {
        self.positions[0]
    }

    /// The position now.
    pub fn position(&self) -> Position {
        self.positions[self.moves.len()]
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The start, then the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Plays a move, if it is legal.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        let position = self.position();
        if !position.is_legal(mv) {
            return Err(position.refusal(&mv.to_string(), &mv.path().collect::<Vec<_>>()));
        }
        self.push(mv);
        Ok(())
    }

    /// Plays a move that the caller knows to be legal.
    #[doc(hidden)]
    pub fn push(&mut self, mv: Move) {
        let position = self.position();
        debug_assert!(position.is_legal(mv), "{mv} in {position}");
        self.counters.push(draws::counter_after(&position, mv, self.no_progress_plies()));
        self.positions.push(position.after(mv));
        self.moves.push(mv);
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        self.counters.pop();
        Some(mv)
    }

    /// The plies since the last capture or man's move.
    pub fn no_progress_plies(&self) -> u32 {
        self.counters[self.moves.len()]
    }

    /// The plies that may still pass with no capture and no man's move before the game is drawn.
    #[doc(hidden)]
    pub fn plies_until_drawn(&self) -> u32 {
        NO_PROGRESS_PLIES.saturating_sub(self.no_progress_plies())
    }

    /// The positions that have stood twice, and so draw the game if they stand again.
    #[doc(hidden)]
    pub fn drawing_positions(&self) -> Vec<Position> {
        let mut seen = self.reversible_positions().to_vec();
        seen.sort_unstable_by_key(Position::key);
        seen.chunk_by(Position::eq).filter_map(|visits| visits.get(1).copied()).collect()
    }

    /// The positions since the last capture or man's move, ending with the present one.
    /// No earlier one can come again.
    #[doc(hidden)]
    pub fn reversible_positions(&self) -> &[Position] {
        &self.positions[self.moves.len() - self.no_progress_plies() as usize..]
    }

    /// How often the present position has stood on the board, this time included.
    pub fn occurrences(&self) -> usize {
        let now = self.position();
        self.reversible_positions().iter().filter(|&&position| position == now).count()
    }

    /// Whether a draw can be claimed once a legal move is played.
    #[doc(hidden)]
    pub fn is_drawn_after(&self, mv: Move) -> bool {
        let mut after = self.clone();
        after.push(mv);
        after.outcome().is_some_and(|outcome| outcome.winner.is_none())
    }

    /// How the rules end the game here, if they do. A loss comes before either draw.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        let (winner, termination) = if position.ours().is_empty() {
            (Some(!position.turn()), Termination::NoPieces)
        } else if !position.can_move() {
            (Some(!position.turn()), Termination::Blocked)
        } else if draws::is_due(self.no_progress_plies()) {
            (None, Termination::NoProgress)
        } else if self.occurrences() >= 3 {
            (None, Termination::ThreefoldRepetition)
        } else {
            return None;
        };
        Some(Outcome { winner, termination })
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}

/// How a game ended. It prints as a sentence with no full stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Outcome {
    /// Who won, or `None` for a draw.
    pub winner: Option<Color>,
    /// The rule that ended it.
    pub termination: Termination,
}

/// The rule that ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Termination {
    /// The side to move has no piece.
    NoPieces,
    /// The side to move has pieces, and none can move.
    Blocked,
    /// Eighty plies have passed with no capture and no man's move.
    NoProgress,
    /// The position has stood three times with the same side to move.
    ThreefoldRepetition,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner {
            Some(winner) => write!(f, "{winner} wins: {} ", !winner)?,
            None => f.write_str("Drawn: ")?,
        }
        f.write_str(match self.termination {
            Termination::NoPieces => "has no pieces left",
            Termination::Blocked => "is blocked and cannot move",
            Termination::NoProgress => "forty moves each with no capture and no man moved",
            Termination::ThreefoldRepetition => "the same position has stood three times",
        })
    }
}
