//! Positions and moves as CheckerBoard lays them out in memory.

use std::ffi::c_int;

use kingmoot::{Color, FenError, Move, Piece, Position, Role, Setup, Square};

const WHITE: c_int = 1;
const BLACK: c_int = 2;
const MAN: c_int = 4;
const KING: c_int = 8;

/// `board[x][y]`, with Red at the bottom.
pub type Board = [[c_int; 8]; 8];

/// The API's `CBmove`. A place is `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct MoveDetails {
    jumps: c_int,
    new_piece: c_int,
    old_piece: c_int,
    from: [c_int; 2],
    to: [c_int; 2],
    path: [[c_int; 2]; 12],
    captured: [[c_int; 2]; 12],
    captured_pieces: [c_int; 12],
}

impl MoveDetails {
    pub(super) fn new(position: &Position, mv: Move) -> Self {
        let place = |square| coordinates(square).map(|coordinate| coordinate as c_int);
        let mut details = Self {
            jumps: mv.captures() as c_int,
            new_piece: code_at(&position.after(mv), mv.to()),
            old_piece: code_at(position, mv.from()),
            from: place(mv.from()),
            to: place(mv.to()),
            ..Self::default()
        };
        for (slot, square) in details.path.iter_mut().zip(mv.path()) {
            *slot = place(square);
        }
        let before = write_board(position);
        for jump in 0..mv.captures() as usize {
            let (from, to) = (details.path[jump], details.path[jump + 1]);
            let [x, y] = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
            details.captured[jump] = [x, y];
            details.captured_pieces[jump] = before[x as usize][y as usize];
        }
        details
    }
}

fn coordinates(square: Square) -> [usize; 2] {
    [7 - square.column(), square.row()].map(usize::from)
}

pub fn color_code(color: Color) -> c_int {
    if color == Color::Red { BLACK } else { WHITE }
}

fn code_at(position: &Position, square: Square) -> c_int {
    position.piece_at(square).map_or(0, |Piece { color, role }| {
        color_code(color) | if role == Role::King { KING } else { MAN }
    })
}

pub fn write_board(position: &Position) -> Board {
    let mut board = Board::default();
    for square in Square::all() {
        let [x, y] = coordinates(square);
        board[x][y] = code_at(position, square);
    }
    board
}

/// The light squares are not read, since some programs keep marks of their own there.
pub fn read_board(board: &Board, turn: c_int) -> Result<Position, String> {
    let color = |code| [Color::Red, Color::White].into_iter().find(|&c| color_code(c) == code);
    let turn = color(turn).ok_or(format!("the side to move is {turn}, and must be 1 or 2"))?;
    let mut setup = Setup::new(turn);
    for square in Square::all() {
        let [x, y] = coordinates(square);
        let code = board[x][y];
        let piece = match (color(code & (WHITE | BLACK)), code & !(WHITE | BLACK)) {
            _ if code == 0 => continue,
            (Some(color), MAN) => Piece { color, role: Role::Man },
            (Some(color), KING) => Piece { color, role: Role::King },
            _ => return Err(format!("square {square} holds {code}, which is no piece")),
        };
        setup.place(square, piece).map_err(|error| error.to_string())?;
    }
    setup.position().map_err(|error| match error {
        FenError::Uncrowned(square) => format!("the man on {square} stands on its crowning row"),
        error => error.to_string(),
    })
}
