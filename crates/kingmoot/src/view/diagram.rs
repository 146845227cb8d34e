//! A board in plain text.

use kingmoot_rules::{Color, Piece, Position, Role, Square};

/// The board with Red at the top, beside a key to the squares' numbers. Men are `r` and `w`, and
/// kings `R` and `W`.
pub fn diagram(position: &Position) -> String {
    let piece = |square: Square| match position.piece_at(square) {
        Some(Piece { color: Color::Red, role: Role::Man }) => "r",
        Some(Piece { color: Color::Red, role: Role::King }) => "R",
        Some(Piece { color: Color::White, role: Role::Man }) => "w",
        Some(Piece { color: Color::White, role: Role::King }) => "W",
        None => ".",
    };
    let row = |row: u8| {
        let cells = |cell: &dyn Fn(Square) -> String| -> String {
            (0..8)
                .map(|column| format!("{:>2}", Square::at(row, column).map_or(String::new(), cell)))
                .collect()
        };
        let line = format!(
            "  |{} |    {}",
            cells(&|square| piece(square).into()),
            cells(&|square| square.to_string())
        );
        line.trim_end().to_string()
    };
    let edge = format!("  +{}+", "-".repeat(17));
    [edge.clone()].into_iter().chain((0..8).map(row)).chain([edge]).collect::<Vec<_>>().join("\n")
}
