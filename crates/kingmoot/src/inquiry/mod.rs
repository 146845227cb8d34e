//! The engine's evidence: the search finds a leader, rivals are tested against it, and the prover
//! tries to turn what the search suspects into facts.

mod claims;
mod endings;
mod narrow_path;
mod probes;
mod proofs;
mod rivals;

use kingmoot_rules::{Claim, Color, Game, Move, Position, Proof, TableValue};
use kingmoot_search::{Budget, HashError, Network, Prover, Score, Searcher};
use kingmoot_tables::{Ending, Tables};

use crate::{Bound, Evaluation, SearchReport, Trust, Witness, testimony};

/// A move this close to the leader may win on its reasons.
const MARGIN: i32 = Score::MAN * 6 / 100;
/// Past this advantage or deficit the margin is nil, since the game needs progress, not style.
const LEVEL_GAME: i32 = Score::MAN / 2;
const LINE_PLIES: usize = 12;

/// What the inquiry is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The strongest move for the budget.
    Play,
    /// Something true and useful about every move.
    Explain,
    /// How one move compares with the best.
    Review(Move),
}

impl Purpose {
    fn search_percent(self) -> u32 {
        match self {
            // Even a search that runs to its limit leaves the debate something.
            Self::Play => 97,
            Self::Explain | Self::Review(_) => 55,
        }
    }

    /// How late in its share the search may begin an iteration, which would seldom finish. An
    /// explanation has a use for all that this saves, and play for only a little.
    fn last_iteration_percent(self) -> u32 {
        match self {
            Self::Play => 92,
            Self::Explain | Self::Review(_) => 80,
        }
    }

    /// A forced move needs only enough search to say how the game stands.
    pub fn most_search_nodes(self, position: &Position) -> u64 {
        match (self, position.move_count()) {
            (Self::Play, 1) => 500,
            (Self::Explain | Self::Review(_), 1) => 300_000,
            _ => u64::MAX,
        }
    }
}

/// What the engine keeps from one debate to the next.
pub struct Instruments {
    pub searcher: Searcher,
    /// A shallow search of its own, which cannot learn from the deep one's hash table.
    glance: Searcher,
    prover: Prover,
}

impl Instruments {
    pub fn new(
        network: Network,
        tables: Tables,
        hash_megabytes: usize,
        threads: usize,
    ) -> Result<Self, HashError> {
        Ok(Self {
            searcher: Searcher::new(network.clone(), hash_megabytes, threads)?.with_tables(tables),
            glance: Searcher::new(network, 1, 1)?,
            prover: Prover::new(),
        })
    }

    pub fn clear(&mut self) {
        self.searcher.clear();
        self.glance.clear();
    }
}

/// The evidence on one move.
pub struct Finding {
    pub mv: Move,
    pub evaluation: Option<Evaluation>,
    pub proof: Option<Proof>,
    pub ending: Option<Ending>,
    pub positional: Vec<Witness>,
}

impl Finding {
    /// The side that is proven to win after it, or to reach a won ending.
    fn winner(&self, mover: Color) -> Option<Color> {
        match (&self.proof, self.ending.map(|ending| ending.value)) {
            (Some(Proof { claim: Claim::Win | Claim::WonEnding, side, .. }), _) => Some(*side),
            (Some(Proof { claim: Claim::Draw, .. }), Some(TableValue::Win)) => None,
            (_, value) => value?.winner(mover),
        }
    }

    fn is_lost(&self, mover: Color) -> bool {
        self.winner(mover) == Some(!mover)
    }

    fn score(&self) -> Option<Score> {
        self.evaluation.as_ref().map(|evaluation| evaluation.score)
    }
}

/// The evidence on every legal move. The first is the leader, if it has an evaluation.
pub struct Findings(pub Vec<Finding>);

impl Findings {
    pub fn some_move_wins(&self, mover: Color) -> bool {
        self.0.iter().any(|finding| finding.winner(mover) == Some(mover))
    }

    pub fn leader(&self) -> Option<(Move, &Evaluation)> {
        self.0.first().and_then(|finding| Some((finding.mv, finding.evaluation.as_ref()?)))
    }

    pub fn margin(&self) -> Score {
        let is_level = self.leader().is_some_and(|(_, leader)| leader.score.0.abs() < LEVEL_GAME);
        Score(if is_level { MARGIN } else { 0 })
    }

    pub fn report(&self, nodes: u64) -> SearchReport {
        let leader = self.leader();
        SearchReport {
            best: leader.map(|(mv, _)| mv),
            score: leader.map(|(_, evaluation)| evaluation.score),
            depth: leader.map_or(0, |(_, evaluation)| evaluation.depth),
            nodes,
            seconds: 0.0,
        }
    }
}

pub struct Inquiry<'a> {
    game: &'a Game,
    trust: &'a Trust,
    purpose: Purpose,
    instruments: &'a mut Instruments,
    findings: Findings,
    /// What the search spent. Later steps keep in proportion to it when no limit binds them.
    search_nodes: u64,
    /// The size of all proofs so far.
    proof_moves: usize,
}

impl<'a> Inquiry<'a> {
    pub fn new(
        game: &'a Game,
        trust: &'a Trust,
        purpose: Purpose,
        instruments: &'a mut Instruments,
    ) -> Self {
        let position = game.position();
        let finding = |mv| {
            let mut positional = testimony::positional(&position, mv);
            positional.retain(|witness| trust.of(witness.kind()) > 0.0);
            Finding { mv, evaluation: None, proof: None, ending: None, positional }
        };
        let findings = Findings(position.legal_moves().into_iter().map(finding).collect());
        Self { game, trust, purpose, instruments, findings, search_nodes: 0, proof_moves: 0 }
    }

    pub fn run(mut self, most_depth: u32, budget: &mut Budget) -> Findings {
        self.look_up_moves();
        if self.find_leader(most_depth, budget).is_none() {
            return self.findings;
        }
        self.instruments.prover.start_position();
        budget.share(70, u64::MAX, |budget| self.prove_win(0, budget));
        match self.purpose {
            Purpose::Play => {
                budget.share(95, u64::MAX, |budget| self.challenge_leader(budget));
                self.prove_for_play(budget);
            }
            Purpose::Explain => {
                budget.share(55, u64::MAX, |budget| self.challenge_leader(budget));
                budget.share(45, u64::MAX, |budget| self.value_rivals(budget));
                self.prove_for_explanation(budget);
            }
            Purpose::Review(mv) => {
                let place = budget.share(65, u64::MAX, |budget| self.value_fully(mv, budget));
                self.prove_for_review(place.unwrap_or(0), budget);
            }
        }
        self.spare_the_leader();
        self.findings
    }

    fn find_leader(&mut self, most_depth: u32, budget: &mut Budget) -> Option<()> {
        let most_nodes = self.purpose.most_search_nodes(&self.game.position());
        let line = budget.share(self.purpose.search_percent(), most_nodes, |budget| {
            budget.begin_iterations_within(self.purpose.last_iteration_percent());
            self.instruments.searcher.search(self.game, most_depth, budget)
        });
        self.search_nodes = budget.spent();
        let line = line.filter(|line| line.depth > 0)?;
        let place = self.findings.0.iter().position(|finding| finding.mv == line.best)?;
        self.findings.0[..=place].rotate_right(1);
        self.record(0, line.score, Bound::Exact, line.depth);
        Some(())
    }

    fn record(&mut self, place: usize, score: Score, bound: Bound, depth: u32) {
        let finding = &mut self.findings.0[place];
        let is_known = finding.ending.is_some_and(|ending| ending.plies.is_some());
        let plies = if is_known { LINE_PLIES } else { LINE_PLIES.min(depth as usize + 2) };
        let line = self.instruments.searcher.expected_line(self.game, finding.mv, plies);
        finding.evaluation = Some(Evaluation { score, bound, depth, line });
    }

    fn mover(&self) -> Color {
        self.game.position().turn()
    }

    /// The leader's score.
    fn lead(&self) -> Score {
        self.findings.leader().map_or(Score::DRAW, |(_, leader)| leader.score)
    }

    /// The depth at which the leader was valued.
    fn depth(&self) -> u32 {
        self.findings.leader().map_or(0, |(_, leader)| leader.depth)
    }
}
