//! A debate, from its witnesses to its choice.

use kingmoot_rules::Position;
use kingmoot_search::Budget;

use crate::classic::{self, Graded, Selector};
use crate::evidence::{Brief, Searchers};
use crate::layers::selector::Term;
use crate::layers::{Case, Graph, Procedure, Resolved};
use crate::method::Method;
use crate::probe::{Probe, SearchReport, Status};
use crate::thresholds::Thresholds;
use crate::weights::Weights;
use crate::witness::Kind;
use crate::{claims, plan};

/// One position's debate, before it has any words.
pub struct Debate {
    pub position: Position,
    pub method: Method,
    pub search: SearchReport,
    /// In the selector's order.
    pub moves: Vec<Probe>,
    pub graph: Graph,
    /// The term on which each rival lost.
    pub lost_on: Vec<Option<Term>>,
}

impl Debate {
    /// The engine's: it gathers evidence, and makes claims of it.
    pub fn of_engine(brief: Brief, searchers: &mut Searchers, budget: &mut Budget) -> Self {
        let findings = plan::gather(brief, searchers, budget);
        let (margin, search) = findings
            .as_ref()
            .map(|findings| (findings.margin(), findings.report()))
            .unwrap_or_default();
        let (weights, trust, thresholds) =
            (Weights::CURRENT, brief.trust.clone(), Thresholds::default());
        let method = Method::Claims { margin, weights, trust, thresholds };
        Self::hold(
            brief.game.position(),
            method,
            search,
            findings.map_or(Vec::new(), claims::probes),
        )
    }

    pub fn of_classic(position: Position, graded: Graded, selector: Selector) -> Self {
        let method = Method::Classic { graded, selector };
        Self::hold(position, method, SearchReport::default(), classic::probes(&position))
    }

    /// The result does not depend on the order that the probes come in.
    pub(crate) fn hold(
        position: Position,
        method: Method,
        search: SearchReport,
        mut probes: Vec<Probe>,
    ) -> Self {
        probes.sort_by_key(|probe| probe.mv);
        let cases: Vec<Case> = probes
            .iter()
            .map(|probe| Case { position: &position, probe, silenced: None })
            .collect();
        let resolved = Resolved::new(&*method.procedure(), &cases);
        let decisive = decisive_witnesses(&*method.procedure(), &cases, &resolved.ranking);
        let rivals = resolved.ranking.iter().skip(1);
        let lost_on =
            rivals.map(|&rival| resolved.deciding_term(resolved.ranking[0], rival)).collect();

        let Resolved { mut graph, strengths, ranking, .. } = resolved;
        for (node, probe) in probes.iter_mut().enumerate() {
            (probe.opinion, probe.strength) = (graph.nodes[node].opinion, strengths[node]);
            probe.status = match probe.strength {
                None => Status::Refuted,
                Some(_) if node == ranking[0] => Status::Chosen,
                Some(_) if probe.witness(Kind::Outclassed).is_some() => Status::Outclassed,
                Some(_) => Status::Contender,
            };
        }
        for (node, place) in decisive {
            probes[node].witnesses[place].decisive = true;
        }
        let mut unranked: Vec<Option<Probe>> = probes.into_iter().map(Some).collect();
        let mut moves: Vec<Probe> =
            ranking.iter().filter_map(|&node| unranked[node].take()).collect();
        graph.complete(&mut moves);
        Self { position, method, search, moves, graph, lost_on }
    }

    /// Whether endgame tables that are not at hand would settle the position.
    pub fn is_beyond_the_tables(&self) -> bool {
        matches!(&self.method, Method::Claims { thresholds, .. }
            if claims::is_beyond_the_tables(&self.position, &self.moves, thresholds))
    }
}

/// The winner's reasons and its rivals' objections without which another move would win, each as
/// its move's number and its place.
fn decisive_witnesses(
    procedure: &dyn Procedure,
    cases: &[Case],
    ranking: &[usize],
) -> Vec<(usize, usize)> {
    /// Positions with more moves than this are curiosities, and would cost its square.
    const MOST_RIVALS: usize = 16;
    let &[winner, runner_up, ..] = ranking else { return Vec::new() };
    let changes_the_move = |among: &[usize], (node, place): (usize, usize)| {
        let silenced =
            |&other: &usize| Case { silenced: (other == node).then_some(place), ..cases[other] };
        let heard: Vec<Case> = among.iter().map(silenced).collect();
        among[Resolved::new(procedure, &heard).ranking[0]] != winner
    };
    let helpful = |&node: &usize| {
        let own =
            cases[node].heard().filter(move |(_, witness)| witness.is_for() == (node == winner));
        own.map(move |(place, _)| (node, place))
    };
    (ranking.iter().take(MOST_RIVALS))
        .filter(|&&node| node == winner || procedure.could_win(cases[node]))
        .flat_map(helpful)
        // A debate between two moves rules out nearly every witness cheaply.
        .filter(|&(node, place)| {
            changes_the_move(
                &[winner, if node == winner { runner_up } else { node }],
                (node, place),
            )
        })
        .filter(|&witness| changes_the_move(ranking, witness))
        .collect()
}
