//! How freely the side to move can move.

use kingmoot_rules::{Bitboard, Position};

/// The squares of the two corners on White's side that pieces can be shut into.
const CORNERS: [(Corner, &[u8]); 2] =
    [(Corner::Double, &[24, 27, 28, 31, 32]), (Corner::Single, &[21, 25, 29, 30])];

#[derive(Clone, Copy)]
pub enum Corner {
    Single,
    Double,
}

/// The steps of the side to move that offer no jump.
pub fn safe_moves(position: &Position) -> u32 {
    let mut count = 0;
    position.for_each_step(|mv| count += u32::from(!position.after(mv).must_capture()));
    count
}

/// Whether the side to move has no jump, and must offer one or cannot move.
pub fn has_no_safe_move(position: &Position) -> bool {
    !position.must_capture() && safe_moves(position) == 0
}

/// Whether it has no safe move for want of room, and not just because a piece is attacked.
pub fn is_out_of_moves(position: &Position) -> bool {
    position.ours().any()
        && has_no_safe_move(position)
        && (!position.passed().must_capture() || jam(position).is_some())
}

/// The corner in which it has two pieces or more, and how many.
pub fn jam(position: &Position) -> Option<(Corner, u32)> {
    CORNERS.into_iter().find_map(|(corner, squares)| {
        // A man in its own corner is only at home.
        let far = Bitboard::of(squares).relative_to(position.turn());
        let counts = [far, far.flipped() & position.kings()]
            .map(|squares| (squares & position.ours()).count());
        Some((corner, counts.into_iter().find(|&count| count > 1)?))
    })
}
