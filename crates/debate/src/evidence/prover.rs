//! What to ask the prover about one move, given what the search suspects.

use kingmoot_features::replay::end_of;
use kingmoot_rules::{Claim, Color, Game, Move, Proof};
use kingmoot_search::network::material;
use kingmoot_search::{Budget, Score};

use super::tables::outruns_the_draw;
use super::{Finding, Findings, Purpose, Searchers};

/// Material is proven this deep where the search suspects it, and shallowly everywhere else.
const SUSPECTED_PLIES: u32 = 25;
const ROUTINE_PLIES: u32 = 4;
const SUSPICION: i32 = Score::MAN * 2 / 5;
/// A win longer than this and than twice the search's depth was read from the tables, and its tree
/// would be too large.
const SHORT_WIN: u32 = 21;
/// A won ending is looked for from up to this many captures away.
const CAPTURES_TO_TABLES: u32 = 5;
/// A draw by rule is looked for on the move itself and on the reply.
const DRAW_PLIES: u32 = 2;
/// The moves in all of one debate's proofs, which bounds its memory and its JSON.
const MOST_MOVES_IN_ALL_PROOFS: usize = 60_000;
/// What play may spend on a proof that cannot change the move.
pub const NODES_FOR_ASIDE: u64 = 500;

/// The prover, at work on one position.
pub struct Prover<'a, 'b> {
    game: &'a Game,
    searchers: &'b mut Searchers,
    purpose: Purpose,
    /// The leader's score and depth.
    lead: Score,
    depth: u32,
    /// The size of all proofs so far.
    proof_moves: usize,
}

impl<'a, 'b> Prover<'a, 'b> {
    pub fn new(findings: &Findings<'a>, searchers: &'b mut Searchers) -> Self {
        let proofs = findings.all().filter_map(|finding| finding.proof.as_ref());
        Self {
            game: findings.brief.game,
            searchers,
            purpose: findings.brief.purpose,
            lead: findings.lead(),
            depth: findings.depth(),
            proof_moves: proofs.map(|proof| proof.tree.size()).sum(),
        }
    }

    pub fn win(&mut self, finding: &mut Finding, budget: &mut Budget) {
        if let Some(score) = finding.score() {
            self.outcome(finding, self.mover(), score, budget);
        }
    }

    /// An untested move is no better than the leader.
    pub fn loss(&mut self, finding: &mut Finding, budget: &mut Budget) {
        self.outcome(finding, !self.mover(), -finding.score().unwrap_or(self.lead), budget);
    }

    pub fn draw(&mut self, finding: &mut Finding, budget: &mut Budget) {
        if self.game.no_progress_plies() > 0 && finding.proof.is_none() {
            finding.proof =
                self.attempt(finding.mv, !self.mover(), Claim::Draw, DRAW_PLIES, budget);
        }
    }

    pub fn material(&mut self, finding: &mut Finding, budget: &mut Budget) {
        let mut sides = [self.mover(), !self.mover()];
        sides.sort_by_key(|&side| !self.suspects_gain(finding, side));
        for side in sides {
            if finding.proof.is_none() {
                budget.share(95, u64::MAX, |budget| self.gain(finding, side, budget));
            }
        }
    }

    pub fn suspects_gain(&self, finding: &Finding, side: Color) -> bool {
        let surplus =
            finding.score().map_or(0, |score| score.0 - material(&self.game.position()).0);
        if side == self.mover() { surplus > SUSPICION } else { surplus < -SUSPICION }
    }

    /// Proves that a side gains a piece, then as many more as it gains in about the same line.
    pub fn gain(&mut self, finding: &mut Finding, side: Color, budget: &mut Budget) {
        let (start, mv) = (self.game.position(), finding.mv);
        let mut plies =
            if self.suspects_gain(finding, side) { self.sight() } else { ROUTINE_PLIES };
        for pieces in start.lead(side) + 1..=12 {
            let Some(proof) = self.attempt(mv, side, Claim::Lead { pieces }, plies, budget) else {
                break;
            };
            plies = proof.plies + 2;
            let end = end_of(start, &proof.main_line());
            if end.lead(side) >= pieces {
                finding.proof = Some(proof);
            }
            // A line that ends the game meets any claim of material, so try for the game itself.
            if !end.can_move() {
                finding.proof =
                    self.attempt(mv, side, Claim::Win, plies, budget).or(finding.proof.take());
                break;
            }
        }
    }

    /// Proves that a side wins, or else that it reaches a won ending, if its score says that it may.
    fn outcome(&mut self, finding: &mut Finding, side: Color, score: Score, budget: &mut Budget) {
        let claim = finding.proof.as_ref().map(|proof| proof.claim);
        if score < Score::WON_ENDING || matches!(claim, Some(Claim::Win | Claim::Draw)) {
            return;
        }
        let (mv, is_in_tables) = (finding.mv, finding.ending.is_some());
        let most_pieces = self.searchers.searcher.tables().most_pieces();
        let may_reach_tables = !is_in_tables
            && most_pieces > 0
            && claim != Some(Claim::WonEnding)
            && self.game.position().occupied().count() <= most_pieces + CAPTURES_TO_TABLES;
        let mut proof = None;
        if let Some(plies) =
            score.plies_to_end().filter(|&plies| plies <= SHORT_WIN.max(2 * self.depth))
        {
            let percent = if may_reach_tables { 75 } else { 100 };
            let is_aside = is_in_tables && self.purpose == Purpose::Play;
            let nodes = if is_aside { NODES_FOR_ASIDE } else { u64::MAX };
            proof = budget
                .share(percent, nodes, |budget| self.attempt(mv, side, Claim::Win, plies, budget));
        }
        if may_reach_tables && proof.is_none() {
            // What is left may still prove a gain of material.
            proof = budget.share(50, u64::MAX, |budget| {
                self.attempt(mv, side, Claim::WonEnding, self.sight(), budget)
            });
        }
        finding.proof = proof.or(finding.proof.take());
    }

    fn attempt(
        &mut self,
        mv: Move,
        side: Color,
        claim: Claim,
        plies: u32,
        budget: &mut Budget,
    ) -> Option<Proof> {
        if budget.is_exhausted() || self.proof_moves >= MOST_MOVES_IN_ALL_PROOFS {
            return None;
        }
        let Searchers { prover, searcher, .. } = self.searchers;
        let proof = prover.prove((self.game, mv), (side, claim), plies, searcher, budget)?;
        self.proof_moves += proof.tree.size();
        outruns_the_draw(self.game, &proof, searcher.tables()).then_some(proof)
    }

    fn sight(&self) -> u32 {
        SUSPECTED_PLIES.min(2 * self.depth + 1)
    }

    fn mover(&self) -> Color {
        self.game.position().turn()
    }
}
