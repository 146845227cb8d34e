//! What the endgame tables mean for the search.
//!
//! A line that enters the tables ends there. But if the game is in them already, a bare "win" says
//! nothing of how to make progress, and a bare "draw" nothing of how to press. So the search then
//! goes on through the positions that keep the result, and ends only at those that change it.

use kingmoot_rules::{Position, draws};
use kingmoot_tables::{Ending, Tables, Verdict};

use super::Node;
use super::tuning::{CONVERSION_BONUS, DRAWN_ESTIMATE_DIVISOR, LONGEST_COUNTED_WIN, SPOILED_WIN};
use crate::{Score, Window};

/// A quiet position's value.
pub struct Appraisal {
    pub score: Score,
    /// Whether searching on could add nothing.
    pub is_final: bool,
}

pub struct Appraiser<'a> {
    tables: &'a Tables,
    pub most_pieces: u32,
    root: Position,
    root_ending: Option<Ending>,
}

impl<'a> Appraiser<'a> {
    pub fn new(tables: &'a Tables, root: Position) -> Self {
        Self { tables, most_pieces: tables.most_pieces(), root, root_ending: tables.probe(&root) }
    }

    /// Whether the tables give the distance from the root to the end.
    pub fn know_the_way(&self) -> bool {
        self.root_ending.is_some_and(|ending| ending.plies.is_some())
    }

    /// Corrects the network's estimate of a quiet position.
    #[inline(never)]
    pub fn appraise(&self, node: &Node, estimate: Score, window: Window) -> Appraisal {
        let Some(verdict) = self.tables.verdict(&node.position) else {
            return Appraisal { score: estimate, is_final: false };
        };
        let is_final = !self.is_like_the_root(&node.position, verdict);
        let (score, is_final) = match verdict {
            Verdict::Draw if is_final => (Score::DRAW, true),
            Verdict::SpoiledWin if is_final => (Score(SPOILED_WIN), true),
            Verdict::SpoiledLoss if is_final => (Score(-SPOILED_WIN), true),
            Verdict::Draw | Verdict::SpoiledWin | Verdict::SpoiledLoss => {
                (Score(estimate.0 / DRAWN_ESTIMATE_DIVISOR), false)
            }
            Verdict::Win => self.win(node, estimate, window, is_final),
            Verdict::Loss => {
                let (score, is_final) = self.win(node, -estimate, -window, is_final);
                (-score, is_final)
            }
        };
        Appraisal { score, is_final }
    }

    fn is_like_the_root(&self, position: &Position, verdict: Verdict) -> bool {
        let result = (verdict.value().winner(position.turn()), verdict.is_spoiled());
        self.root_ending
            .is_some_and(|root| (root.value.winner(self.root.turn()), root.is_spoiled) == result)
            && position.occupied().count() == self.root.occupied().count()
    }

    /// The score for the side that wins, and whether it is final.
    fn win(&self, node: &Node, estimate: Score, window: Window, is_final: bool) -> (Score, bool) {
        let bonus = if is_final { CONVERSION_BONUS - i32::from(node.ply) } else { 0 };
        let rough = Score::WON_ENDING + (estimate.0 / 2).max(-Score::MAN / 2) + bonus;
        // A distance costs several probes, and could only raise the score.
        let is_worth_counting = self.know_the_way() || (is_final && rough < window.beta);
        let plies = is_worth_counting.then(|| self.tables.probe(&node.position)?.plies).flatten();
        let plies = plies.filter(|&plies| self.know_the_way() || plies <= LONGEST_COUNTED_WIN);
        match plies.filter(|_| !draws::is_near(node.counter.into(), plies)) {
            Some(plies) => (Score::win_in(node.ply() + plies as usize), true),
            None => (rough, is_final),
        }
    }
}
