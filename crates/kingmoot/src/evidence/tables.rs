//! What the endgame tables say of each move, where the draw rules leave that true.

use kingmoot_rules::{Claim, Game, Move, Proof, ProofTree, TableValue, draws};
use kingmoot_search::Score;
use kingmoot_tables::{Ending, Tables};

use super::{Findings, Tools};
use crate::claims;
use crate::claims::endings::is_paynes_draw;

pub fn look_up(findings: &mut Findings, tools: &mut Tools) {
    let (game, position) = (findings.game, findings.game.position());
    for finding in findings.all_mut() {
        let ending = tools.searcher.tables().probe_move(&position, finding.mv);
        finding.ending = ending.filter(|&ending| !is_in_doubt(game, finding.mv, ending));

        // The network counts the extra man, and the search never sees the end of the see-saw.
        let after = position.after(finding.mv);
        if ending.is_none() && is_paynes_draw(&after) && tools.searcher.tables().most_pieces() > 0 {
            let attempts = after.legal_moves().into_iter();
            if let Some(attempt) = attempts.rev().find(|&mv| !after.after(mv).must_capture()) {
                tools.searcher.settle(&after, Score::DRAW, attempt);
            }
        }
    }
}

/// Whether a draw by rule comes with the move, or may come before the end that the tables give.
pub fn is_in_doubt(game: &Game, mv: Move, ending: Ending) -> bool {
    let may_run_out = claims::result(ending) != TableValue::Draw
        && game.position().is_reversible(mv)
        && draws::is_near(game.no_progress_plies(), ending.plies);
    may_run_out || game.is_drawn_after(mv)
}

/// Whether each won ending that a checked proof reaches is clear of the forty-move rule.
pub fn outruns_the_draw(game: &Game, proof: &Proof, tables: &Tables) -> bool {
    fn is_in_time(game: &mut Game, mv: Move, tree: &ProofTree, tables: &Tables) -> bool {
        game.push(mv);
        let (position, counter) = (game.position(), game.no_progress_plies());
        let in_time = if tree.is_leaf() {
            let plies = || tables.probe(&position).and_then(|ending| ending.plies);
            !draws::is_near(counter, None)
                || !position.can_move()
                || !draws::is_near(counter, plies())
        } else {
            tree.branches().all(|(next, rest)| is_in_time(game, next, rest, tables))
        };
        game.undo();
        in_time
    }
    proof.claim != Claim::WonEnding || is_in_time(&mut game.clone(), proof.mv, &proof.tree, tables)
}
