//! Moves printed down columns, as old books and newspapers have them.
//!
//! ```text
//! 11-15   8-11   4- 8
//! 23-19  22-17  17-13
//! ```

use crate::replay::own_moves;
use crate::token::{Gap, Kind, Token};

/// A page holds far fewer, and this spares a copy of a huge game.
const MOST_TOKENS: usize = 10_000;

/// The tokens in the order of their columns, if the moves stand in a table.
pub(crate) fn read_down(tokens: &[Token]) -> Option<Vec<Token>> {
    let is_number = |token: &Token| matches!(token.kind, Kind::Number { dotted: true });
    let first = tokens.iter().position(|token| is_number(token) || token.path().is_some())?;
    let starts_cell: fn(&Token) -> bool =
        if is_number(&tokens[first]) { is_number } else { |token| token.path().is_some() };
    let last = tokens.iter().rposition(|token| token.path().is_some())?;
    let is_below = |token: &Token| token.gap >= Gap::Line;
    let end = (last + 1..tokens.len()).find(|&end| is_below(&tokens[end])).unwrap_or(tokens.len());
    let has_variation = own_moves(tokens).count() < tokens.iter().filter_map(Token::path).count();
    if tokens.len() > MOST_TOKENS || has_variation {
        return None;
    }
    let (mut ordered, mut is_table) = (tokens[..first].to_vec(), false);
    for table in tokens[first..end].chunk_by(|_, next| next.gap < Gap::Paragraph) {
        let rows: Vec<Vec<&[Token]>> = table
            .chunk_by(|_, next| !is_below(next))
            .map(|row| row.chunk_by(|_, next| !starts_cell(next)).collect())
            .collect();
        let (widest, narrowest) = (rows[0].len(), rows[rows.len() - 1].len());
        // Only the last column may be short.
        if !rows.is_sorted_by(|above, below| above.len() >= below.len()) || widest > narrowest + 1 {
            return None;
        }
        is_table |= widest > 1 && rows.len() > 1;
        for column in 0..widest {
            ordered.extend(rows.iter().filter_map(|row| row.get(column)).copied().flatten());
        }
    }
    ordered.extend(&tokens[end..]);
    is_table.then_some(ordered)
}
