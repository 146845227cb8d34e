//! Counting the move tree, to check the generator.

use crate::Position;

/// The number of move sequences `depth` plies long. The last ply is counted, not made.
pub fn perft(position: &Position, depth: u32) -> u64 {
    let mut leaves = 0;
    match depth {
        0 => leaves = 1,
        1 => leaves = position.move_count().into(),
        2 => position.for_each_move(|mv| leaves += u64::from(position.after(mv).move_count())),
        _ => position.for_each_move(|mv| leaves += perft(&position.after(mv), depth - 1)),
    }
    leaves
}
