//! Which evidence is gathered for each purpose, in what order, and on what share of the limit.

use kingmoot_rules::{Game, Move, Position, Proof};
use kingmoot_search::{Budget, Contempt};

use super::{
    Findings, Reading, Tools, book, lines, passes, pressure, proofs, replies, tables, values,
};
use crate::Trust;

/// What the evidence is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The strongest move for the limit.
    Play,
    /// The book's choice, unless the search finds it clearly worse.
    FollowBook,
    /// Something true and useful about every move.
    Explain,
    /// What is wrong with one move, beside a better one.
    Compare { played: Move, better: Move },
}

struct Plan {
    /// The search's percentage of the limit.
    search: u32,
    /// How late in that share it may begin an iteration, which would seldom finish.
    last_iteration: u32,
    /// A forced move needs only enough search to say how the game stands.
    nodes_if_forced: u64,
    /// What follows. Each step has a percentage of what is then left, and passes on what it saves.
    steps: &'static [(u32, Step)],
}

type Step = fn(&mut Findings, &mut Tools, &mut Budget);

const PLAY: Plan = Plan {
    search: 98,
    last_iteration: 95,
    nodes_if_forced: 500,
    steps: &[
        (70, proofs::leaders_win),
        (19, replies::narrow_paths),
        (95, values::challengers),
        (100, proofs::for_play),
    ],
};

/// Play against a fallible opponent.
const PRESS: Plan = Plan {
    search: 94,
    last_iteration: 88,
    nodes_if_forced: PLAY.nodes_if_forced,
    steps: &[(70, proofs::leaders_win), (97, pressure::press), (100, proofs::for_play)],
};

const FOLLOW_BOOK: Plan = Plan {
    search: 55,
    last_iteration: 70,
    nodes_if_forced: PLAY.nodes_if_forced,
    steps: &[(20, proofs::leaders_win), (90, book::test_choice), (100, proofs::for_play)],
};

const EXPLAIN: Plan = Plan {
    search: 42,
    last_iteration: 70,
    nodes_if_forced: 300_000,
    steps: &[
        (50, proofs::leaders_win),
        (2, replies::natural_moves),
        (45, values::rivals),
        (10, values::contenders),
        (45, pressure::press),
        (8, passes::threats),
        (20, replies::traps),
        (80, lines::follow_all),
        (20, passes::zugzwang),
        (25, replies::narrow_paths),
        (100, proofs::for_explanation),
    ],
};

const COMPARE: Plan = Plan {
    search: 28,
    last_iteration: 70,
    nodes_if_forced: 300_000,
    steps: &[
        (30, proofs::leaders_win),
        (35, values::played_move),
        (4, passes::threats),
        (70, lines::follow_all),
        (100, proofs::for_explanation),
    ],
};

/// How far the search goes, within its budget.
#[derive(Clone, Copy)]
pub enum Reach {
    /// Time is its only limit, and in play it may leave some unused.
    Time,
    /// This many plies, or another limit that repeats exactly.
    Depth(u32),
}

impl Reach {
    pub fn most_depth(self) -> u32 {
        match self {
            Self::Time => u32::MAX,
            Self::Depth(depth) => depth,
        }
    }
}

impl Purpose {
    fn plan(self) -> &'static Plan {
        match self {
            Self::Play => &PLAY,
            Self::FollowBook => &FOLLOW_BOOK,
            Self::Explain => &EXPLAIN,
            Self::Compare { .. } => &COMPARE,
        }
    }

    pub fn most_search_nodes(self, position: &Position) -> u64 {
        if position.move_count() == 1 { self.plan().nodes_if_forced } else { u64::MAX }
    }
}

/// The evidence on a position, or `None` if it has no legal move. `proven` holds the proofs that
/// an earlier round found there, so that more thought loses no fact.
pub fn gather<'a>(
    (game, trust, book): (&'a Game, &'a Trust, Option<&'a Reading>),
    (purpose, reach): (Purpose, Reach),
    proven: &[Proof],
    tools: &mut Tools,
    budget: &mut Budget,
) -> Option<Findings<'a>> {
    let presses = tools.traps && purpose == Purpose::Play;
    let plan = if presses { &PRESS } else { purpose.plan() };
    let mut findings = Findings::new(game, trust, book, purpose)?;
    for finding in findings.all_mut() {
        finding.proof = proven.iter().find(|proof| proof.mv == finding.mv).cloned();
    }
    tables::look_up(&mut findings, tools);
    // Within the tables the search has its own way to press.
    let is_open = tools.searcher.tables().probe(&game.position()).is_none();
    let contempt = Contempt((presses && is_open).then_some(game.position().turn()));
    tools.searcher.set_contempt(contempt);
    let most_nodes = purpose.most_search_nodes(&game.position());
    let is_paced = matches!((purpose, reach), (Purpose::Play, Reach::Time))
        && !presses
        && most_nodes == u64::MAX;
    let nodes_for_steps = budget.expected_nodes(1) / 100 * u64::from(100 - plan.search);
    budget.share(plan.search, most_nodes, |budget| {
        budget.begin_iterations_within(plan.last_iteration);
        if is_paced {
            budget.keep_pace();
        }
        values::leader(&mut findings, reach.most_depth(), tools, budget);
    });
    if findings.leader.evaluation.is_some() {
        tools.prover.start_position();
        // The time that the pace saves is not passed on, unless there is an end to prove.
        let most_nodes =
            if is_paced && !findings.lead().is_decided() { nodes_for_steps } else { u64::MAX };
        budget.share(100, most_nodes, |budget| {
            for &(percent, step) in plan.steps {
                budget.share(percent, u64::MAX, |budget| step(&mut findings, tools, budget));
            }
        });
    }
    pressure::remove_contempt(&mut findings, contempt);
    Some(findings)
}
