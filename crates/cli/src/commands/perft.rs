//! `kingmoot perft`

use std::time::Instant;

use crate::{arguments, output};

/// Count the move sequences of a given length, to check and time the move generator
#[derive(clap::Args)]
pub struct Args {
    /// The length in plies
    #[arg(value_parser = clap::value_parser!(u32).range(0..=64))]
    depth: u32,
    /// The position [default: the start]
    fen: Option<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let position = arguments::position(self.fen.as_deref())?;
        let start = Instant::now();
        let mut total = u64::from(self.depth == 0);
        if let Some(rest) = self.depth.checked_sub(1) {
            for mv in position.legal_moves() {
                let leaves = kingmoot_rules::perft(&position.after(mv), rest);
                output::line(format_args!("{mv}: {leaves}"))?;
                total += leaves;
            }
        }
        output::note(format_args!("{:.3} s", start.elapsed().as_secs_f64()));
        output::line(total)
    }
}
