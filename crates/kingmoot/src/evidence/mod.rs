//! What the engine finds out about a position: values, lines of play, proofs and table results.
//! Nothing here argues or speaks.

mod book;
mod lines;
mod passes;
mod plan;
mod pressure;
mod proofs;
mod prover;
mod replies;
mod tables;
mod values;

use kingmoot_rules::{Claim, Color, Game, Move, Proof, TableValue};
use kingmoot_search::human::{Model, Prediction, Predictor};
use kingmoot_search::{HashError, Network, Prover, Score, Searcher};
use kingmoot_tables::{Ending, Tables};

pub use book::Reading;
pub use plan::{Purpose, Reach, gather};
pub use pressure::chance;
pub use tables::{is_in_doubt, outruns_the_draw};

use crate::claims::{self, principles};
use crate::{Evaluation, SearchReport, Settings, Trust, Witness};

/// A move this close to the leader may win on its reasons.
const MARGIN: i32 = Score::MAN * 6 / 100;
/// Past this advantage or deficit the margin is nil, since the game needs progress, not style.
const LEVEL_GAME: i32 = Score::MAN / 2;
/// A rival this far behind is worse for a reason, which is worth looking for.
const NOTABLE_GAP: i32 = Score::MAN / 4;

/// What the engine keeps from one debate to the next.
pub struct Tools {
    pub searcher: Searcher,
    /// It says which moves are natural.
    people: Predictor,
    prover: Prover,
    /// Whether the opponent is taken to be fallible.
    traps: bool,
}

impl Tools {
    pub fn new(network: Network, tables: Tables, settings: &Settings) -> Result<Self, HashError> {
        let Settings { hash_megabytes, threads, traps, .. } = *settings;
        Ok(Self {
            traps,
            searcher: Searcher::new(network, hash_megabytes, threads)?.with_tables(tables),
            people: Predictor::new(Model::built_in()),
            prover: Prover::new(),
        })
    }

    pub fn clear(&mut self) {
        self.searcher.clear();
    }
}

/// The evidence on one move.
pub struct Finding {
    pub mv: Move,
    pub evaluation: Option<Evaluation>,
    pub proof: Option<Proof>,
    pub ending: Option<Ending>,
    /// Whether a person would often play it at a glance.
    pub is_natural: bool,
    /// Whether the opponent would then be much better off for passing.
    pub is_zugzwang: bool,
    /// The move, then the play that gains a piece if the opponent passes.
    pub threat: Option<Vec<Move>>,
    /// The move, a natural reply, and the play that gains a piece by it.
    pub trap: Option<Vec<Move>>,
    /// The replies with which a person goes wrong, if it is the move that presses hardest.
    pub wrong_replies: Vec<Prediction>,
    /// The rules of thumb that apply, and are trusted.
    pub principles: Vec<Witness>,
}

impl Finding {
    pub fn new(mv: Move) -> Self {
        Self {
            mv,
            evaluation: None,
            proof: None,
            ending: None,
            is_natural: false,
            is_zugzwang: false,
            threat: None,
            trap: None,
            wrong_replies: Vec::new(),
            principles: Vec::new(),
        }
    }

    /// The side that is proven to win after it, or to reach a won ending.
    pub fn winner(&self, mover: Color) -> Option<Color> {
        match (&self.proof, self.ending.map(claims::result)) {
            (Some(Proof { claim: Claim::Win | Claim::WonEnding, side, .. }), _) => Some(*side),
            (Some(Proof { claim: Claim::Draw, .. }), Some(TableValue::Win)) => None,
            (_, value) => value?.winner(mover),
        }
    }

    pub fn score(&self) -> Option<Score> {
        self.evaluation.as_ref().map(|evaluation| evaluation.score)
    }

    /// The move and the best play after it, or nothing if it is untested.
    pub fn line(&self) -> &[Move] {
        self.evaluation.as_ref().map_or(&[], |evaluation| &evaluation.line)
    }
}

/// The evidence on every legal move of a position.
pub struct Findings<'a> {
    pub game: &'a Game,
    pub trust: &'a Trust,
    pub purpose: Purpose,
    pub book: Option<&'a Reading>,
    /// The search's choice. It has no evaluation if the limit allowed no search.
    pub leader: Finding,
    pub rivals: Vec<Finding>,
    /// The opponent's play that gains a piece if the mover passes.
    pub threat: Option<Vec<Move>>,
    /// What the search for the leader spent. Later steps keep in proportion to it when no limit
    /// binds them.
    search_nodes: u64,
}

impl<'a> Findings<'a> {
    /// What can be seen with no search, or `None` if there is no legal move.
    fn new(
        game: &'a Game,
        trust: &'a Trust,
        book: Option<&'a Reading>,
        purpose: Purpose,
    ) -> Option<Self> {
        let position = game.position();
        let finding = |mv| {
            let applying = principles::applying(&position, mv);
            let trusted = applying.iter().filter(|principle| trust.of(principle.kind) > 0.0);
            Finding {
                principles: trusted.map(|principle| principle.witness()).collect(),
                ..Finding::new(mv)
            }
        };
        let mut moves = position.legal_moves().into_iter().map(finding);
        let (leader, rivals) = (moves.next()?, moves.collect());
        Some(Self { game, trust, purpose, book, leader, rivals, threat: None, search_nodes: 0 })
    }

    /// The leader, then its rivals.
    pub fn all(&self) -> impl Iterator<Item = &Finding> {
        std::iter::once(&self.leader).chain(&self.rivals)
    }

    fn all_mut(&mut self) -> impl Iterator<Item = &mut Finding> {
        std::iter::once(&mut self.leader).chain(&mut self.rivals)
    }

    fn make_leader(&mut self, mv: Move) {
        if let Some(rival) = self.rivals.iter_mut().find(|rival| rival.mv == mv) {
            std::mem::swap(rival, &mut self.leader);
            self.rivals.sort_by_key(|rival| rival.mv);
        }
    }

    /// The leader's score.
    pub fn lead(&self) -> Score {
        self.leader.score().unwrap_or(Score::DRAW)
    }

    /// The depth at which the leader was valued.
    fn depth(&self) -> u32 {
        self.leader.evaluation.as_ref().map_or(0, |evaluation| evaluation.depth)
    }

    pub fn margin(&self) -> Score {
        let is_level = self.leader.score().is_some_and(|score| score.0.abs() < LEVEL_GAME);
        Score(if is_level { MARGIN } else { 0 })
    }

    /// The least score within the margin.
    fn threshold(&self) -> Score {
        self.lead() - self.margin().0
    }

    /// Whether a move is clearly worse than the leader. One that is blamed is taken to be.
    pub fn is_worse(&self, finding: &Finding) -> bool {
        let mover = self.game.position().turn();
        let shares_its_result = finding.winner(mover) == self.leader.winner(mover)
            && (finding.winner(mover).is_some()
                || finding.ending.and(self.leader.ending).is_some());
        let is_blamed =
            matches!(self.purpose, Purpose::Compare { played, .. } if played == finding.mv);
        let is_behind = finding.score().is_some_and(|score| score <= self.lead() - NOTABLE_GAP);
        finding.mv != self.leader.mv && (is_blamed || (is_behind && !shares_its_result))
    }

    pub fn report(&self) -> SearchReport {
        let score = self.leader.score();
        SearchReport {
            best: score.and(Some(self.leader.mv)),
            score,
            depth: self.depth(),
            ..SearchReport::default()
        }
    }
}
