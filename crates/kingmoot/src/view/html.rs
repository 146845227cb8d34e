//! Reviews as one page that needs no other file.

use std::borrow::Borrow;

use kingmoot_pdn::{Note, Record};

use kingmoot_rules::Color;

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
    let sections = games
        .into_iter()
        .zip(1..)
        .map(|((record, review), number)| section(record.borrow(), review.borrow(), number));
    let head = page_head("Kingmoot review", "")
        + r#"<h1>Kingmoot review</h1>
<p class="key">Verdicts, and all that the search rates or judges, are judgements. That a move wins
or loses a piece or the game is otherwise proven from the rules.</p>
"#;
    [head].into_iter().chain(sections).chain([PAGE_END.into()])
}

pub(super) const PAGE_END: &str = "</main>\n</body>\n</html>\n";

/// A page up to the start of its contents, with more style than a review's.
pub(super) fn page_head(title: &str, style: &str) -> String {
    html_head(title, &[include_str!("review.css"), style].concat()) + "<main>\n"
}

/// A page up to the start of its body. It may run no script and fetch nothing.
pub fn html_head(title: &str, style: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{}</title>
<style>
{style}</style>
</head>
<body>
"#,
        escaped(title),
    )
}

fn section(record: &Record, review: &Review, number: usize) -> String {
    let anchor = format!("game{number}-ply");
    let blamed = review.moves.iter().filter(|reviewed| reviewed.verdict.is_bad());
    let lessons: String =
        blamed.map(|reviewed| lesson(record, reviewed, &anchor, review.turning_point)).collect();
    let rows: String = review.moves.iter().map(|reviewed| row(record, reviewed)).collect();
    format!(
        r#"<section>
<h2>{}</h2>
{}<p>{}</p>
<figure>{}<figcaption>Red's expected share of the game, move by move. Each dot is a bad move.</figcaption></figure>
<p>{}</p>
{lessons}<article>{}<div><h3>The last position</h3><p><code>{}</code></p></div></article>
<details><summary>Every move</summary>
<table><tr><th>Move</th><th>Verdict</th><th>Reason</th></tr>
{rows}</table></details>
</section>
"#,
        escaped(&title(record)),
        comments(record, 0),
        escaped(&story(record, review)),
        svg::chart(review, &anchor),
        [Color::Red, Color::White].map(|side| errors(review, side)).join(" "),
        svg::board(&record.game().position(), &[]),
        record.game().position(),
    )
}

fn lesson(
    record: &Record,
    reviewed: &ReviewedMove,
    anchor: &str,
    turning_point: Option<usize>,
) -> String {
    let ReviewedMove { ply, side, verdict, .. } = *reviewed;
    let mut arrows = vec![(reviewed.mv, "played")];
    arrows.extend(reviewed.better.map(|better| (better, "better")));
    format!(
        r#"<article id="{anchor}{ply}">{}<div><h3>{} <span class="{verdict}">{side}'s {verdict}{}</span></h3><p>{}</p>{}<p class="key">The move played is drawn in yellow, and the better one in blue.</p></div></article>
"#,
        svg::board(&reviewed.position, &arrows),
        numbered(reviewed),
        if turning_point == Some(ply) { ": the turning point" } else { "" },
        escaped(&reviewed.text),
        comments(record, ply),
    )
}

fn row(record: &Record, reviewed: &ReviewedMove) -> String {
    format!(
        "<tr><td>{}</td><td class=\"{verdict}\">{verdict}</td><td>{}{}</td></tr>\n",
        numbered(reviewed),
        escaped(&reviewed.text),
        comments(record, reviewed.ply),
        verdict = verdict(reviewed),
    )
}

fn comments(record: &Record, ply: usize) -> String {
    let comments = record.main_line.notes(ply).iter().filter_map(Note::comment);
    let users = comments.filter(|comment| !crate::review::is_ours(comment));
    users.map(|comment| format!("<blockquote>{}</blockquote>", escaped(comment))).collect()
}

/// Text that stays text in a page.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
