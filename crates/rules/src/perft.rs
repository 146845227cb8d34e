//! Counting the move tree, to check the generator.

use fearless_simd::{Level, Simd, dispatch};

use crate::{Bitboard, Color, Position};

/// The number of move sequences `depth` plies long. The last ply is counted, not made.
pub fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.move_count().into(),
        // As in the search, this is for the processor's bit-counting instructions.
        _ => dispatch!(Level::new(), simd => leaves(simd, position, depth)),
    }
}

fn leaves<S: Simd>(simd: S, position: &Position, depth: u32) -> u64 {
    simd.vectorize(
        #[inline(always)]
        || {
            if depth > 2 {
                let mut total = 0;
                position.for_each_move(|mv| total += leaves(simd, &position.after(mv), depth - 1));
                total
            } else if position.turn() == Color::Red {
                last_two_plies(position, Color::Red)
            } else {
                last_two_plies(position, Color::White)
            }
        },
    )
}

/// With the colour, and the lack of kings, spelled out as constants, the compiler drops the
/// directions that cannot be taken.
#[inline(always)]
fn last_two_plies(position: &Position, turn: Color) -> u64 {
    let known = |position: &Position, turn: Color, kings: Bitboard| {
        let (ours, theirs) = (position.ours(), position.theirs());
        let (red, white) = if turn == Color::Red { (ours, theirs) } else { (theirs, ours) };
        Position::from_sets(turn, red, white, kings)
    };
    let mut total = 0;
    if position.kings().is_empty() {
        let position = known(position, turn, Bitboard::EMPTY);
        position.for_each_move(
            #[inline(always)]
            |mv| total += known(&position.after(mv), !turn, Bitboard::EMPTY).move_count(),
        );
    } else {
        position.for_each_move(
            #[inline(always)]
            |mv| total += position.after(mv).move_count(),
        );
    }
    total.into()
}
