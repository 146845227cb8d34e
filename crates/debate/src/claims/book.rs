//! The book's judgements of a move.

use crate::book;
use crate::evidence::{Finding, Findings};
use crate::witness::{Kind, Point, Witness};

/// The book speaks for its own moves. It objects to an unsound one where that is news: if people
/// play them, or the search finds nothing much wrong.
pub fn of(findings: &Findings, finding: &Finding) -> Option<Witness> {
    let reading = findings.brief.book?;
    let branch = reading.entry.branches.iter().find(|branch| branch.mv == finding.mv)?;
    let (score, best) = (book::score(branch), book::score(reading.entry.best()));
    let is_news =
        branch.results.games > 0 || (finding.evaluation.is_some() && !findings.is_worse(finding));
    let kind = match () {
        _ if reading.choice == Some(finding.mv) => Kind::BookChoice,
        _ if book::is_book_move(&reading.entry, branch) => Kind::BookMove,
        _ if is_news && !book::is_sound(score, best) => Kind::BookDoubts,
        _ => return None,
    };
    let total = u32::try_from(reading.entry.games()).unwrap_or(u32::MAX);
    Some(Witness::claiming(kind, Point::Book { score, games: branch.results.games, total }))
}
