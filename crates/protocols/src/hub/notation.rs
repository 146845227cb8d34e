//! Positions and moves as Hub writes them.

use std::fmt;
use std::str::FromStr;

use kingmoot::{Color, FenError, Game, Move, MoveError, Piece, Position, Role, Setup, Square};
use kingmoot_rules::quote;

use super::Message;
use crate::recent_history;

/// The answer to a search that has no move, which pydraughts reads as its null move.
pub const NO_MOVE: &str = "0-0";

/// How a position's 33 letters map to the board. Moves have the real numbers in both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// From square 32 down to 1, with Red written as White.
    #[default]
    Pydraughts,
    /// From square 1 up to 32, with Red written as Black.
    Standard,
}

impl Layout {
    /// It turns the real board into the written one, and back.
    fn turned(self, position: Position) -> Position {
        if self == Self::Pydraughts { position.flipped() } else { position }
    }

    /// The `pos` command for a game.
    pub(crate) fn write_game(self, game: &Game) -> Message {
        let (start, moves) = recent_history(game);
        let start = self.turned(start);
        let turn = letter(Piece { color: start.turn(), role: Role::King });
        let squares = Square::all().map(|square| start.piece_at(square).map_or('e', letter));
        let letters: String = [turn].into_iter().chain(squares).collect();
        let message = Message::new("pos").with("pos", letters);
        if moves.is_empty() { message } else { message.with("moves", write_moves(moves)) }
    }

    /// The game of a `pos` command.
    pub(crate) fn read_game(self, message: &Message) -> Result<Game, String> {
        if let Some(stray) = message.flags().find(|flag| flag.starts_with(char::is_numeric)) {
            return Err(format!("{} stands alone: put the moves in double quotes", quote(stray)));
        }
        let start = match message.has("start") && !message.has("pos") {
            true => Position::START,
            false => self.read_position(message.require("pos")?)?,
        };
        let mut game = Game::from_position(start);
        let moves = message.get("moves").unwrap_or_default().split_whitespace();
        for (number, text) in (1..).zip(moves) {
            let mv = read_move(&game.position(), text);
            game.push(mv.map_err(|error| format!("move {number} of the list: {error}"))?);
        }
        Ok(game)
    }

    fn read_position(self, text: &str) -> Result<Position, String> {
        let letters: Vec<char> = text.chars().collect();
        let (turn, squares) = match &letters[..] {
            [turn @ ('W' | 'B'), squares @ ..] if squares.len() == 32 => (*turn, squares),
            ['W' | 'B', squares @ ..] if squares.len() == 50 => {
                return Err("that position is 10x10, and Kingmoot plays English draughts".into());
            }
            _ => {
                let text = quote(text);
                return Err(format!("{text} is not W or B, then a letter for each of 32 squares"));
            }
        };
        // Pieces go straight to their real squares, so that an error names those.
        let is_turned = self == Self::Pydraughts;
        let color = |is_white| if is_white == is_turned { Color::Red } else { Color::White };
        let mut setup = Setup::new(color(turn == 'W'));
        for (square, &letter) in Square::all().zip(squares).filter(|(_, letter)| **letter != 'e') {
            if !"wbWB".contains(letter) {
                let letter = quote(&letter.to_string());
                return Err(format!("{letter} is not a square's letter: use w, W, b, B or e"));
            }
            let role = if letter.is_uppercase() { Role::King } else { Role::Man };
            let piece = Piece { color: color(letter.eq_ignore_ascii_case(&'w')), role };
            let square = if is_turned { square.flipped() } else { square };
            setup.place(square, piece).map_err(|error| error.to_string())?;
        }
        setup.position().map_err(|error| match error {
            FenError::Uncrowned(square) => {
                format!("the man on {square} stands on its crowning row: a king is W or B")
            }
            error => error.to_string(),
        })
    }
}

fn letter(piece: Piece) -> char {
    match (piece.color, piece.role) {
        (Color::Red, Role::Man) => 'b',
        (Color::Red, Role::King) => 'B',
        (Color::White, Role::Man) => 'w',
        (Color::White, Role::King) => 'W',
    }
}

impl FromStr for Layout {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        [Self::Pydraughts, Self::Standard]
            .into_iter()
            .find(|layout| layout.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| format!("the layouts are pydraughts and standard, not {}", quote(text)))
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pydraughts => "pydraughts",
            Self::Standard => "standard",
        })
    }
}

/// A capture is its first square, its last, and then the squares of the pieces taken.
pub fn write_move(mv: Move) -> String {
    let squares = [mv.from(), mv.to()].into_iter().chain(mv.captured());
    let squares: Vec<String> = squares.map(|square| square.to_string()).collect();
    squares.join(if mv.is_capture() { "x" } else { "-" })
}

pub fn write_moves(moves: &[Move]) -> String {
    moves.iter().map(|&mv| write_move(mv)).collect::<Vec<_>>().join(" ")
}

/// Reads Hub's form, or else a move as people write it. No text fits both, since a capture never
/// lands on a row that it jumps over.
pub fn read_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    let squares: Option<Vec<Square>> = text.split('x').map(Square::parse).collect();
    let fits = |mv: &Move| match squares.as_deref() {
        Some([from, to, captured @ ..]) => {
            (mv.from(), mv.to(), mv.captures() as usize) == (*from, *to, captured.len())
                && mv.captured().all(|square| captured.contains(&square))
        }
        _ => false,
    };
    position.legal_moves().into_iter().find(fits).map_or_else(|| position.parse_move(text), Ok)
}
