//! Diagrams and charts. Those of a review's page take their colours from its style sheet.

use kingmoot_rules::{Color, Move, Position, Role, Square};
use maud::{Markup, html};

use crate::review::Review;

const CELL: u32 = 40;
const BOARD: u32 = 8 * CELL;
const CHART_WIDTH: f64 = 800.0;
const CHART_HEIGHT: f64 = 160.0;

/// Light squares and dark outlines, which print well in grey too.
const PRINT_STYLE: &str = ".light{fill:#fff}.dark{fill:#c5d1bc}\
    .red{fill:#a82219;stroke:#222}.white{fill:#fff;stroke:#222;stroke-width:1.5}\
    .crown{fill:#f2c230;stroke:#222}text{fill:#222;font:bold 9px sans-serif}";

/// A board that needs no style sheet, with one side's back row at the bottom.
pub fn diagram_svg(position: &Position, bottom: Color) -> String {
    let size = BOARD + 4;
    let diagram = html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(size) height=(size)
            viewBox={ "-2 -2 " (size) " " (size) } role="img" aria-label=(position) {
            style { (PRINT_STYLE) }
            rect x="-2" y="-2" width=(size) height=(size) {}
            (squares(position, bottom))
        }
    };
    diagram.into_string()
}

fn centre(square: Square) -> (u32, u32) {
    (u32::from(square.column()) * CELL + CELL / 2, u32::from(square.row()) * CELL + CELL / 2)
}

fn squares(position: &Position, bottom: Color) -> Markup {
    html! {
        rect.light width=(BOARD) height=(BOARD) {}
        @for square in Square::all() {
            @let (x, y) = centre(square.relative_to(!bottom));
            @let (left, top) = (x - CELL / 2, y - CELL / 2);
            rect.dark x=(left) y=(top) width=(CELL) height=(CELL) {}
            @if let Some(piece) = position.piece_at(square) {
                @let class = if piece.color == Color::Red { "red" } else { "white" };
                circle class=(class) cx=(x) cy=(y) r="14" {}
                @if piece.role == Role::King {
                    path.crown d={ "M" (x) " " (y) "m-8 5-1-10 5 4 4-7 4 7 5-4-1 10z" } {}
                }
            }
            text x=(left + 1) y=(top + 8) { (square) }
        }
    }
}

/// A board with Red at the top, and a line for each move in its own class.
pub fn board(position: &Position, moves: &[(Move, &str)]) -> Markup {
    html! {
        svg.board viewBox={ "0 0 " (BOARD) " " (BOARD) } role="img" aria-label=(position) {
            (squares(position, Color::White))
            @for (mv, class) in moves {
                g class=(class) {
                    polyline points={ @for (x, y) in mv.path().map(centre) { (x) "," (y) " " } } {}
                    @let (x, y) = centre(mv.to());
                    circle cx=(x) cy=(y) r="5" {}
                }
            }
        }
    }
}

/// Red's expected share after each move. Each bad move is a dot that links to `#{anchor}{ply}`.
pub fn chart(review: &Review, anchor: &str) -> Markup {
    let x = |ply: usize| format!("{:.1}", CHART_WIDTH * ply as f64 / review.moves.len() as f64);
    let y = |share: f64| format!("{:.1}", CHART_HEIGHT * (1.0 - share));
    let start = review.moves.first().map_or(0.5, |first| {
        if first.side == Color::Red {
            first.expected + first.loss
        } else {
            first.expected - first.loss
        }
    });
    html! {
        svg.chart viewBox={ "-8 -8 " (CHART_WIDTH + 16.0) " " (CHART_HEIGHT + 16.0) }
            aria-label="Red's expected share of the game" {
            rect width=(CHART_WIDTH) height=(CHART_HEIGHT) {}
            path.share d={
                "M0 " (CHART_HEIGHT) "V" (y(start))
                @for reviewed in &review.moves { "L" (x(reviewed.ply)) " " (y(reviewed.expected)) }
                "V" (CHART_HEIGHT) "z"
            } {}
            path.level d={ "M0 " (y(0.5)) "H" (CHART_WIDTH) } {}
            @for bad in review.moves.iter().filter(|reviewed| reviewed.verdict.is_bad()) {
                a href={ "#" (anchor) (bad.ply) } {
                    circle class=(bad.verdict) cx=(x(bad.ply)) cy=(y(bad.expected)) r="7" {
                        title { (bad.mv) ": " (bad.verdict) }
                    }
                }
            }
        }
    }
}
