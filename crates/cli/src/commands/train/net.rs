//! `kingmoot train net`

use std::path::{Path, PathBuf};

use kingmoot_lab::train_net::{self, TrainNet};
use kingmoot_search::network::{STAGES, Weights};

use crate::gate::Out;
use crate::progress::Progress;
use crate::{arguments, interrupt, output};

const BAR_STEPS: u64 = 1000;

/// Train the engine's network on games from `kingmoot selfplay`
///
/// The network is saved after each pass over the positions, so Ctrl-C keeps the last finished one.
#[derive(clap::Args)]
pub struct Args {
    /// Files of games
    #[arg(required = true, value_name = "GAMES")]
    data: Vec<PathBuf>,
    /// The network file to write
    #[arg(long, value_name = "FILE", value_parser = Out::parser(&[], Some("from")))]
    out: Out,
    /// Go on from this network, or from "built-in" [default: random weights]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The share of that network to keep in the result: one number, or one for each of the six
    /// stages, from the fewest pieces to the most
    #[arg(long, value_name = "SHARE,…", requires = "from", value_delimiter = ',', value_parser = arguments::number_in(0.0..=1.0))]
    keep: Vec<f64>,
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u32).range(1..))]
    epochs: u32,
    /// The learning rate at the start
    #[arg(long, value_name = "R", default_value_t = 0.008, value_parser = arguments::number_in(0.000_001..=1.0))]
    rate: f64,
    /// From 0, to learn each position's own score, to 1, to learn the one that it led to
    #[arg(long, value_name = "H", default_value_t = 0.7, value_parser = arguments::number_in(0.0..=1.0))]
    hindsight: f64,
    /// The same seed and games give the same network
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let Self { data, out, from, keep, epochs, rate, hindsight, seed } = self;
        let keep = match keep[..] {
            [] => [0.0; STAGES],
            [share] => [share; STAGES],
            _ => keep.try_into().map_err(|shares: Vec<_>| {
                anyhow::anyhow!("--keep takes one share or {STAGES}, not {}", shares.len())
            })?,
        };
        let start = match from {
            Some(name) if name == Path::new("built-in") => Some(Weights::embedded()),
            from => from.as_deref().map(Weights::load).transpose()?,
        };
        let (keep, rate, hindsight) =
            (keep.map(|share| share as f32), rate as f32, hindsight as f32);
        let training = TrainNet { data, start, keep, epochs, rate, hindsight, seed };
        let mut out = out.claim()?;
        let (mut progress, mut positions) = (Progress::new(BAR_STEPS), 0);
        let finished = training.run(&mut out, &interrupt::stop_on_ctrl_c()?, move |event| match event {
            train_net::Progress::Read(count) => {
                positions = count;
                progress.show(0, format_args!("reading: {positions} positions"));
            }
            train_net::Progress::Trained(share) => {
                let done = (share * BAR_STEPS as f64) as u64;
                progress.show(done, format_args!("training on {positions} positions"));
            }
            train_net::Progress::Epoch { number, loss, held_out_loss } => progress.note(format_args!(
                "epoch {number} of {epochs}: loss {loss:.6}, on games held out {held_out_loss:.6}"
            )),
        })?;
        anyhow::ensure!(finished > 0, "interrupted in the first epoch, so no network was written");
        if training.start == Some(Weights::load(out.saved_in())?) {
            output::warning(
                "the network is unchanged, since every step was too small for its integers: \
                 use more games, a higher --rate or a lower --keep",
            );
        }
        output::line(format_args!(
            "{} holds the network after {finished} of {epochs} epochs",
            out.saved_in().display()
        ))
    }
}
