//! The whole record of one debate. Text, JSON and graphs are all views of it.

use kingmoot_debate::check::FORMAT;
use kingmoot_debate::{Debate, Graph, Method, Probe, Reason, SearchReport, Span, Witness};
use kingmoot_rules::{Game, Move, Outcome, Position, Proof};
use kingmoot_words::{EDITION, Passage};
use serde::{Deserialize, Serialize};

/// One position's debate: a probe of every legal move, the graph, and the move that won.
///
/// It holds everything needed to check the choice again with no search, and serialises as the
/// JSON of `kingmoot analyze --json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Analysis {
    /// The version of the format.
    pub version: u32,
    /// The edition of the sentences. Those of an earlier one are kept as they were saved, with no
    /// spans, and are never checked. [`Analysis::reworded`] makes them afresh.
    pub wording: u32,
    /// `engine` or `classic`.
    pub player: String,
    /// How the witnesses were weighed.
    #[cfg_attr(feature = "ts", ts(skip))]
    pub method: Method,
    /// Where the game began.
    pub start: Position,
    /// The moves since.
    pub history: Vec<Move>,
    /// The position debated.
    #[serde(rename = "fen")]
    pub position: Position,
    /// How the rules end the game here. A draw must be claimed, so the debate still goes on.
    pub outcome: Option<Outcome>,
    /// The move chosen, or `None` if there is no legal move.
    pub best: Option<Move>,
    /// How the side to move stands, which moves keep that, and the one or two reasons that matter most.
    pub summary: String,
    /// The same words, with their lines.
    #[serde(default)]
    pub spans: Vec<Span>,
    /// The witnesses that the summary rests on.
    #[serde(default)]
    pub reasons: Vec<Reason>,
    /// What would give a surer answer.
    #[serde(default)]
    pub advice: Option<Advice>,
    /// What the search did. The classic player has none, and reports no move and no nodes.
    pub search: SearchReport,
    /// Every legal move, the chosen one first and the rest in the selector's order.
    pub moves: Vec<Probe>,
    /// Both layers of the debate.
    pub graph: Graph,
}

/// What a user could do for a surer answer. A program words it in terms of its own controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Advice {
    /// Endgame tables that are not at hand would settle the position.
    #[non_exhaustive]
    BuildTables {
        /// The pieces that they must reach.
        pieces: u32,
    },
}

impl Analysis {
    /// Puts a debate into words.
    pub(crate) fn new(game: &Game, mut debate: Debate) -> Self {
        let Passage { words, reasons, .. } = kingmoot_words::word(game, &mut debate);
        let pieces = debate.position.occupied().count();
        Self {
            version: FORMAT.version,
            wording: EDITION,
            player: debate.method.player().into(),
            start: game.start(),
            history: game.moves().to_vec(),
            position: debate.position,
            outcome: game.outcome(),
            best: debate.moves.first().map(|probe| probe.mv),
            summary: words.to_string(),
            spans: words.into(),
            reasons,
            advice: debate.is_beyond_the_tables().then_some(Advice::BuildTables { pieces }),
            method: debate.method,
            search: debate.search,
            moves: debate.moves,
            graph: debate.graph,
        }
    }

    pub(crate) fn proofs(&self) -> Vec<Proof> {
        self.moves
            .iter()
            .flat_map(|probe| &probe.witnesses)
            .filter_map(Witness::proof)
            .cloned()
            .collect()
    }

    /// The witness that a reason refers to.
    pub fn witness(&self, reason: Reason) -> Option<&Witness> {
        self.probe(reason.mv)?.witnesses.get(reason.witness)
    }

    /// The probe of a legal move.
    pub fn probe(&self, mv: Move) -> Option<&Probe> {
        self.moves.iter().find(|probe| probe.mv == mv)
    }

    /// Why a legal move was not chosen, by contrast with the one that was. It is `None` for that
    /// one, and for a move that is not legal.
    pub fn why_not(&self, mv: Move) -> Option<&str> {
        self.probe(mv)?.why_not.as_deref()
    }
}
