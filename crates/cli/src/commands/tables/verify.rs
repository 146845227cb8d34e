//! `kingmoot tables verify`

use kingmoot_rules::counted;
use kingmoot_tables::{AuditError, Audited, audit, audit_slices};

use super::{Folder, pieces, watchers};
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Check positions of up to this many pieces [default: all that there are]
    #[arg(long, value_name = "N", value_parser = pieces())]
    pieces: Option<u32>,
    /// Check only this many random positions of each slice, which is much quicker
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "100")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    sample: Option<u32>,
    #[command(flatten)]
    folder: Folder,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let tables = &self.folder.open()?;
        if let Some(folder) = self.folder.path().filter(|_| !tables.has_files()) {
            output::note(format_args!(
                "{} holds no table, so these are the built-in ones.",
                folder.display()
            ));
        }
        let (pieces, watcher) =
            (self.pieces.unwrap_or(tables.most_pieces()), watchers("checking")?);
        let sliced = audit_slices(tables, pieces, self.sample, &mut watcher())?;
        for (pieces, audited) in (2..).zip(&sliced) {
            let Audited { positions, spoiled, slices, .. } = audited;
            let all = if self.sample.is_some() { "a sample of" } else { "all" };
            let slices = counted(*slices, "slice", "slices");
            output::line(format_args!(
                "{pieces} pieces, {slices}: {all} {positions} positions agree with their successors, and the forty-move rule spoils {spoiled}"
            ))?;
        }
        if self.sample.is_none() || sliced.is_empty() {
            for (pieces, count) in (2..).zip(audit(tables, pieces, &mut watcher())?) {
                output::line(format_args!(
                    "{pieces} pieces: all {count} positions agree with their successors"
                ))?;
            }
        }
        match sliced.iter().map(|audited| audited.missing).sum() {
            0 => Ok(()),
            slices => Err(AuditError::MissingSlices { slices, pieces }.into()),
        }
    }
}
