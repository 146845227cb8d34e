//! `kingmoot analyze`

use kingmoot::{Engine, Settings, view};

use crate::arguments::{self, LimitArgs};
use crate::{interrupt, output};

/// Debate one position: the best move, and the reasons for and against every legal move
///
/// With no limit given it thinks for at most one second. Ctrl-C prints what it has so far.
#[derive(clap::Args)]
pub struct Args {
    /// The position, such as "W:W19,27,31:B5,12,17" [default: the start]
    fen: Option<String>,
    /// Moves to play first, such as "11-15 23-19". They count towards the draw rules
    #[arg(long, value_name = "MOVES")]
    moves: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Search threads
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    threads: Option<usize>,
    /// Print the whole analysis as JSON, proofs included
    #[arg(long, group = "format")]
    json: bool,
    /// Print the debate as a Graphviz graph
    #[arg(long, group = "format")]
    dot: bool,
    /// Print the crisp layer for argumentation solvers
    #[arg(long, group = "format")]
    apx: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let start = arguments::position(self.fen.as_deref())?;
        let game = kingmoot::pdn::read_moves(start, self.moves.as_deref().unwrap_or(""))?;
        let mut settings = Settings::default();
        settings.limits = self.limits.given().unwrap_or(settings.limits);
        settings.limits.stop = Some(interrupt::stop_on_ctrl_c()?);
        settings.threads = self.threads.unwrap_or(settings.threads);

        let analysis = Engine::try_new(settings)?.analyze(&game);
        if self.json {
            output::json(&analysis)
        } else if self.dot {
            output::line(view::dot(&analysis))
        } else if self.apx {
            output::line(view::apx(&analysis))
        } else {
            output::line(view::text(&analysis))
        }
    }
}
