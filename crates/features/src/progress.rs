//! The next step towards winning an ending, read from the winner's line.

use kingmoot_rules::{Bitboard, Square};

use crate::endings::DOUBLE_CORNERS;
use crate::replay::{Measure, Replay};

/// Progress for the side that plays a line's first move. Squares are those of the board shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// This man is crowned.
    Crown(Square),
    /// This piece of the defender's is won.
    Win(Square),
    /// Pieces are exchanged or given up.
    Exchange,
    /// This man of the defender's has to advance.
    Advance(Square),
    /// A king takes the double corner that this king held.
    Dislodge(Square),
    /// The defender cannot move.
    Block,
}

/// The first progress in a line, and the quiet ply that shows it.
pub fn first(line: &Replay) -> Option<(usize, Progress)> {
    let winner = line.mover();
    let progress = |ply: usize| {
        let (before, mv, end) = (line.at(ply), line.moves[ply], line.quiet_from(ply + 1).next()?);
        let (is_ours, origin) = (before.turn() == winner, line.origin(mv.from(), ply));
        let refuge = DOUBLE_CORNERS.into_iter().find(|corner| corner.contains(mv.to()));
        let holder = |corner: Bitboard| (corner & before.side(!winner) & before.kings()).first();
        let progress = if !line.is_quiet(ply + 1) || mv.is_capture() {
            let theirs = (ply..end).find_map(|ply| {
                (line.moves[ply].captured_set() & line.at(ply).side(!winner))
                    .first()
                    .map(|square| line.origin(square, ply))
            });
            match theirs {
                Some(square) if line.gain(Measure::Pieces, end) > 0 => Progress::Win(square),
                _ => Progress::Exchange,
            }
        } else if !line.at(ply + 1).can_move() {
            Progress::Block
        } else if is_ours && before.crowns(mv) {
            Progress::Crown(origin)
        } else if !is_ours
            && !before.kings().contains(mv.from())
            && (before.ours() & before.kings()).any()
        {
            Progress::Advance(origin)
        } else if is_ours
            && let Some(king) = refuge.filter(|corner| !corner.contains(mv.from())).and_then(holder)
        {
            Progress::Dislodge(line.origin(king, ply))
        } else {
            return None;
        };
        Some((end, progress))
    };
    // What the move itself does needs no telling, unless captures follow from it.
    (0..line.plies()).filter_map(progress).find(|&(end, _)| end > 1)
}
