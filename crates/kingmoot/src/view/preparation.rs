//! A preparation as a page to print.

use kingmoot_rules::{Color, Position};
use kingmoot_words::english;
use maud::{Markup, html};

use super::html::{STYLE, html_page, passage, unbroken};
use super::svg;
use crate::preparation::{MainLine, Pitfall, Preparation, Step};

/// A page with no script that needs no other file: each side's lines, and then the key positions.
pub fn preparation_html(preparation: &Preparation) -> String {
    let (game, title) = (&preparation.game, preparation.title());
    let contents = html! {
        header {
            (svg::board(&game.position(), &[]))
            div {
                h1 { (title) }
                p.moves { b { (english::line(game.moves())) } }
                p {
                    (game.position().turn()) " to move. Each side's lines give it one move at every "
                    "turn, against the opponent's likeliest ones."
                }
                p.key {
                    "A star marks an only move: every other is clearly worse. A trap is a move that "
                    "looks natural, or that masters played, and that leaves its side clearly worse "
                    "off. A letter leads to a diagram, where the right move is a solid line and the "
                    "wrong one is dotted. Grey moves repeat an earlier line."
                }
                p.key {
                    "The lines and the marks come from Kingmoot's book. They are judgements, and "
                    "may be wrong."
                }
            }
        }
        @for (side, lines) in &preparation.sides { (section(preparation, *side, lines)) }
        section.positions {
            @if !preparation.key_positions.is_empty() { h2 { "Only moves and traps" } }
            @for position in &preparation.key_positions { (key_position(preparation, position)) }
        }
    };
    html_page(&title, &[STYLE, include_str!("preparation.css")], html! { main { (contents) } })
}

fn section(preparation: &Preparation, side: Color, lines: &[MainLine]) -> Markup {
    html! {
        section {
            h2 { "Playing " (side) }
            ol {
                @for line in lines {
                    li.moves {
                        @for (place, step) in line.steps.iter().enumerate() {
                            @if place < line.shared {
                                span.shared { (starred(step)) } " "
                            } @else {
                                (annotated(preparation, step, place == line.shared && place > 0))
                            }
                        }
                        em { (line.ending()) }
                    }
                }
            }
        }
    }
}

fn starred(Step { played, .. }: &Step) -> Markup {
    html! { (played.mv) @if played.only { "*" } }
}

/// A move with the letter of its position, or else with any traps there that caught a master.
fn annotated(preparation: &Preparation, step: &Step, is_turning: bool) -> Markup {
    let letter = letter(preparation, &step.position);
    let mv = html! {
        (starred(step))
        @if let Some(letter) = letter { sup { a href={ "#" (letter) } { (letter) } } }
    };
    let pitfall = preparation.pitfalls.get(&step.position).filter(|_| letter.is_none());
    let traps = pitfall.into_iter().flat_map(|pitfall| &pitfall.failures);
    html! {
        @if is_turning { b { (mv) } } @else { span { (mv) } }
        " "
        @for trap in traps.filter(|trap| trap.games > 0) { span { "(not " (trap.mv) "?)" } " " }
    }
}

fn letter(preparation: &Preparation, position: &Position) -> Option<char> {
    ('A'..)
        .zip(&preparation.key_positions)
        .find(|(_, key)| *key == position)
        .map(|(letter, _)| letter)
}

fn key_position(preparation: &Preparation, position: &Position) -> Markup {
    let Pitfall { game, best, failures, .. } = &preparation.pitfalls[position];
    let letter = letter(preparation, position).unwrap_or_default();
    let moves = &game.moves()[preparation.game.moves().len()..];
    html! {
        article id=(letter) {
            (svg::board(position, &[(failures[0].mv, "played"), (best.mv, "better")]))
            div {
                h3 {
                    (letter) ". " (position.turn()) " to move: " (best.mv) " is "
                    @if best.only { "the only move" } @else { "the book's choice" }
                }
                p.key { @if !moves.is_empty() { "After " (unbroken(&english::line(moves))) } }
                @for failure in failures {
                    @if let Some(reason) = &failure.reason {
                        p { b { (passage(failure.headline().spans())) } " " (passage(reason.spans())) }
                    }
                }
            }
        }
    }
}
