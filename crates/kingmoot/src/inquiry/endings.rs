//! What the endgame tables say of each move.

use kingmoot_rules::{Move, TableValue};
use kingmoot_search::is_draw_near;
use kingmoot_tables::Ending;

use super::{Finding, Inquiry};

impl Inquiry<'_> {
    pub(super) fn look_up_moves(&mut self) {
        for place in 0..self.findings.0.len() {
            self.findings.0[place].ending = self.look_up(self.findings.0[place].mv);
        }
    }

    /// The leader is refuted only if every rival is, or if a rival is known to do better.
    /// Otherwise a move that loses sooner could win just because no table has it.
    pub(super) fn spare_the_leader(&mut self) {
        let mover = self.mover();
        let [leader, rivals @ ..] = &mut self.findings.0[..] else { return };
        let is_open = |rival: &Finding| rival.ending.is_none() && !rival.is_lost(mover);
        let is_better = |rival: &Finding| rival.ending.is_some() && !rival.is_lost(mover);
        if leader.is_lost(mover) && rivals.iter().any(is_open) && !rivals.iter().any(is_better) {
            leader.ending = None;
        }
    }

    fn look_up(&self, mv: Move) -> Option<Ending> {
        let (position, counter) = (self.game.position(), self.game.no_progress_plies());
        let ending = self.instruments.searcher.tables().probe_move(&position, mv)?;
        let is_drawn_by_rule = self.game.is_drawn_after(mv);
        let is_in_doubt = ending.value != TableValue::Draw
            && position.is_reversible(mv)
            && is_draw_near(counter, ending.plies);
        (!is_drawn_by_rule && !is_in_doubt).then_some(ending)
    }
}
