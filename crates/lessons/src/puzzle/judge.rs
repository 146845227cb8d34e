//! What a solver is told: whether a try is right, and hints.

use kingmoot::{Engine, Game, Move, Point};

use super::Puzzle;
use crate::lesson::{Hint, Mark, Ruling, Task, Teach};

/// A limit for the engine that is enough to explain a wrong try.
pub const NODES: u64 = 300_000;

impl Teach for Puzzle {
    fn task(&self) -> Task {
        Task {
            last_move: self.last_move,
            themes: self.themes(),
            rating: Some(self.rating),
            is_judged: !self.is_proven(),
            ..Task::new(self.position, self.task())
        }
    }

    /// Only a wrong try makes the engine think. Its ruling does not name the right move.
    fn judge(&self, game: &Game, mv: Move, engine: &mut Engine) -> Option<Ruling> {
        Some(match *self.solution.strip_prefix(game.moves())? {
            [] => return None,
            [right, ..] if right != mv => {
                let explanation = engine.explain_move(game, mv, right);
                // A king that gets in is a fault, but it is not why the try fails the task.
                let text = match explanation.claim {
                    Some(Point::Kings { .. }) => {
                        format!("{mv} misses the chance. {}", explanation.fault.with_pronoun(mv))
                    }
                    _ => explanation.fault.to_string(),
                };
                Ruling::new(Mark::Wrong, text, explanation.refutation)
            }
            [_, reply, _, ..] => Ruling::new(Mark::Right, "Keep going.", [reply]),
            [_, ref reply @ ..] => Ruling::new(Mark::Solved, self.text(), reply.iter().copied()),
        })
    }

    /// The theme, the piece and the move.
    fn hints(&self, game: &Game) -> Option<Vec<Hint>> {
        let (theme, mv) = (self.themes()[0], *self.solution.strip_prefix(game.moves())?.first()?);
        let [piece, play] = Hint::piece_and_move(&game.position(), mv)?;
        Some(vec![Hint::idea(format!("{}. {}", theme.name(), theme.meaning())), piece, play])
    }
}
