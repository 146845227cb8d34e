//! An [`Analysis`] or a [`Review`](crate::review::Review), for people and for other programs.
//!
//! The wording and the layout of text, HTML and DOT may change. For programs there are the types
//! themselves, and their JSON through [`Analysis::to_json`](crate::Analysis::to_json) or `serde`.

mod apx;
mod diagram;
mod dot;
mod ending;
mod html;
mod opening_text;
mod player_text;
mod preparation;
mod review_text;
mod svg;
mod text;

use std::borrow::Cow;

pub use apx::apx;
pub use diagram::diagram;
pub use dot::dot;
#[doc(hidden)]
pub use ending::ending;
#[doc(hidden)]
pub use html::{html_page, unbroken};
pub use html::{review_html, review_html_parts};
pub use opening_text::opening_text;
#[doc(hidden)]
pub use player_text::player_text;
#[doc(hidden)]
pub use preparation::preparation_html;
pub use review_text::review_text;
#[doc(hidden)]
pub use svg::diagram_svg;
pub use text::text;

use crate::analysis::Analysis;

/// An analysis in today's words, and what a reader must be told if it was not saved in them.
#[doc(hidden)]
pub fn afresh(analysis: &Analysis) -> (Cow<'_, Analysis>, Option<String>) {
    let (shown, fate) = match analysis.reworded() {
        Ok(same @ Cow::Borrowed(_)) => return (same, None),
        Ok(reworded) => (reworded, "Its claims are worded afresh here".into()),
        Err(error) => (
            Cow::Borrowed(analysis),
            format!("Its sentences are unchecked, and it does not verify: {error}"),
        ),
    };
    (shown, Some(format!("This analysis was saved in an earlier wording. {fate}.")))
}

/// The columns that text is wrapped to.
const WIDTH: usize = 96;

/// Wraps at spaces only, so that no move is split at its dash.
fn wrap(text: &str, width: usize, first_indent: &str) -> String {
    let indent = " ".repeat(first_indent.chars().count());
    let options = textwrap::Options::new(width)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false)
        .initial_indent(first_indent)
        .subsequent_indent(&indent);
    textwrap::fill(text, options)
}
