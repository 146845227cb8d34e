//! Which legal move a written one means.

use kingmoot_rules::{Bitboard, Direction, Move, MoveError, Position, Square};

use crate::token::Path;

/// The legal moves that fit, but only one of those that leave the same position.
pub(crate) fn routes(position: Position, path: &Path) -> Vec<Move> {
    let mut routes: Vec<Move> = Vec::new();
    for mv in path.squares().map_or_else(Vec::new, |squares| position.moves_through(&squares)) {
        if routes.iter().all(|&other| position.after(other) != position.after(mv)) {
            routes.push(mv);
        }
    }
    routes
}

/// The usual case, with no allocation: two squares that just one move joins.
#[inline]
pub(crate) fn only_route(position: Position, path: &Path) -> Option<Move> {
    let [from, to] = *path.numbers() else { return None };
    let (from, to) = (Square::new(from)?, Square::new(to)?);
    if !position.must_capture() {
        let piece = position.ours() & from.into();
        let reached =
            |ways: [Direction; 2], pieces: Bitboard| pieces.step(ways[0]) | pieces.step(ways[1]);
        let forwards = reached(Direction::forward(position.turn()), piece);
        let backwards = reached(Direction::forward(!position.turn()), piece & position.kings());
        return ((forwards | backwards) & position.empty())
            .contains(to)
            .then(|| Move::step(from, to));
    }
    let (mut found, mut count) = (None, 0);
    position.for_each_capture(|mv| {
        if mv.from() == from && mv.to() == to {
            (found, count) = (Some(mv), count + 1);
        }
    });
    found.filter(|_| count == 1)
}

/// The move that `text` means. Of several routes, it is the one on which the `rest` replays.
pub(crate) fn choose(
    position: Position,
    path: &Path,
    text: &str,
    rest: impl Iterator<Item = Path>,
) -> Result<Move, MoveError> {
    let mut routes = routes(position, path);
    if routes.len() > 1 {
        let rest: Vec<Path> = rest.collect();
        let reach = |mv: &Move| play(position.after(*mv), &rest).0;
        let furthest = routes.iter().map(reach).max().unwrap_or(0);
        routes.retain(|mv| reach(mv) == furthest);
        // If no route replays to the end, the real fault lies further on.
        if furthest < rest.len() {
            routes.truncate(1);
        }
    }
    match (&routes[..], path.squares()) {
        (&[only], _) => Ok(only),
        ([], Some(squares)) => Err(position.refusal(text, &squares)),
        ([], None) => Err(MoveError::illegal(text, position)),
        _ => Err(MoveError::ambiguous(text, routes)),
    }
}

/// How many of these moves can be played in a row, and where they lead.
/// Each fork takes pieces, so there are few.
pub(crate) fn play(mut position: Position, paths: &[Path]) -> (usize, Position) {
    for (index, path) in paths.iter().enumerate() {
        let Some(mv) = only_route(position, path) else {
            let forks = routes(position, path).into_iter();
            let onward = forks.map(|mv| play(position.after(mv), &paths[index + 1..]));
            let best = onward.max_by_key(|&(plies, _)| plies);
            return best.map_or((index, position), |(plies, end)| (index + 1 + plies, end));
        };
        position = position.after(mv);
    }
    (paths.len(), position)
}
