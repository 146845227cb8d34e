//! `kingmoot train trust`

use std::path::PathBuf;

use kingmoot_lab::train_trust::{Fit, TrainTrust};

use crate::gate::Out;
use crate::progress::Progress;
use crate::{arguments, interrupt, output};

/// Fit the trust in each kind of positional reason on games from `kingmoot selfplay`
///
/// It reports how well each predicts on games held out, and drops those that do not. Ctrl-C fits
/// on the games examined so far. Use the result with the player key trust=FILE.
#[derive(clap::Args)]
pub struct Args {
    /// Files of games
    #[arg(required = true, value_name = "GAMES")]
    data: Vec<PathBuf>,
    /// The file of trusts to write
    #[arg(long, value_name = "FILE")]
    out: Out,
    /// Use at most this many games
    #[arg(short = 'n', long, value_name = "N", default_value_t = 3_000)]
    games: usize,
    /// Games examined at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    jobs: Option<usize>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let jobs = self.jobs.unwrap_or_else(arguments::all_cores);
        let training = TrainTrust { data: self.data, games: self.games, jobs };
        let mut progress = None;
        let show = move |done, total| {
            let progress = progress.get_or_insert_with(|| Progress::new(total as u64));
            progress.show(done as u64, format_args!("{done} games"));
        };
        let fits = training.run(&mut *self.out.claim()?, &interrupt::stop_on_ctrl_c()?, show)?;
        if self.json {
            return output::json(&serde_json::json!({ "reasons": fits }));
        }
        output::line(format_args!(
            "{:<27}{:>8}{:>8}{:>8}{:>8}{:>9}",
            "On games held out", "cases", "right", "chance", "z", "trust"
        ))?;
        for Fit { kind, trust, cases, right, chance, standard_errors } in fits {
            let trust = if trust > 0.0 { format!("{trust:.3}") } else { "dropped".into() };
            let (right, chance) = (100.0 * right, 100.0 * chance);
            output::line(format_args!(
                "{kind:<27}{cases:>8}{right:>7.1}%{chance:>7.1}%{standard_errors:>8.1}{trust:>9}"
            ))?;
        }
        Ok(())
    }
}
