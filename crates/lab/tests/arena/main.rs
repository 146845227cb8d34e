//! Matches, evaluations and what they rest on.

mod games;
mod losses;
mod matches;
mod openings;
mod published;
mod puzzles;
mod shards;
mod specs;
mod statistics;

use std::path::Path;

use kingmoot_files::Target;
use kingmoot_lab::eval::Eval;
use kingmoot_lab::matches::{Files, Match, MatchReport, Start};
use kingmoot_lab::openings::Openings;
use kingmoot_search::Stop;

fn openings(name: &str) -> Openings {
    Openings::built_in(name).unwrap()
}

fn plan(red: &str, white: &str) -> Match {
    Match::new(red.parse().unwrap(), white.parse().unwrap())
}

/// Every two-move opening with both colours.
fn two_move_plan(red: &str, white: &str) -> Match {
    Match { start: Start::Openings(openings("two-move")), ..plan(red, white) }
}

fn play(plan: &Match) -> MatchReport {
    play_into(plan, Files::default())
}

fn play_into(plan: &Match, files: Files) -> MatchReport {
    let (report, saved) = plan.run(files, &Stop::new(), |_| {}).unwrap();
    saved.unwrap();
    report
}

fn claim(path: &Path) -> Target {
    Target::claim(path).unwrap()
}

fn pdn(target: &mut Target) -> Files<'_> {
    Files { pdn: Some(target), out: None }
}

fn out(target: &mut Target) -> Files<'_> {
    Files { pdn: None, out: Some(target) }
}

fn eval(player: &str, games: usize, depths: &[u32]) -> Eval {
    let (player, depths) = (player.parse().unwrap(), depths.into());
    Eval { player, games, seed: 0, depths, jobs: None, mine_losses: false }
}
