//! The narrow path: how many of the opponent's plausible replies go wrong.

use kingmoot_rules::{Game, Move};
use kingmoot_search::{Budget, Score, Searcher, Window};

use super::{Inquiry, Instruments, Purpose};
use crate::{Kind, testimony};

/// A reply is plausible if a search this deep puts it this close to the best.
const GLANCE_DEPTH: u32 = 6;
const PLAUSIBLE: i32 = Score::MAN / 30;
/// A reply goes wrong if the deep search then finds the mover this much better off.
const LOSING: i32 = Score::MAN * 3 / 20;
/// The reply is searched this many plies less deeply than the leader was, and at most to the cap.
const SHALLOWER: u32 = 3;
const DEEPEST: u32 = 11;

impl Inquiry<'_> {
    /// Gives a reason to each promising move that leaves a narrow path.
    pub(super) fn find_narrow_paths(&mut self, budget: &mut Budget) {
        if self.trust.of(Kind::NarrowPath) == 0.0 || self.depth() <= GLANCE_DEPTH + SHALLOWER {
            return;
        }
        let mut game = self.game.clone();
        let mut some_rival_has_one = false;
        for place in 1..self.findings.0.len() {
            if self.is_promising(self.findings.0[place].mv, budget) {
                some_rival_has_one |= self.find_narrow_path(&mut game, place, budget).is_some();
            }
        }
        // In play the leader's own is worth its cost only as an answer to a rival's.
        if some_rival_has_one || self.purpose != Purpose::Play {
            self.find_narrow_path(&mut game, 0, budget);
        }
    }

    fn find_narrow_path(
        &mut self,
        game: &mut Game,
        place: usize,
        budget: &mut Budget,
    ) -> Option<()> {
        let mv = self.findings.0[place].mv;
        game.push(mv);
        let replies = self.replies(game, budget);
        game.undo();
        let (plausible, losing) = replies?;
        let reason = testimony::narrow_path(mv, !game.position().turn(), &plausible, &losing)?;
        self.findings.0[place].positional.push(reason);
        Some(())
    }

    /// A cheap guess at whether an untested rival would be within the margin.
    fn is_promising(&mut self, mv: Move, budget: &mut Budget) -> bool {
        let (threshold, depth) = (self.threshold(), self.depth() / 2);
        reaches(&mut self.instruments.searcher, (self.game, mv), threshold, depth, budget)
            == Some(true)
    }

    /// The plausible replies, and those of them that go wrong. A forced reply gives nothing.
    fn replies(&mut self, game: &Game, budget: &mut Budget) -> Option<(Vec<Move>, Vec<Move>)> {
        let replies = Some(game.position().legal_moves())
            .filter(|replies| replies.len() > 1 && game.outcome().is_none())?;
        let (holding, depth) = (-(self.lead() + LOSING), (self.depth() - SHALLOWER).min(DEEPEST));
        let Instruments { searcher, glance, .. } = self.instruments;
        let tempting = glance.search_among(game, &replies, GLANCE_DEPTH, budget)?.score - PLAUSIBLE;
        let (mut plausible, mut losing) = (Vec::new(), Vec::new());
        for reply in replies {
            if reaches(glance, (game, reply), tempting, GLANCE_DEPTH, budget)? {
                plausible.push(reply);
                if !reaches(searcher, (game, reply), holding, depth, budget)? {
                    losing.push(reply);
                }
            }
        }
        Some((plausible, losing))
    }
}

/// Whether a move is worth at least a score, or `None` if the budget ran out.
fn reaches(
    searcher: &mut Searcher,
    (game, mv): (&Game, Move),
    score: Score,
    depth: u32,
    budget: &mut Budget,
) -> Option<bool> {
    Some(searcher.value(game, mv, Window::at_least(score), depth, budget)? >= score)
}
