//! An exercise of the first steps. The rules themselves say whether its goal is met.

use kingmoot::{Engine, Game, Move, Position, Square};
use kingmoot_search::resolve_captures;

use super::{Chapter, position, steps};
use crate::lesson::{Hint, Mark, Ruling, Task, Teach};

/// A few exercises on one idea.
pub struct Step {
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub exercises: &'static [Exercise],
}

#[derive(Clone, Copy)]
pub struct Exercise {
    pub fen: &'static str,
    pub task: &'static str,
    /// The rule or the idea.
    pub note: &'static str,
    pub goal: Goal,
    /// What is said when it is done.
    pub praise: &'static str,
}

#[derive(Clone, Copy)]
pub enum Goal {
    /// Point at this square.
    Find(u8),
    /// Make any legal move.
    Move,
    /// Put a piece on this square, which is marked.
    Reach(u8),
    /// Capture so many pieces in one move.
    Take(u32),
    Crown,
    /// Leave the opponent no capture.
    Safe,
    /// Leave the opponent no move.
    Win,
    /// Play this move, as it is written.
    Play(&'static str),
    /// Play the pupil's moves of this line, which wins pieces as no other does. Each reply is a jump.
    Shot(&'static str),
}

impl Step {
    pub fn chapter(&self) -> Chapter {
        let boards = self.exercises.iter().map(|exercise| position(exercise.fen)).collect();
        Chapter { name: self.name, title: self.title, summary: self.summary.into(), boards }
    }
}

impl Exercise {
    pub fn find(step: &str, place: usize) -> Option<Self> {
        steps::ALL.iter().find(|each| each.name == step)?.exercises.get(place).copied()
    }

    /// The moves of a shot that are still to come. Any other goal takes one move.
    fn rest(&self, game: &Game) -> Option<Vec<Move>> {
        let line = if let Goal::Shot(line) = self.goal { line } else { "" };
        let line: Vec<Move> = line.split_whitespace().flat_map(str::parse).collect();
        Some(line.strip_prefix(game.moves())?.to_vec())
    }

    /// The ruling on a move that does not meet the goal. A newcomer cannot read moves yet, so the
    /// board shows any refutation.
    fn miss(&self, before: &Position, mv: Move, rest: &[Move]) -> Option<Ruling> {
        let (after, opponent) = (before.after(mv), !before.turn());
        let jumps = resolve_captures(&after);
        let why = match self.goal {
            Goal::Find(_) => "This task needs no move: just pick a square.".into(),
            Goal::Reach(square) if mv.to().number() != square => {
                "That move is allowed, but it does not end on the blue square.".into()
            }
            Goal::Take(count) if mv.captures() < count => {
                "That jump is allowed, but it does not take enough.".into()
            }
            Goal::Crown if !before.crowns(mv) => "That does not bring a man to the far row.".into(),
            Goal::Safe if after.must_capture() => format!("Now {opponent} can jump you."),
            Goal::Win if after.can_move() => {
                format!("{opponent} can still move, so the game goes on.")
            }
            Goal::Play(wanted) if mv.to_string() != wanted => {
                format!("That was {mv}, and not {wanted}.")
            }
            Goal::Shot(_) if rest.first() != Some(&mv) => match jumps.swing {
                _ if jumps.line.is_empty() => {
                    format!("{opponent} has nothing to jump, and so is free to choose.")
                }
                1.. => format!("{opponent} jumps, and you do not get enough back."),
                _ => "That only swaps pieces. You can do better.".into(),
            },
            _ => return None,
        };
        let is_refuted = matches!(self.goal, Goal::Safe | Goal::Win | Goal::Shot(_));
        Some(Ruling::new(Mark::Wrong, why, jumps.line.into_iter().filter(|_| is_refuted)))
    }
}

impl Teach for Exercise {
    fn task(&self) -> Task {
        let task = Task {
            notes: vec![self.note.into()],
            ..Task::new(position(self.fen), self.task.into())
        };
        match self.goal {
            Goal::Find(square) => Task { find: Square::new(square), ..task },
            Goal::Reach(square) => Task { marked: Vec::from_iter(Square::new(square)), ..task },
            _ => task,
        }
    }

    fn judge(&self, game: &Game, mv: Move, _: &mut Engine) -> Option<Ruling> {
        let (before, rest) = (game.position(), self.rest(game)?);
        if let Some(ruling) = self.miss(&before, mv, &rest) {
            return Some(ruling);
        }
        Some(match rest[..] {
            [_, reply, _, ..] => {
                let text = format!("{} had to jump. Now it is your turn.", !before.turn());
                Ruling::new(Mark::Right, text, [reply])
            }
            _ => Ruling::new(Mark::Solved, self.praise, []),
        })
    }

    fn hints(&self, game: &Game) -> Option<Vec<Hint>> {
        let (before, rest) = (game.position(), self.rest(game)?);
        let is_right = |&mv: &Move| self.miss(&before, mv, &rest).is_none();
        let mv = before.legal_moves().into_iter().find(is_right)?;
        // The squares have no numbers until the end of the course.
        let role = before.piece_at(mv.from())?.role;
        let [piece, play] = Hint::piece_and_move(&before, mv)?;
        Some(vec![
            Hint { text: format!("Move the marked {role}."), ..piece },
            Hint { text: "Follow the arrow.".into(), ..play },
        ])
    }
}
