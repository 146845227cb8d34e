//! Replays a proof from the rules alone.

use super::endings::NoEndings;
use super::{Claim, Endings, Proof, ProofTree};
use crate::{Game, Move};

/// Where and why a proof fails.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("after {}: {reason}", line.iter().map(Move::to_string).collect::<Vec<_>>().join(" "))]
#[non_exhaustive]
pub struct ProofError {
    /// The moves from the start of the proof to the fault.
    pub line: Vec<Move>,
    /// What is wrong there.
    pub reason: String,
    /// The pieces on the board there, if the fault is only that no table has the position.
    pub missing_table: Option<u32>,
}

impl Proof {
    /// Checks the proof for the present position of a game, with that game's history.
    /// It takes time in proportion to the size of the tree, and does not search.
    ///
    /// It uses the rules alone, so a claim of a won ending needs [`Proof::check_with`].
    pub fn check(&self, game: &Game) -> Result<(), ProofError> {
        self.check_with(game, &NoEndings)
    }

    /// The same, with the endgame `Tables` in which to look up the endings that the proof reaches.
    pub fn check_with(&self, game: &Game, endings: &dyn Endings) -> Result<(), ProofError> {
        let mut checker = Checker {
            proof: self,
            endings,
            game: game.clone(),
            line: Vec::new(),
            missing_table: None,
        };
        let mut checked = checker.branch(self.mv, &self.tree);
        if checked.is_ok() && self.plies > self.tree.depth() + 1 {
            checker.line = self.main_line();
            checked =
                Err(format!("the longest line is shorter than the {} plies claimed", self.plies));
        }
        checked.map_err(|reason| ProofError {
            line: checker.line,
            reason,
            missing_table: checker.missing_table,
        })
    }
}

struct Checker<'a> {
    proof: &'a Proof,
    endings: &'a dyn Endings,
    game: Game,
    missing_table: Option<u32>,
    /// Left as it stands on a failure, so that it names the place.
    line: Vec<Move>,
}

impl Checker<'_> {
    fn branch(&mut self, mv: Move, tree: &ProofTree) -> Result<(), String> {
        self.line.push(mv);
        self.game.play(mv).map_err(|error| error.to_string())?;
        if self.line.len() > self.proof.plies as usize {
            return Err(format!("the line is longer than the {} plies claimed", self.proof.plies));
        }
        if tree.is_leaf() { self.leaf() } else { self.fork(tree) }?;
        self.game.undo();
        self.line.pop();
        Ok(())
    }

    fn leaf(&mut self) -> Result<(), String> {
        let Proof { side, claim, .. } = *self.proof;
        match (self.game.outcome(), claim) {
            (Some(outcome), _) if outcome.winner == Some(side) => Ok(()),
            (Some(outcome), Claim::Draw) if outcome.winner.is_none() => Ok(()),
            (Some(outcome), _) => Err(format!("the claim fails ({outcome})")),
            (None, _) if claim.holds_in_play(side, &self.game.position()) => Ok(()),
            (None, Claim::WonEnding) => self.look_up(),
            (None, Claim::Lead { pieces }) => {
                Err(format!("{side} does not lead by {pieces} with no capture pending"))
            }
            (None, _) => Err("the proof stops, but the game is not over".into()),
        }
    }

    fn look_up(&mut self) -> Result<(), String> {
        let (position, side) = (self.game.position(), self.proof.side);
        let Some(value) = self.endings.value(&position) else {
            self.missing_table = Some(position.occupied().count());
            return Err("no table at hand has this ending".into());
        };
        if value.winner(position.turn()) == Some(side) {
            Ok(())
        } else {
            Err(format!("this ending is not won for {side}"))
        }
    }

    fn fork(&mut self, tree: &ProofTree) -> Result<(), String> {
        if let Some(outcome) = self.game.outcome() {
            return Err(format!("the proof goes on, but the game is over ({outcome})"));
        }
        let position = self.game.position();
        if position.turn() == self.proof.side {
            if tree.branches().len() != 1 {
                return Err(format!("{} must have exactly one move here", self.proof.side));
            }
        } else {
            for reply in position.legal_moves() {
                match tree.branches().filter(|&(mv, _)| mv == reply).count() {
                    0 => return Err(format!("the reply {reply} has no answer")),
                    1 => {}
                    _ => return Err(format!("the reply {reply} is listed twice")),
                }
            }
        }
        tree.branches().try_for_each(|(mv, rest)| self.branch(mv, rest))
    }
}
