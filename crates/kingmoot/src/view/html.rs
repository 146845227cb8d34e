//! Reviews as one page that needs no other file.

use std::borrow::Borrow;

use kingmoot_debate::{Span, Step};
use kingmoot_pdn::{Note, Record};
use kingmoot_rules::Color;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::review_text::{errors, story, title, verdict};
use super::svg;
use crate::review::{Review, ReviewedMove, numbered};

/// A self-contained HTML page with no script: for each game its story, a chart, a diagram of each bad move,
/// and every move with its reason and the record's own comments.
pub fn review_html<'a>(games: impl IntoIterator<Item = (&'a Record, &'a Review)>) -> String {
    review_html_parts(games).collect()
}

/// The same page, a game at a time, so that it need never be whole in memory.
#[doc(hidden)]
pub fn review_html_parts(
    games: impl IntoIterator<Item = (impl Borrow<Record>, impl Borrow<Review>)>,
) -> impl Iterator<Item = String> {
    let sections = games.into_iter().zip(1..).map(|((record, review), number)| {
        section(record.borrow(), review.borrow(), number).into_string()
    });
    let opening = html! {
        h1 { "Kingmoot review" }
        p.key {
            "Verdicts, and all that the search rates or judges, are judgements. That a move wins "
            "or loses a piece or the game is otherwise proven from the rules."
        }
    };
    let mut start = html_page("Kingmoot review", &[STYLE], html! { main { (opening) } });
    let end = start.split_off(start.len() - "</main></body></html>".len());
    [start].into_iter().chain(sections).chain([end])
}

/// The style of a review, which a preparation adds to.
pub(super) const STYLE: &str = include_str!("review.css");

/// A page that may run no script and fetch nothing.
pub fn html_page(title: &str, styles: &[&'static str], body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy"
                    content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(styles.concat())) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

/// Text in which no move is broken across two lines at its dash.
pub fn unbroken(text: &str) -> Markup {
    html! {
        @for (index, word) in text.split(' ').enumerate() {
            @if index > 0 { " " }
            @if word.contains('-') { span { (word) } } @else { (word) }
        }
    }
}

/// Words in which quoted moves carry their line, for a program to play and for a pointer to show.
pub(super) fn passage(spans: &[Span]) -> Markup {
    html! {
        @for span in spans {
            @let line = span.line.iter().map(Step::to_string).collect::<Vec<_>>().join(" ");
            @if line.is_empty() { (span.text) } @else { span data-line=(line) title=(line) { (unbroken(&span.text)) } }
        }
    }
}

fn reason(reviewed: &ReviewedMove) -> Markup {
    if reviewed.spans.is_empty() {
        html! { (reviewed.text) }
    } else {
        passage(&reviewed.spans)
    }
}

fn section(record: &Record, review: &Review, number: usize) -> Markup {
    let anchor = format!("game{number}-ply");
    let last = record.game().position();
    html! {
        section {
            h2 { (title(record)) }
            (comments(record, 0))
            p { (story(record, review)) }
            figure {
                (svg::chart(review, &anchor))
                figcaption { "Red's expected share of the game, move by move. Each dot is a bad move." }
            }
            p { (errors(review, Color::Red)) " " (errors(review, Color::White)) }
            @for reviewed in review.moves.iter().filter(|reviewed| reviewed.verdict.is_bad()) {
                (lesson(record, reviewed, &anchor, review.turning_point))
            }
            article { (svg::board(&last, &[])) div { h3 { "The last position" } p { code { (last) } } } }
            details {
                summary { "Every move" }
                table {
                    tr { th { "Move" } th { "Verdict" } th { "Reason" } }
                    @for reviewed in &review.moves { (row(record, reviewed)) }
                }
            }
        }
    }
}

fn lesson(
    record: &Record,
    reviewed: &ReviewedMove,
    anchor: &str,
    turning_point: Option<usize>,
) -> Markup {
    let ReviewedMove { ply, side, verdict, .. } = *reviewed;
    let mut arrows = vec![(reviewed.mv, "played")];
    arrows.extend(reviewed.better.map(|better| (better, "better")));
    html! {
        article id={ (anchor) (ply) } {
            (svg::board(&reviewed.position, &arrows))
            div {
                h3 {
                    (numbered(reviewed)) " "
                    span class=(verdict) {
                        (side) "'s " (verdict)
                        @if turning_point == Some(ply) { ": the turning point" }
                    }
                }
                p { (reason(reviewed)) }
                (comments(record, ply))
                p.key { "The move played is drawn in yellow, and the better one in blue." }
            }
        }
    }
}

fn row(record: &Record, reviewed: &ReviewedMove) -> Markup {
    let verdict = verdict(reviewed);
    html! {
        tr {
            td { (numbered(reviewed)) }
            td class=(verdict) { (verdict) }
            td { (reason(reviewed)) (comments(record, reviewed.ply)) }
        }
    }
}

fn comments(record: &Record, ply: usize) -> Markup {
    let comments = record.main_line.notes(ply).iter().filter_map(Note::comment);
    html! {
        @for comment in comments.filter(|comment| !crate::review::is_ours(comment)) {
            blockquote { (comment) }
        }
    }
}
