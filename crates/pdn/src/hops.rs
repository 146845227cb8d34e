//! A jump written a hop at a time, as in `8x15 15x24`.

use crate::token::{Kind, Token};

/// Makes one move of each run of hops. No reply can start where a hop has landed, so this never
/// changes a game that could be read without it.
pub(crate) fn join(tokens: &mut [Token]) {
    let mut first = 0;
    for index in 1..tokens.len() {
        let whole = tokens[index].path().and_then(|hop| tokens[first].path()?.then(hop));
        if let Some(whole) = whole {
            tokens[first].kind = Kind::Move(whole);
            tokens[first].span = tokens[first].span.through(tokens[index].span);
            tokens[index].kind = Kind::Nothing;
            // Some sites number each hop as a move.
            if matches!(tokens[index - 1].kind, Kind::Number { .. }) {
                tokens[index - 1].kind = Kind::Nothing;
            }
        } else if !matches!(tokens[index].kind, Kind::Number { .. } | Kind::Comment(_) | Kind::Mark)
        {
            first = index;
        }
    }
}
