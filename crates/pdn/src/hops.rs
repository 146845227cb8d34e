//! A jump written a hop at a time, as in `8x15 15x24`.

use crate::token::{Kind, Token};

/// Makes one move of each run of hops. No reply can start where a hop has landed, so this never
/// changes a game that could be read without it.
pub(crate) fn join(tokens: &mut [Token]) {
    let mut last_move: Option<usize> = None;
    for index in 0..tokens.len() {
        match tokens[index].kind {
            Kind::Move(hop) => {
                let joined =
                    last_move.and_then(|first| Some((first, tokens[first].path()?.then(&hop)?)));
                let Some((first, path)) = joined else {
                    last_move = Some(index);
                    continue;
                };
                tokens[first].kind = Kind::Move(path);
                tokens[first].span = tokens[first].span.through(tokens[index].span);
                tokens[index].kind = Kind::Nothing;
                // Some sites number each hop as a move.
                for token in &mut tokens[first..index] {
                    if matches!(token.kind, Kind::Number { .. }) {
                        token.kind = Kind::Nothing;
                    }
                }
                last_move = Some(first);
            }
            Kind::Number { .. } | Kind::Comment(_) | Kind::Mark => {}
            _ => last_move = None,
        }
    }
}
