//! `kingmoot match`

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use kingmoot_lab::Shard;
use kingmoot_lab::arena::DEFAULT_PLY_CAP;
use kingmoot_lab::matches::{Event, Files, MOST_GAMES, Match, MatchReport, Start};
use kingmoot_lab::openings::Openings;
use kingmoot_lab::statistics::Sprt;
use kingmoot_rules::list;

use crate::games::Games;
use crate::gate::{Out, Spec};
use crate::progress::Progress;
use crate::{arguments, interrupt, output};

/// Play a match between two players, and report the score and Elo
///
/// Results are for the --red player. Ctrl-C ends the match and reports the finished games.
#[derive(clap::Args)]
#[command(after_help = arguments::PLAYERS_HELP)]
pub struct Args {
    /// The measured player, which is Red in the first game
    #[arg(long, visible_alias = "black", value_name = "SPEC", default_value = "engine")]
    red: Spec,
    /// Its opponent
    #[arg(long, value_name = "SPEC", default_value = "random")]
    white: Spec,
    /// How many games [default: 1, or each opening with both colours]
    #[arg(short = 'n', long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MOST_GAMES))]
    games: Option<u64>,
    /// The same seed gives the same games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Start every game from this position
    #[arg(long, value_name = "FEN", conflicts_with = "openings")]
    start_fen: Option<String>,
    /// Play each opening twice, with the colours swapped: two-move, three-move, acf, acf-tough,
    /// eleven-man, or a PDN file, whose games' last positions are used
    #[arg(long, value_name = "SET")]
    openings: Option<PathBuf>,
    /// Save the games in this file, replacing it
    #[arg(long, value_name = "FILE")]
    pdn: Option<Out>,
    /// Give up a game after this many plies. It is reported, and has no result
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PLY_CAP, value_parser = clap::value_parser!(u32).range(1..))]
    ply_cap: u32,
    /// Games played at once [default: enough to fill the cores]
    #[arg(long, value_name = "N", value_parser = arguments::threads())]
    jobs: Option<usize>,
    /// Stop once the games show whether --red is nearer LO or HI Elo stronger, such as 0,10
    #[arg(long, value_name = "LO,HI", requires = "openings", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Play only the Kth of N parts of the games. `kingmoot merge` joins the parts, from their
    /// --out files or their --json reports
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Keep the match in this file as it goes. The same command then goes on where it stopped
    #[arg(long, value_name = "FILE")]
    out: Option<Out>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let Self { games, seed, ply_cap, jobs, sprt, pdn, shard, out, .. } = self;
        let (red, white) = (self.red.read()?, self.white.read()?);
        let (start, all_read) = match &self.openings {
            None => (Start::Position(arguments::position(self.start_fen.as_deref())?), Ok(())),
            Some(set) => openings(set).map(|(set, read)| (Start::Openings(set), read))?,
        };
        let plan = Match { red, white, start, games, seed, ply_cap, jobs, sprt, shard };
        let mut pdn = pdn.as_ref().map(Out::claim).transpose()?;
        let mut out = out.as_ref().map(Out::claim).transpose()?;
        let files = Files { pdn: pdn.as_deref_mut(), out: out.as_deref_mut() };

        plan.red.warning().into_iter().chain(plan.white.warning()).for_each(output::warning);
        let mut progress = Progress::new(plan.game_count());
        let show = move |event: Event| match event {
            Event::Advice(advice) => progress.note(advice),
            Event::Game(MatchReport { games, tally, sprt, .. }) => {
                let ratio = sprt.map_or(String::new(), |test| format!(", LLR {:.2}", test.llr));
                progress.show(games.len() as u64, format_args!("{tally}{ratio}"));
            }
        };
        let (report, saved) = plan.run(files, &interrupt::stop_on_ctrl_c()?, show)?;
        output::unusable_tables([plan.red.table_problems(), plan.white.table_problems()].concat());
        let printed = if self.json { output::json(&report) } else { output::line(&report) };
        saved?;
        all_read.context("some openings were left out")?;
        printed
    }
}

/// A built-in set, or a file's last positions with whether all of its games could be read.
fn openings(set: &Path) -> anyhow::Result<(Openings, anyhow::Result<()>)> {
    let name = set.display().to_string();
    if let Some(openings) = Openings::built_in(&name) {
        return Ok((openings, Ok(())));
    }
    let mut games = Games::open(set).map_err(|error| match error.is::<std::io::Error>() {
        true => {
            anyhow!("{error:#}. --openings takes a PDN file, or {}", list(Openings::names(), "or"))
        }
        false => error,
    })?;
    let mut positions = Vec::new();
    while let Some(game) = games.next()? {
        positions.extend(game.map(|record| record.game().position()));
    }
    let read = positions.len();
    let openings = Openings::new(&name, positions).with_context(|| {
        format!("{name} has no opening: no game in it ends in a position with a move to play")
    })?;
    let left_out = read - openings.positions().len();
    if left_out > 0 {
        output::warning(format!(
            "{name}: leaving out {left_out} of its {read} games, for being over or for ending in \
             the same position as another"
        ));
    }
    Ok((openings, games.finish()))
}
