//! `kingmoot verify`

use std::path::PathBuf;

use anyhow::{Context, anyhow};
use kingmoot::{Analysis, Tables, Verified, VerifyError};

use super::analyze::build_tables;
use crate::{gate, output};

/// Check a saved `analyze --json` with no search: its facts, claims and choice, and its sentences if they are of this release
#[derive(clap::Args)]
pub struct Args {
    /// The saved analysis, or - for standard input
    file: PathBuf,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (input, name) = gate::open(&self.file)?;
        let analysis = Analysis::read(input).with_context(|| format!("cannot read {name}"))?;
        let tables = Tables::find();
        let verified = analysis.verify_with(&tables);
        output::unusable_tables(tables.problems());
        let Verified { facts, judgements, claims, sentences, .. } =
            verified.map_err(|error| match error {
                VerifyError::MissingTable { pieces, .. } => {
                    anyhow!("{name} does not verify: {error}. {}", build_tables(pieces))
                }
                _ => anyhow!("{name} does not verify: {error}"),
            })?;
        let choice = analysis
            .best
            .map_or("there is no legal move".into(), |best| format!("the debate chooses {best}"));
        let words = match sentences {
            true => "Every sentence says what its evidence says.",
            false => "Its sentences are of an earlier wording, and are UNCHECKED.",
        };
        output::line(format_args!(
            "Verified: {choice}. Facts checked: {facts}. Claims replayed: {claims}. Judgements taken as given: {}.\n\
             {words} Taken on trust: the search's values, that its lines are the best play, the book's word, \
             and which moves look natural.",
            judgements - claims
        ))?;
        if !sentences {
            output::line(format_args!("In today's words: {}", analysis.reworded()?.summary))?;
        }
        Ok(())
    }
}
