//! The narrow path: how many of the opponent's plausible replies lose.

use kingmoot_rules::{Game, Move};
use kingmoot_search::{Budget, Score, Window};

use super::{Inquiry, Purpose};
use crate::{Kind, testimony};

/// A reply is plausible if a search this deep puts it this close to the best.
const GLANCE_DEPTH: u32 = 4;
const PLAUSIBLE: i32 = Score::MAN / 12;
/// A reply loses if the deep search then finds the mover this far ahead.
const LOSING: i32 = Score::MAN / 2;
/// The reply is searched this many plies less deeply than the leader was, and at most to the cap.
const SHALLOWER: u32 = 4;
const DEEPEST: u32 = 14;
/// In play, rivals are screened this many plies less deeply than the leader was searched.
const SCREEN_SHALLOWER: u32 = 5;

impl Inquiry<'_> {
    /// Gives a reason to each move in contention that leaves a narrow path.
    pub(super) fn find_narrow_paths(&mut self, budget: &mut Budget) {
        let (lead, depth) = self.lead();
        let sees_further = depth > GLANCE_DEPTH + SHALLOWER;
        if self.trust.of(Kind::NarrowPath) == 0.0
            || self.findings.margin() == Score::DRAW
            || !sees_further
        {
            return;
        }
        let mut game = self.game.clone();
        for place in 0..self.findings.0.len() {
            let finding = &self.findings.0[place];
            let mv = finding.mv;
            let contends = match finding.score() {
                Some(score) => score >= lead - self.findings.margin().0,
                None => self.purpose == Purpose::Play && self.is_promising(mv, budget),
            };
            if contends {
                game.push(mv);
                if let Some((plausible, losing)) =
                    self.replies(&game, (depth - SHALLOWER).min(DEEPEST), budget)
                {
                    let reason =
                        testimony::narrow_path(mv, game.position().turn(), &plausible, &losing);
                    self.findings.0[place].positional.extend(reason);
                }
                game.undo();
            }
        }
    }

    /// A cheap guess at whether an untested rival would be within the margin.
    fn is_promising(&mut self, mv: Move, budget: &mut Budget) -> bool {
        let (threshold, depth) =
            (self.lead().0 - self.findings.margin().0, self.lead().1 - SCREEN_SHALLOWER);
        let score = self.instruments.searcher.value(
            self.game,
            mv,
            Window::at_least(threshold),
            depth,
            budget,
        );
        score.is_some_and(|score| score >= threshold)
    }

    /// The plausible replies, and those of them that lose. A forced reply gives nothing.
    fn replies(
        &mut self,
        game: &Game,
        depth: u32,
        budget: &mut Budget,
    ) -> Option<(Vec<Move>, Vec<Move>)> {
        let replies = Some(game.position().legal_moves())
            .filter(|replies| replies.len() > 1 && game.outcome().is_none())?;
        let best = self.instruments.glance.search_among(game, &replies, GLANCE_DEPTH, budget)?;
        let (tempting, holding) = (best.score - PLAUSIBLE, -(self.lead().0 + LOSING));
        let (mut plausible, mut losing) = (Vec::new(), Vec::new());
        for reply in replies {
            if self.instruments.glance.value(
                game,
                reply,
                Window::at_least(tempting),
                GLANCE_DEPTH,
                budget,
            )? >= tempting
            {
                plausible.push(reply);
                if self.instruments.searcher.value(
                    game,
                    reply,
                    Window::at_least(holding),
                    depth,
                    budget,
                )? < holding
                {
                    losing.push(reply);
                }
            }
        }
        Some((plausible, losing))
    }
}
