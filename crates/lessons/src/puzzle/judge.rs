//! What a solver is told: whether a try is right, and hints.

use kingmoot::{Engine, Game, Move, Point, Position, Square};

use super::Puzzle;

/// A limit for the engine that is enough to explain a wrong try.
pub const NODES: u64 = 300_000;

/// What becomes of a try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// It is the move, and there is more to find.
    Right {
        /// The opponent's answer.
        reply: Move,
    },
    /// It is the last move to find.
    Solved {
        /// The opponent's last move, if the solution ends with one.
        reply: Option<Move>,
    },
    /// It is not the move.
    Wrong {
        /// The best play after it.
        refutation: Vec<Move>,
        /// Why it fails. This does not name the right move.
        text: String,
    },
}

/// One stage of help.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Hint {
    /// What to say.
    pub text: String,
    /// The squares to mark.
    pub squares: Vec<Square>,
}

impl Puzzle {
    /// Judges a move after `ply` moves of the solution. Only a wrong one makes the engine think.
    /// It is `None` if that is no turn of the solver's, or if the move is not legal.
    pub fn judge(&self, ply: usize, mv: Move, engine: &mut Engine) -> Option<Judgement> {
        let (_, position, right) = self.turns().find(|&(turn, ..)| turn == ply)?;
        if mv == right {
            return Some(match self.solution[ply + 1..] {
                [reply, _, ..] => Judgement::Right { reply },
                ref rest => Judgement::Solved { reply: rest.first().copied() },
            });
        }
        position.is_legal(mv).then(|| {
            let explanation = engine.explain_move(&Game::from_position(position), mv, right);
            // A king that gets in is a fault, but it is not why the try fails the task.
            let text = match explanation.claim {
                Some(Point::Kings { .. }) => {
                    format!("{mv} misses the chance. {}", explanation.fault.with_pronoun(mv))
                }
                _ => explanation.fault.to_string(),
            };
            Judgement::Wrong { refutation: explanation.refutation, text }
        })
    }

    /// The theme, the piece and the move, after `ply` moves of the solution.
    pub fn hints(&self, ply: usize) -> Option<[Hint; 3]> {
        let (_, position, mv) = self.turns().find(|&(turn, ..)| turn == ply)?;
        let (theme, [piece, play]) = (self.themes()[0], Hint::piece_and_move(&position, mv)?);
        let text = format!("{}. {}", theme.name(), theme.meaning());
        Some([Hint { text, squares: Vec::new() }, piece, play])
    }
}

impl Hint {
    /// The last two stages of any help.
    pub(crate) fn piece_and_move(position: &Position, mv: Move) -> Option<[Self; 2]> {
        let role = position.piece_at(mv.from())?.role;
        Some([
            Self { text: format!("Move the {role} on {}.", mv.from()), squares: vec![mv.from()] },
            Self { text: format!("Play {mv}."), squares: mv.path().collect() },
        ])
    }
}
