//! `kingmoot eval`

use kingmoot_lab::eval::{Eval, Event, GAMES, Matchup};
use kingmoot_players::MOST_DEPTH;

use crate::gate::{Out, Spec};
use crate::progress::Progress;
use crate::{arguments, interrupt, output};

/// Measure a player against the random and minimax baselines
///
/// Each game starts from a different two-move opening. Ctrl-C reports the finished games.
#[derive(clap::Args)]
#[command(after_help = arguments::PLAYERS_HELP)]
pub struct Args {
    /// The player to measure
    #[arg(long, value_name = "SPEC", default_value = "engine")]
    player: Spec,
    /// Games against each opponent, half with each colour: an even number from 2 to 48
    #[arg(short = 'n', long, value_name = "N", default_value_t = 24, value_parser = games)]
    games: usize,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The depths of the minimax opponents
    #[arg(long, value_name = "D,...", value_delimiter = ',', default_value = "1,2,4", value_parser = depth)]
    minimax_depths: Vec<u32>,
    /// For each lost game, name the move that threw it away, a better one, and the punishment
    #[arg(long)]
    mine_losses: bool,
    /// Save the games in this file, replacing it
    #[arg(long, value_name = "FILE")]
    pdn: Option<Out>,
    /// Games played at once [default: enough to fill the cores]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    jobs: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let Self { games, seed, minimax_depths: depths, jobs, mine_losses, pdn, .. } = self;
        let total = (games * (depths.len() + 1)) as u64;
        let eval = Eval { player: self.player.read()?, games, seed, depths, jobs, mine_losses };
        let mut pdn = pdn.as_ref().map(Out::claim).transpose()?;
        eval.player.warning().into_iter().for_each(output::warning);
        let (mut progress, mut played) = (Progress::new(total), 0);
        let show = move |event: Event| match event {
            Event::Game(Matchup { tally, opponent, .. }) => {
                played += 1;
                progress.show(played, format_args!("{tally} against {opponent}"));
            }
            Event::Mined(done, lost) => {
                let share = total * done as u64 / lost as u64;
                progress.show(share, format_args!("searched {done} of {lost} lost games"));
            }
        };
        let (report, saved) = eval.run(pdn.as_deref_mut(), &interrupt::stop_on_ctrl_c()?, show)?;
        output::unusable_tables(eval.player.table_problems());
        let printed = if self.json { output::json(&report) } else { output::line(&report) };
        saved?;
        printed
    }
}

fn games(text: &str) -> Result<usize, String> {
    let games = text.parse().ok().filter(|games| GAMES.contains(games) && games % 2 == 0);
    games.ok_or_else(|| {
        let (least, most) = GAMES.into_inner();
        format!("expected an even number from {least} to {most}. For more games, use `match`")
    })
}

fn depth(text: &str) -> Result<u32, String> {
    let depth = text.trim().parse().ok().filter(|depth| (1..=MOST_DEPTH).contains(depth));
    depth.ok_or_else(|| format!("expected depths from 1 to {MOST_DEPTH}, such as 1,2,4"))
}
