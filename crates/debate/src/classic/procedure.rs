//! How the classic player argues, weighs and ranks.

use kingmoot_argue::{Fusion, Label, Opinion};
use kingmoot_search::balance;

use super::{Graded, Selector};
use crate::layers::selector::{self, Merit, Term};
use crate::layers::{Case, Graph, Layer, NodeKind, Procedure};
use crate::witness::{Kind, Stance, Tier, Witness};

const CANNOT_MOVE: i32 = -100_000;
const TERMINAL_LOSS: i64 = 1_000_000_000;
const MAN: i64 = 100;

pub struct Classic {
    pub graded: Graded,
    pub selector: Selector,
}

impl Procedure for Classic {
    /// A loss of material defeats a move too, unless a defence meets it.
    fn argue(&self, graph: &mut Graph, node: usize, cases: &[Case]) {
        let mut material_reply = None;
        for (place, witness) in
            cases[node].heard().filter(|(_, witness)| witness.tier == Tier::Fact)
        {
            let (kind, target) = match (witness.kind().stance(), material_reply) {
                (Stance::Objection, _) => (NodeKind::Objection, node),
                (Stance::Reply, _) => (NodeKind::Reply, node),
                (Stance::Defense, Some(reply)) => (NodeKind::Answer, reply),
                _ => continue,
            };
            let added = graph.add_witness(kind, Layer::Crisp, place, target);
            if witness.kind() == Kind::MaterialReply {
                material_reply = Some(added);
            }
        }
    }

    fn prior(&self, case: Case) -> Option<Opinion> {
        let base_rate = 1.0 / (1.0 + libm::exp(f64::from(opponents_score(case)) / 400.0));
        let prior = Opinion::new(0.0, 0.0, 1.0, base_rate.clamp(0.02, 0.98));
        prior.ok().filter(|_| self.graded == Graded::Opinion)
    }

    /// Facts take no part in its graded layer.
    fn voice(&self, witness: &Witness) -> Option<(Opinion, Opinion)> {
        let belief = 0.55 + 0.03 * f64::from(witness.label.size().min(5));
        let own = Opinion::new(belief, (0.7 - belief).max(0.0), 0.3, 0.5).ok()?;
        (witness.tier == Tier::Heuristic).then_some((own, Opinion::CERTAIN))
    }

    fn fusion(&self) -> Fusion {
        Fusion::ConsensusCompromise
    }

    fn strength(&self, case: Case, opinion: Opinion) -> f64 {
        match self.graded {
            Graded::Opinion => opinion.expectation(),
            Graded::Categoriser => 1.0 / (1.0 + heuristics(case, false) as f64),
        }
    }

    fn merits(
        &self,
        graph: &Graph,
        node: usize,
        cases: &[Case],
        strength: Option<f64>,
    ) -> Vec<Merit> {
        let (case, weight) = (cases[node], selector::strength(strength));
        let (loss, facts) = ((Term::Facts, -loss(graph, node, case)), (Term::Facts, facts(case)));
        let reasons = (Term::Reasons, heuristics(case, true) as i64);
        let own: &[Merit] = match self.selector {
            Selector::Argument | Selector::Optimizer => &[loss, facts, weight, reasons],
            Selector::Grounded => &[loss, facts],
            Selector::Categoriser => &[weight, reasons],
            Selector::Support => &[reasons, weight],
            Selector::Score => &[],
        };
        [&[selector::survival(strength)], own, &[(Term::Material, (-opponents_score(case)).into())]]
            .concat()
    }
}

fn opponents_score(case: Case) -> i32 {
    let after = case.position.after(case.probe.mv);
    if after.can_move() { balance(&after, after.turn()) } else { CANNOT_MOVE }
}

fn heuristics(case: Case, for_the_move: bool) -> usize {
    let is_counted =
        |witness: &Witness| witness.tier == Tier::Heuristic && witness.is_for() == for_the_move;
    case.heard().filter(|(_, witness)| is_counted(witness)).count()
}

/// The worst fact that stands against a move that fell.
fn loss(graph: &Graph, node: usize, case: Case) -> i64 {
    let has = |node: usize, label| graph.nodes[node].label == label;
    let stands =
        |place| graph.argument(case.probe.mv, place).is_some_and(|own| has(own, Label::In));
    let against = case.heard().filter(|&(place, witness)| !witness.is_for() && stands(place));
    let sizes =
        against.map(|(_, witness)| witness.label.magnitude.map_or(TERMINAL_LOSS, i64::from));
    sizes.max().filter(|_| has(node, Label::Out)).unwrap_or(0)
}

/// Winning, then gaining more than a man, crowning, and gaining less.
fn facts(case: Case) -> i64 {
    let size = |kind| case.label(|own| own == kind).map_or(0, |label| i64::from(label.size()));
    let gain = size(Kind::Captures).max(size(Kind::ShotSetup)) - size(Kind::HoldsExchange);
    let (large, small) = if gain > MAN { (gain, 0) } else { (0, gain.max(0)) };
    // Four comparisons in turn, as the digits of one number.
    [case.has(Kind::TerminalWin).into(), large, case.has(Kind::Crown).into(), small]
        .into_iter()
        .fold(0, |key, digit| key << 16 | digit.min(0xffff))
}
