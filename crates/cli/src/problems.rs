//! A file of problems or games, as `solve` and `puzzles` read it.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use kingmoot_lessons::problem::{self, Problem};
use kingmoot_rules::counted;

use crate::games::MOST_WARNINGS;
use crate::{arguments, output};

/// The file is held in memory. This is room for about 100,000 games.
const MOST_MEGABYTES: u64 = 64;

/// The good entries, and whether all were good. Errors and warnings are shown as they are met.
pub fn read(file: &Path) -> anyhow::Result<(Vec<Problem>, anyhow::Result<()>)> {
    let ((input, name), mut bytes) = (arguments::open(file)?, Vec::new());
    let most = MOST_MEGABYTES << 20;
    input.take(most + 1).read_to_end(&mut bytes).with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= most, "{name} is over {MOST_MEGABYTES} MB: split it");
    let entries: Vec<_> = problem::read(&bytes[..]).collect();
    ensure!(!entries.is_empty(), "{name} is empty: it holds no games or positions");

    let warnings = entries.iter().flatten().flat_map(|problem| &problem.warnings);
    warnings.take(MOST_WARNINGS).for_each(|warning| output::warning(format!("{name}: {warning}")));
    let total = entries.len();
    let shown = |error: &String| output::error(format!("{name}: {error}"));
    let good: Vec<Problem> =
        entries.into_iter().flat_map(|entry| entry.inspect_err(shown)).collect();
    ensure!(!good.is_empty(), "nothing in {name} could be read");
    let all_read = match total - good.len() {
        0 => Ok(()),
        bad => Err(anyhow!("{} of {total} could not be read", counted(bad, "entry", "entries"))),
    };
    Ok((good, all_read))
}
