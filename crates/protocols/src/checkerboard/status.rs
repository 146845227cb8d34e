//! The line in CheckerBoard's status bar.

use kingmoot::{Analysis, Bound, Probe};

use crate::plain;
use crate::think::{Purpose, expected_line};

/// The bar is short, so the move and its reason come before the figures.
pub fn status(analysis: &Analysis, purpose: Purpose) -> String {
    let search = &analysis.search;
    let figures =
        format!("depth {}, {} nodes, {:.2} s", search.depth, search.nodes, search.seconds);
    let scores =
        |count| analysis.moves.iter().take(count).map(scored).collect::<Vec<_>>().join(", ");
    let line: Vec<String> = expected_line(analysis).iter().map(ToString::to_string).collect();
    let scores = scores(if purpose == Purpose::Analyze { usize::MAX } else { 1 });
    plain(&format!("{scores} | {} | {figures} | {}", analysis.summary, line.join(" ")))
}

fn scored(probe: &Probe) -> String {
    let Some(evaluation) = &probe.evaluation else { return probe.mv.to_string() };
    let bound = match evaluation.bound {
        Bound::Exact => "",
        Bound::AtLeast => "at least ",
        Bound::AtMost => "at most ",
    };
    format!("{} {bound}{}", probe.mv, evaluation.score)
}
