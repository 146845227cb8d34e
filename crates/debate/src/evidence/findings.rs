//! What a debate is asked, and the evidence that it gathers.

use kingmoot_rules::{Claim, Color, Game, Move, Proof, TableValue};
use kingmoot_search::Score;
use kingmoot_search::human::Prediction;
use kingmoot_tables::Ending;

use crate::book::Reading;
use crate::probe::{Evaluation, SearchReport};
use crate::trust::Trust;

/// A move this close to the leader may win on its reasons.
const MARGIN: i32 = Score::MAN * 6 / 100;
/// Past this advantage or deficit the margin is nil, since the game needs progress, not style.
const LEVEL_GAME: i32 = Score::MAN / 2;
/// A rival this far behind is worse for a reason, which is worth looking for.
const NOTABLE_GAP: i32 = Score::MAN / 4;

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

/// How far the search goes, within its budget.
#[derive(Clone, Copy)]
pub enum Reach {
    /// Time is its only limit, and in play it may leave some unused.
    Time,
    /// This many plies, or another limit that repeats exactly.
    Depth(u32),
}

/// What one debate is about, and what it may draw on.
#[derive(Clone, Copy)]
pub struct Brief<'a> {
    pub game: &'a Game,
    pub purpose: Purpose,
    pub reach: Reach,
    pub book: Option<&'a Reading>,
    /// The proofs that an earlier round found, so that more thought loses no fact.
    pub proven: &'a [Proof],
    pub trust: &'a Trust,
    /// Whether the opponent is taken to be fallible.
    pub traps: bool,
}

/// The replies that a careful player would consider, and those of them that go wrong.
pub struct NarrowPath {
    pub natural: Vec<Move>,
    pub wrong: Vec<Move>,
}

/// A table's result, under the forty-move rule as far as the table knows of it.
pub fn result(ending: Ending) -> TableValue {
    if ending.is_spoiled { TableValue::Draw } else { ending.value }
}

/// The evidence on one move.
pub struct Finding {
    pub mv: Move,
    pub evaluation: Option<Evaluation>,
    pub proof: Option<Proof>,
    pub ending: Option<Ending>,
    /// Whether the tables give it a win that is longer than the forty-move rule has room for.
    pub is_slow_win: bool,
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
    pub narrow_path: Option<NarrowPath>,
}

impl Finding {
    pub fn new(mv: Move) -> Self {
        Self {
            mv,
            evaluation: None,
            proof: None,
            ending: None,
            is_slow_win: false,
            is_natural: false,
            is_zugzwang: false,
            threat: None,
            trap: None,
            wrong_replies: Vec::new(),
            narrow_path: None,
        }
    }

    /// The side that is proven to win after it, or to reach a won ending.
    pub fn winner(&self, mover: Color) -> Option<Color> {
        match (&self.proof, self.ending.map(result)) {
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
    pub brief: Brief<'a>,
    /// The search's choice. It has no evaluation if the limit allowed no search.
    pub leader: Finding,
    pub rivals: Vec<Finding>,
    /// The opponent's play that gains a piece if the mover passes.
    pub threat: Option<Vec<Move>>,
    /// What the search for the leader spent. Later steps keep in proportion to it when no limit
    /// binds them.
    pub search_nodes: u64,
}

impl<'a> Findings<'a> {
    /// What can be seen with no search, or `None` if there is no legal move.
    pub fn new(brief: Brief<'a>) -> Option<Self> {
        let finding = |mv| Finding {
            proof: brief.proven.iter().find(|proof| proof.mv == mv).cloned(),
            ..Finding::new(mv)
        };
        let mut moves = brief.game.position().legal_moves().into_iter().map(finding);
        let (leader, rivals) = (moves.next()?, moves.collect());
        Some(Self { brief, leader, rivals, threat: None, search_nodes: 0 })
    }

    /// The leader, then its rivals.
    pub fn all(&self) -> impl Iterator<Item = &Finding> {
        std::iter::once(&self.leader).chain(&self.rivals)
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Finding> {
        std::iter::once(&mut self.leader).chain(&mut self.rivals)
    }

    pub fn make_leader(&mut self, mv: Move) {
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
    pub fn depth(&self) -> u32 {
        self.leader.evaluation.as_ref().map_or(0, |evaluation| evaluation.depth)
    }

    pub fn margin(&self) -> Score {
        let is_level = self.leader.score().is_some_and(|score| score.0.abs() < LEVEL_GAME);
        Score(if is_level { MARGIN } else { 0 })
    }

    /// The least score within the margin.
    pub fn threshold(&self) -> Score {
        self.lead() - self.margin().0
    }

    /// Whether a review has blamed a move, and asks what is wrong with it.
    pub fn is_blamed(&self, finding: &Finding) -> bool {
        matches!(self.brief.purpose, Purpose::Compare { played, .. } if played == finding.mv)
    }

    /// Whether a move is clearly worse than the leader. One that is blamed is taken to be.
    pub fn is_worse(&self, finding: &Finding) -> bool {
        let mover = self.brief.game.position().turn();
        let shares_its_result = finding.winner(mover) == self.leader.winner(mover)
            && (finding.winner(mover).is_some()
                || finding.ending.and(self.leader.ending).is_some());
        let is_behind = finding.score().is_some_and(|score| score <= self.lead() - NOTABLE_GAP);
        finding.mv != self.leader.mv
            && (self.is_blamed(finding) || (is_behind && !shares_its_result))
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
