//! Which evidence is gathered for each purpose, in what order, and on what share of the limit.

use kingmoot_features::endings::is_paynes_draw;
use kingmoot_rules::Position;
use kingmoot_search::{Budget, Contempt, Score, Searcher};

use crate::evidence::{
    Brief, Findings, Purpose, Reach, Searchers, lines, passes, proofs, replies, tables, values,
};
use crate::rivals;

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

type Step = fn(&mut Findings, &mut Searchers, &mut Budget);

const PLAY: Plan = Plan {
    search: 98,
    last_iteration: 95,
    nodes_if_forced: 500,
    steps: &[
        (70, proofs::leaders_win),
        (19, rivals::narrow_paths),
        (95, rivals::challengers),
        (100, proofs::for_play),
    ],
};

/// Play against a fallible opponent.
const PRESS: Plan = Plan {
    search: 94,
    last_iteration: 88,
    nodes_if_forced: PLAY.nodes_if_forced,
    steps: &[(70, proofs::leaders_win), (97, rivals::press), (100, proofs::for_play)],
};

const FOLLOW_BOOK: Plan = Plan {
    search: 55,
    last_iteration: 70,
    nodes_if_forced: PLAY.nodes_if_forced,
    steps: &[(20, proofs::leaders_win), (90, values::book_choice), (100, proofs::for_play)],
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
        (45, rivals::press),
        (8, passes::threats),
        (20, replies::traps),
        (80, lines::follow_all),
        (20, passes::zugzwang),
        (25, rivals::narrow_paths),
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

impl Purpose {
    fn plan(self) -> &'static Plan {
        match self {
            Self::Play => &PLAY,
            Self::FollowBook => &FOLLOW_BOOK,
            Self::Explain => &EXPLAIN,
            Self::Compare { .. } => &COMPARE,
        }
    }

    /// What the search for the leader may spend, whatever the limit.
    pub fn most_search_nodes(self, position: &Position) -> u64 {
        if position.move_count() == 1 { self.plan().nodes_if_forced } else { u64::MAX }
    }
}

/// The evidence on a position, or `None` if it has no legal move.
pub fn gather<'a>(
    brief: Brief<'a>,
    searchers: &mut Searchers,
    budget: &mut Budget,
) -> Option<Findings<'a>> {
    let Brief { game, purpose, reach, .. } = brief;
    let presses = brief.traps && purpose == Purpose::Play;
    let plan = if presses { &PRESS } else { purpose.plan() };
    let mut findings = Findings::new(brief)?;
    tables::look_up(&mut findings, searchers);
    teach_paynes_draw(&game.position(), &mut searchers.searcher);
    // Within the tables the search has its own way to press.
    let is_open = searchers.searcher.tables().probe(&game.position()).is_none();
    let contempt = Contempt((presses && is_open).then_some(game.position().turn()));
    searchers.searcher.set_contempt(contempt);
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
        values::leader(&mut findings, searchers, budget);
    });
    if findings.leader.evaluation.is_some() {
        searchers.prover.start_position();
        // The time that the pace saves is not passed on, unless there is an end to prove.
        let most_nodes =
            if is_paced && !findings.lead().is_decided() { nodes_for_steps } else { u64::MAX };
        budget.share(100, most_nodes, |budget| {
            for &(percent, step) in plan.steps {
                budget.share(percent, u64::MAX, |budget| step(&mut findings, searchers, budget));
            }
        });
    }
    values::remove_contempt(&mut findings, contempt);
    Some(findings)
}

/// With no table for it, the network counts the extra man, and the search never sees the end of the
/// see-saw. A level with no tables at all is not told.
fn teach_paynes_draw(position: &Position, searcher: &mut Searcher) {
    for after in position.legal_moves().into_iter().map(|mv| position.after(mv)) {
        if is_paynes_draw(&after)
            && searcher.tables().most_pieces() > 0
            && searcher.tables().probe(&after).is_none()
            && let Some(attempt) =
                after.legal_moves().into_iter().rfind(|&mv| !after.after(mv).must_capture())
        {
            searcher.settle(&after, Score::DRAW, attempt);
        }
    }
}
