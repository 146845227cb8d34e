//! Reads the engine's debates in version 1 of the format, where no witness has a claim or attacks
//! another. The engine holds no such debate: this is only for checking a stored one.

use kingmoot_argue::Opinion;
use kingmoot_rules::{Game, Move, Position};
use kingmoot_search::Score;
use kingmoot_search::network::material;

use crate::by_claims::ByClaims;
use crate::claims::{self, WIDEST_GAP};
use crate::evidence::Finding;
use crate::layers::selector::{self, Merit};
use crate::layers::{Case, Graph, Layer, NodeKind, Procedure, crisp};
use crate::principles;
use crate::probe::{Bound, Evaluation, Probe};
use crate::witness::{Evidence, Kind, Label, Witness};

pub struct FirstVersion<'a>(pub ByClaims<'a>);

impl Procedure for FirstVersion<'_> {
    fn argue(&self, graph: &mut Graph, node: usize, cases: &[Case]) {
        for (place, witness) in cases[node].heard() {
            if !crisp::add_proof(graph, node, place, witness) && crisp::refutes(witness, cases) {
                graph.add_witness(NodeKind::Objection, Layer::Crisp, place, node);
            }
        }
    }

    fn voice(&self, witness: &Witness) -> Option<(Opinion, Opinion)> {
        self.0.weights.voice(witness.label, self.0.trust)
    }

    fn merits(&self, _: &Graph, node: usize, cases: &[Case], strength: Option<f64>) -> Vec<Merit> {
        use selector::{evaluation, proven_win, resistance, survival, within_margin};
        let (case, weight) = (cases[node], selector::strength(strength));
        vec![
            survival(strength),
            resistance(case),
            proven_win(case),
            within_margin(case),
            weight,
            evaluation(case),
        ]
    }

    fn could_win(&self, case: Case) -> bool {
        self.0.could_win(case)
    }
}

/// A rule of thumb's witness, if it applies. A narrow path's replies were not stored.
pub fn principle(position: &Position, mv: Move, label: Label) -> Option<Witness> {
    let applies = match label.kind {
        Kind::NarrowPath => (1..=100).contains(&label.size()),
        kind => label.magnitude.is_none() && principles::find(kind, position, mv).is_some(),
    };
    applies.then(|| Witness::new(label, Evidence::Judgement))
}

/// Each move's facts, the search's verdict, then its rules of thumb.
pub fn assemble(
    game: &Game,
    leader: Option<(Move, Score)>,
    margin: Score,
    moves: Vec<(Finding, Vec<Witness>)>,
) -> Vec<Probe> {
    let (position, mover) = (game.position(), game.position().turn());
    let some_move_wins = moves.iter().any(|(finding, _)| finding.winner(mover) == Some(mover));
    let probe = |(Finding { mv, evaluation, proof, ending, .. }, principles): (Finding, _)| {
        let mut witnesses = claims::facts(game, mv, (proof, ending), some_move_wins);
        witnesses.iter_mut().for_each(|fact| fact.claim = None);
        let given = witnesses.last().filter(|fact| fact.kind() == Kind::LosesPieces);
        let compensation = given.map(|fact| Kind::Compensation.of(fact.label.size()));
        if let (Some((leader, lead)), Some(Evaluation { score, bound, .. })) = (leader, &evaluation)
        {
            let gap = lead.0 - score.0;
            let verdict = match (gap <= margin.0, bound) {
                _ if mv == leader => Some(Kind::SearchBest.into()),
                (true, Bound::AtMost) | (false, Bound::AtLeast) => None,
                (true, _) => Some(
                    Kind::SearchClose.of((gap.max(0) as u32).div_ceil(Score::HUNDREDTH as u32)),
                ),
                (false, _) => {
                    Some(Kind::Outclassed.of((gap / Score::HUNDREDTH).clamp(1, WIDEST_GAP) as u32))
                }
            };
            let is_repaid = verdict.is_some_and(|verdict| verdict.kind != Kind::Outclassed)
                && *score > material(&position) - Score::MAN / 3;
            let labels = verdict.into_iter().chain(compensation.filter(|_| is_repaid));
            witnesses.extend(labels.map(|label| Witness::new(label, Evidence::Judgement)));
        }
        Probe::new(mv, evaluation, [witnesses, principles].concat())
    };
    moves.into_iter().map(probe).collect()
}
