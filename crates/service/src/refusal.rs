//! Reads a move that a person tried, and names the rule that it breaks.

use kingmoot::{Color, Move, MoveError, Position, Role, Square};
use kingmoot_rules::list;

use crate::limits;
use crate::standing::between;

/// The move meant, or why there is none. Spaces and commas may separate the squares too.
pub fn read_move(position: Position, typed: &str) -> Result<Move, String> {
    if typed.len() > limits::MOVE_BYTES {
        return Err("That is too long to be one move.".into());
    }
    let words: Vec<&str> =
        typed.split(|c: char| !c.is_alphanumeric() || "xX".contains(c)).collect();
    let squares: Option<Vec<Square>> =
        words.into_iter().filter(|word| !word.is_empty()).map(Square::parse).collect();
    let squares = squares.unwrap_or_default();
    let text = match &squares[..] {
        [from, .., to] => {
            let is_step = squares.len() == 2 && from.row().abs_diff(to.row()) < 2;
            let numbers: Vec<String> = squares.iter().map(Square::to_string).collect();
            numbers.join(if is_step { "-" } else { "x" })
        }
        _ => typed.trim().into(),
    };
    position.parse_move(&text).map_err(|error| {
        let reason = match (&error, &squares[..]) {
            (MoveError::CaptureCompulsory { legal, .. }, [from, ..]) => {
                wrong_piece(position, *from).or_else(|| {
                    Some(format!("Capturing is compulsory: play {}", list(legal, "or")))
                })
            }
            (MoveError::Illegal { .. }, [from, to, ..]) => {
                wrong_piece(position, *from).or_else(|| wrong_square(position, *from, *to))
            }
            _ => None,
        };
        reason.unwrap_or_else(|| error.to_string()) + "."
    })
}

fn wrong_piece(position: Position, from: Square) -> Option<String> {
    let turn = position.turn();
    match position.piece_at(from) {
        None => Some(format!("There is no piece on {from}")),
        Some(piece) if piece.color != turn => {
            Some(format!("The {} on {from} is {}'s, and {turn} is to move", piece.role, !turn))
        }
        Some(_) => None,
    }
}

fn wrong_square(position: Position, from: Square, to: Square) -> Option<String> {
    let piece = position.piece_at(from)?;
    let (rows, columns) = (from.row().abs_diff(to.row()), from.column().abs_diff(to.column()));
    let is_backwards = rows > 0 && (to.row() < from.row()) == (piece.color == Color::Red);
    Some(if position.piece_at(to).is_some() {
        format!("Square {to} is taken, and a piece must land on an empty one")
    } else if is_backwards && piece.role == Role::Man {
        "A man moves only forwards; once it is crowned it may go back".into()
    } else if (rows, columns) == (2, 2) {
        format!("There is no {} piece on {} to jump", !piece.color, between(from, to)?)
    } else if (rows, columns) != (1, 1) {
        format!("A {} moves one square diagonally, unless it jumps", piece.role)
    } else {
        return None;
    })
}
