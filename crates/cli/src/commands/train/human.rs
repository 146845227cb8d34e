//! `kingmoot train human`

use std::path::PathBuf;

use kingmoot_lab::train_human::{Agreement, Report, SEARCH_NODES, TrainHuman};

use crate::games::Games;
use crate::gate::Out;
use crate::progress::Progress;
use crate::{interrupt, output};

const BAR_STEPS: u64 = 1000;

/// Learn which move a person plays, from a PDN file of people's games
///
/// It needs thousands of games. One in ten is held out, and it reports how often it names the moves
/// of those. Use the result with the player human,model=FILE.
#[derive(clap::Args)]
pub struct Args {
    /// The games, or - for standard input
    #[arg(value_name = "GAMES")]
    games: PathBuf,
    /// The model's file to write
    #[arg(long, value_name = "FILE")]
    out: Out,
    /// Passes over the games
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u32).range(1..=1000))]
    epochs: u32,
    /// Seeds the first weights and the order of the moves
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Compare with the search on this many of the moves held out
    #[arg(long, value_name = "N", default_value_t = 1000)]
    compare: usize,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let (mut file, mut games) = (Games::open(&self.games)?, Vec::new());
        while let Some(record) = file.next()? {
            games.extend(record.ok().map(|record| record.game().clone()));
        }
        let training =
            TrainHuman { games, epochs: self.epochs, seed: self.seed, searched: self.compare };
        let mut progress = Progress::new(BAR_STEPS);
        let tell = move |step: &str, done| progress.show((done * BAR_STEPS as f64) as u64, step);
        let report = training.run(&mut *self.out.claim()?, &interrupt::stop_on_ctrl_c()?, tell)?;
        if self.json { output::json(&report) } else { show(&report) }?;
        file.finish()
    }
}

fn show(Report { repeats, games, moves, held_out, agreement }: &Report) -> anyhow::Result<()> {
    output::line(format_args!(
        "Games: {games} learned from, with {moves} unforced moves; {held_out} held out; \
         {repeats} left out as repeats\n\n\
         {:<20}{:>8}{:>8}{:>8}   The search at {SEARCH_NODES} nodes",
        "Moves held out", "count", "model", "glance"
    ))?;
    for row in agreement.iter().filter(|row| row.moves > 0) {
        let Agreement { part, moves, searched, .. } = row;
        let [model, glance, search, lead, margin] =
            [row.model, row.glance, row.search, row.lead, row.margin].map(|share| 100.0 * share);
        let compared = match searched {
            0 => String::new(),
            _ => {
                format!("   {search:.1}% of {searched}; the model leads by {lead:+.1} ±{margin:.1}")
            }
        };
        output::line(format_args!("{part:<20}{moves:>8}{model:>7.1}%{glance:>7.1}%{compared}"))?;
    }
    Ok(())
}
