//! What the endgame tables say of each move, where the draw rules leave that true.

use kingmoot_rules::{Claim, Game, Move, Proof, ProofTree, TableValue, draws};
use kingmoot_tables::{Ending, Tables};

use super::{Findings, Searchers, result};

pub fn look_up(findings: &mut Findings, searchers: &mut Searchers) {
    let (game, position) = (findings.brief.game, findings.brief.game.position());
    for finding in findings.all_mut() {
        let ending = searchers.searcher.tables().probe_move(&position, finding.mv);
        finding.ending = ending.filter(|&ending| !is_in_doubt(game, finding.mv, ending));
        let plies =
            ending.filter(|ending| ending.value == TableValue::Win).and_then(|win| win.plies);
        finding.is_slow_win =
            plies.is_some() && draws::may_come_first(game.no_progress_plies(), plies);
    }
}

/// Whether a draw by rule comes with the move, or may come before the end that the tables give.
pub fn is_in_doubt(game: &Game, mv: Move, ending: Ending) -> bool {
    let may_run_out = result(ending) != TableValue::Draw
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
