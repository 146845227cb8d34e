//! Reads a move that a person tried, and names the rule that it breaks.

use kingmoot::{Color, Move, MoveError, Piece, Position, Role, Square};
use kingmoot_rules::{Bitboard, list};
use serde::Deserialize;

use crate::limits;
use crate::standing::between;

/// How much a refusal may say.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Audience {
    #[default]
    Player,
    /// Is told no legal move, which may be the answer, and no number, which may not be taught yet.
    Pupil,
}

/// The move meant, or why there is none. Spaces and commas may separate the squares too.
pub fn read_move(position: Position, typed: &str, audience: Audience) -> Result<Move, String> {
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
        let is_route =
            matches!(error, MoveError::CaptureCompulsory { .. } | MoveError::Illegal { .. });
        let fault = is_route.then(|| wrong_route(position, &squares, audience)).flatten();
        fault.unwrap_or_else(|| wrong_choice(&error, audience)) + "."
    })
}

/// What is wrong with the piece, or with the first hop that it cannot make.
fn wrong_route(position: Position, squares: &[Square], audience: Audience) -> Option<String> {
    let is_pupil = audience == Audience::Pupil;
    let on = |square| if is_pupil { "there".into() } else { format!("on {square}") };
    let (&start, turn) = (squares.first()?, position.turn());
    let Some(Piece { color, role }) = position.piece_at(start) else {
        return Some(format!("There is no piece {}", on(start)));
    };
    if color != turn {
        return Some(format!("The {role} {} is {color}'s, and {turn} is to move", on(start)));
    }
    let mut emptied = vec![start];
    for (&from, &to) in squares.iter().zip(&squares[1..]) {
        let piece_at = |square| position.piece_at(square).filter(|_| !emptied.contains(&square));
        let span = (from.row().abs_diff(to.row()), from.column().abs_diff(to.column()));
        let is_backwards = span.0 > 0 && (to.row() < from.row()) == (color == Color::Red);
        let is_crowned = Bitboard::home_row(!color).contains(from);
        return Some(match span {
            _ if role == Role::Man && is_crowned => "Being crowned ends the move".into(),
            _ if piece_at(to).is_some() => {
                let square = if is_pupil { "That square".into() } else { format!("Square {to}") };
                format!("{square} is taken, and a piece must land on an empty one")
            }
            _ if role == Role::Man && is_backwards => {
                "A man moves only forwards; once it is crowned it may go back".into()
            }
            (2, 2) => {
                let jumped = between(from, to)?;
                if piece_at(jumped).is_some_and(|piece| piece.color != color) {
                    emptied.push(jumped);
                    continue;
                }
                format!("There is no {} piece {} to jump", !color, on(jumped))
            }
            (1, 1) if squares.len() == 2 => break,
            _ if squares.len() > 2 => "A move is either one step, or one jump after another".into(),
            _ => format!("A {role} moves one square diagonally, unless it jumps"),
        });
    }
    None
}

/// What is wrong with a try that has no false hop.
fn wrong_choice(error: &MoveError, audience: Audience) -> String {
    match (audience, error) {
        (Audience::Player, MoveError::CaptureCompulsory { legal, .. }) => {
            format!("Capturing is compulsory: play {}", list(legal, "or"))
        }
        (Audience::Player, _) => error.to_string(),
        (_, MoveError::CaptureCompulsory { .. }) => "You can jump, and so you must".into(),
        (_, MoveError::Unfinished { .. }) => "You can jump again, and so you must go on".into(),
        (_, MoveError::Ambiguous { .. }) => {
            "More than one jump ends there: pick each square that you land on".into()
        }
        _ => "That is not a move: pick a piece, and then pick where it goes".into(),
    }
}
