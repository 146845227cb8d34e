//! The engine's procedure: replies attack claims, and the claims that stand are weighed.

use kingmoot_argue::{Label, Opinion};

use crate::layers::selector::{self, Merit};
use crate::layers::{Case, Graph, Layer, Procedure, crisp};
use crate::trust::Trust;
use crate::weights::Weights;
use crate::witness::{Group, Kind, Witness};

pub struct ByClaims<'a> {
    pub weights: &'a Weights,
    pub trust: &'a Trust,
}

impl Procedure for ByClaims<'_> {
    /// Every witness is an argument, which the others of its move may attack.
    fn argue(&self, graph: &mut Graph, node: usize, cases: &[Case]) {
        let (case, mv) = (cases[node], cases[node].probe.mv);
        let add =
            |(place, witness)| (graph.add_argument(mv, place, witness, Layer::Crisp), witness);
        let arguments: Vec<(usize, &Witness)> = case.heard().map(add).collect();
        for ((place, _), &(argument, witness)) in case.heard().zip(&arguments) {
            if !crisp::add_proof(graph, node, place, witness) && crisp::refutes(witness, cases) {
                graph.add_edge(argument, node, Layer::Crisp);
            }
            for &(target, _) in arguments.iter().filter(|(_, other)| attacks(witness, other)) {
                graph.add_edge(argument, target, Layer::Crisp);
            }
        }
    }

    /// They do if the search's first choice fell and nothing says that a survivor does better: a
    /// move that loses sooner must not win just because no proof or table has it.
    fn recalls_the_fallen(&self, cases: &[Case], survivors: &[usize]) -> bool {
        let hopes = [Kind::SearchClose, Kind::HoldsDraw, Kind::AllowsDraw];
        let is_hopeful = |kind: Kind| kind.is_win() || hopes.contains(&kind);
        cases.iter().any(|case| case.has(Kind::SearchBest) && case.loses())
            && survivors.iter().all(|&node| cases[node].label(is_hopeful).is_none())
    }

    /// Its defeat of the objection is all that compensation does.
    fn voice(&self, witness: &Witness) -> Option<(Opinion, Opinion)> {
        self.weights
            .voice(witness.label, self.trust)
            .filter(|_| witness.kind() != Kind::Compensation)
    }

    fn speaker(&self, graph: &mut Graph, case: Case, place: usize) -> Option<usize> {
        graph.argument(case.probe.mv, place).filter(|&node| graph.nodes[node].label == Label::In)
    }

    fn merits(&self, _: &Graph, node: usize, cases: &[Case], strength: Option<f64>) -> Vec<Merit> {
        use selector::{
            book, evaluation, pressure, proven_win, resistance, survival, within_margin,
        };
        let (case, mut merits) = (cases[node], vec![survival(strength)]);
        // A loss that is not proven has no length to compare.
        if cases.iter().all(|case| case.loses()) {
            merits.extend([resistance(case), within_margin(case)]);
        } else {
            merits.extend([proven_win(case), book(case), within_margin(case), pressure(case)]);
        }
        merits.extend([selector::strength(strength), evaluation(case)]);
        merits
    }

    /// No objection keeps a move from winning if it has neither a verdict nor a proof.
    fn could_win(&self, case: Case) -> bool {
        let verdicts = [Kind::SearchBest, Kind::SearchClose, Kind::BookChoice];
        case.wins() || case.loses() || case.label(|kind| verdicts.contains(&kind)).is_some()
    }
}

/// Whether one witness attacks another of the same move.
fn attacks(one: &Witness, other: &Witness) -> bool {
    use Kind::*;
    // An answer undoes what happens before it, and not a loss that comes later in the line.
    let is_later = one.line().len() > other.line().len();
    match (one.kind(), other.kind()) {
        (WinsBack, LosesPieces | DropsPieces) | (GivesBack, WinsPieces | GainsPieces) => is_later,
        (MatchesKing, AllowsKing) | (KingMatched, GainsKing | Kings) => is_later,
        (Compensation, LosesPieces | DropsPieces) => true,
        (Removed, TakesCentre | Kings | Runaway) => true,
        (GetsFree, Cramped) | (LetsFree, Cramps) | (Parried, Threatens) => true,
        // A move that loses the game or a piece is not praised for where it stands.
        (kind, praise) if praise.group() == Group::Principle && other.is_for() => {
            kind.is_loss() || matches!(kind, LosesPieces | DropsPieces)
        }
        _ => false,
    }
}
