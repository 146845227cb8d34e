//! Positions and moves in the form that the page draws, so that it needs no rule of its own.

use kingmoot::pdn::GameResult;
use kingmoot::{Color, Game, Move, Outcome, Piece, Position, Role, Square, Tables};
use kingmoot_tables::pieces_to_build;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::limits;
use crate::problem::{Problem, Result};

/// A game so far: the FEN that it began from, and its moves.
#[derive(Serialize, Deserialize, TS)]
pub struct Line {
    pub start: Position,
    pub moves: Vec<Move>,
}

impl Line {
    pub fn game(&self) -> Result<Game> {
        if self.moves.len() > limits::PLIES {
            return Err(too_long());
        }
        let mut game = Game::from_position(self.start);
        for (ply, &mv) in (1..).zip(&self.moves) {
            game.play(mv).map_err(|error| Problem::invalid(format!("ply {ply}: {error}")))?;
        }
        Ok(game)
    }
}

pub fn too_long() -> Problem {
    Problem::invalid(format!("a line may have at most {} plies", limits::PLIES))
}

/// A position, to draw.
#[derive(Clone, Serialize, TS)]
pub struct Diagram {
    fen: Position,
    turn: Color,
    /// A letter for each square from 1 to 32: `r` or `w` for a man, a capital for a king, or `.`.
    squares: String,
}

impl From<Position> for Diagram {
    fn from(position: Position) -> Self {
        let letter = |square| match position.piece_at(square) {
            None => '.',
            Some(Piece { color: Color::Red, role: Role::Man }) => 'r',
            Some(Piece { color: Color::Red, role: Role::King }) => 'R',
            Some(Piece { color: Color::White, role: Role::Man }) => 'w',
            Some(Piece { color: Color::White, role: Role::King }) => 'W',
        };
        Self { fen: position, turn: position.turn(), squares: Square::all().map(letter).collect() }
    }
}

/// A move, to animate.
#[derive(Clone, Serialize, TS)]
pub struct Ply {
    #[serde(rename = "move")]
    mv: Move,
    side: Color,
    /// Every square visited.
    path: Vec<u8>,
    /// The squares jumped, in their order.
    captured: Vec<u8>,
    after: Diagram,
}

impl Ply {
    pub fn new(position: Position, mv: Move) -> Self {
        let path: Vec<Square> = mv.path().collect();
        let jumped = |hop: &[Square]| mv.is_capture().then(|| between(hop[0], hop[1])).flatten();
        Self {
            mv,
            side: position.turn(),
            captured: path.windows(2).filter_map(jumped).map(Square::number).collect(),
            path: path.into_iter().map(Square::number).collect(),
            after: position.after(mv).into(),
        }
    }

    pub fn all(game: &Game) -> Vec<Self> {
        game.positions().iter().zip(game.moves()).map(|(&at, &mv)| Self::new(at, mv)).collect()
    }
}

/// The square that a jump from one to the other passes over.
pub fn between(from: Square, to: Square) -> Option<Square> {
    Square::at((from.row() + to.row()) / 2, (from.column() + to.column()) / 2)
}

/// How a game ended.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Ending {
    #[ts(type = "'1-0' | '0-1' | '1/2-1/2'")]
    pub result: String,
    pub reason: String,
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        Self { result: GameResult::from(outcome).to_string(), reason: outcome.to_string() }
    }
}

/// Where a game stands.
#[derive(Serialize, TS)]
pub struct Standing {
    start: Diagram,
    plies: Vec<Ply>,
    legal: Vec<Ply>,
    /// How the rules end the game here, if they do.
    ending: Option<Ending>,
    /// What the endgame tables say, if they have the position and the game is not over.
    known: Option<Known>,
    /// The pieces of the tables that would have it, if they are missing and can be built.
    missing_tables: Option<u32>,
    /// The opening's name and ballot.
    opening: Option<String>,
    /// Whether the game began from an 11-man ballot.
    is_eleven_man: bool,
}

/// A result with best play, which ignores the draw rules.
#[derive(Serialize, TS)]
pub struct Known {
    winner: Option<Color>,
    plies: Option<u32>,
    /// Whether the forty-move rule makes a draw of the win.
    spoiled: bool,
}

impl Known {
    fn of(position: &Position, tables: &Tables) -> Option<Self> {
        let ending = tables.probe(position)?;
        let winner = ending.value.winner(position.turn());
        Some(Self { winner, plies: ending.plies, spoiled: ending.is_spoiled })
    }
}

impl Standing {
    pub fn new(game: &Game, tables: &Tables) -> Self {
        let (position, goes_on) = (game.position(), game.outcome().is_none());
        let known = Known::of(&position, tables).filter(|_| goes_on);
        Self {
            start: game.start().into(),
            plies: Ply::all(game),
            legal: position.legal_moves().into_iter().map(|mv| Ply::new(position, mv)).collect(),
            ending: game.outcome().map(Ending::from),
            missing_tables: pieces_to_build(&position).filter(|_| goes_on && known.is_none()),
            known,
            opening: kingmoot_openings::title_of(game),
            is_eleven_man: kingmoot_openings::is_eleven_man(game.start()),
        }
    }
}
