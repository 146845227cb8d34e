//! An ending that the pupil wins or holds against perfect play.

use kingmoot::endings::{aim, method};
use kingmoot::{Engine, Game, KnownEnding, Move, Termination};
use kingmoot_rules::counted;

use super::opponent::stubborn_move;
use super::referee::{Referee, best_line};
use super::value::ranked;
use super::{Chapter, Value, endings, position, slip};
use crate::lesson::{Hint, Mark, Ruling, Task, Teach, draw_warnings};

#[derive(Clone, Copy)]
pub struct Ending {
    pub name: &'static str,
    pub title: &'static str,
    pub fen: &'static str,
    /// For how many moves a draw must be held. With none, the pupil must win.
    pub hold: Option<usize>,
    /// The ending whose method comes first, if it has a name.
    pub known: Option<KnownEnding>,
    /// How to go about it from this start.
    pub plan: &'static [&'static str],
}

impl Ending {
    pub fn find(name: &str) -> Option<Self> {
        endings::ALL.iter().find(|ending| ending.name == name).copied()
    }

    pub fn chapter(&self) -> Chapter {
        let summary = match self.hold {
            Some(moves) => format!("Hold the draw for {moves} moves"),
            None => "Win it".into(),
        };
        Chapter { name: self.name, title: self.title, summary, boards: vec![position(self.fen)] }
    }

    fn keeps(&self, value: Value) -> bool {
        value.is_win() || (self.hold.is_some() && value == Value::Draw)
    }

    /// `None` if the game is over, or has left the lesson.
    fn referee(&self, game: &Game) -> Option<Referee> {
        let value = Value::of(&game.position()).filter(|_| game.outcome().is_none())?;
        (self.hold.is_some() || value.is_win()).then(|| Referee::new(game))
    }
}

impl Teach for Ending {
    fn task(&self) -> Task {
        let start = position(self.fen);
        let goal = match self.hold {
            Some(moves) => format!("hold the draw for {moves} moves"),
            None => "win".into(),
        };
        let method = self.known.map(|name| format!("This is {}.", method(&start, name)));
        Task {
            notes: method.into_iter().chain(self.plan.iter().map(|&note| note.into())).collect(),
            ..Task::new(start, format!("{} to play and {goal}.", start.turn()))
        }
    }

    fn judge(&self, before: &Game, mv: Move, _: &mut Engine) -> Option<Ruling> {
        let mut referee = self.referee(before)?;
        if !self.keeps(referee.value(mv)) {
            return Some(slip::ruling(before, mv, &mut referee));
        }
        let mut game = before.clone();
        game.push(mv);
        let reply = game.outcome().is_none().then(|| stubborn_move(&game)).flatten();
        reply.into_iter().for_each(|reply| game.push(reply));

        let draw_rule = referee.drawing_rule(mv);
        let left = self.hold.map(|hold| hold.saturating_sub(game.moves().len() / 2));
        let (mark, text) = match (game.outcome(), left) {
            (Some(outcome), _) => (Mark::Solved, format!("{outcome}.")),
            (_, Some(0)) => (Mark::Solved, format!("You held the draw for {} moves.", self.hold?)),
            (_, Some(left)) => {
                let how =
                    draw_rule.map_or(String::new(), |rule| format!(", but only by {}", name(rule)));
                (Mark::Right, format!("{mv} holds{how}. {} to go.", counted(left, "move", "moves")))
            }
            (_, None) => {
                let sentences = [vec![headway(before, mv, &referee)], draw_warnings(&game)];
                (Mark::Right, sentences.concat().join(" "))
            }
        };
        Some(Ruling { draw_rule, ..Ruling::new(mark, text, reply) })
    }

    fn hints(&self, game: &Game) -> Option<Vec<Hint>> {
        let (position, mut referee) = (game.position(), self.referee(game)?);
        let mv = referee.best_move().filter(|&mv| self.keeps(referee.value(mv)))?;
        let moves = ranked(&position);
        let idea = if self.hold.is_some() {
            let kept = moves.iter().filter(|(mv, _)| self.keeps(referee.value(*mv))).count();
            Some(match moves.len() {
                all if all == kept => "No move loses here.".into(),
                all => format!("Of your {all} moves, {} the draw.", counted(kept, "holds", "hold")),
            })
        } else if let Some(rule) = referee.drawing_rule(moves[0].0) {
            Some(format!("The usual way is now a draw by {}, so take another.", name(rule)))
        } else {
            let aim = aim(&position, &best_line(game, usize::MAX));
            aim.map(|aim| format!("Your next aim is to {}.", aim.text))
        };
        Some(idea.map(Hint::idea).into_iter().chain(Hint::piece_and_move(&position, mv)?).collect())
    }
}

fn name(rule: Termination) -> &'static str {
    if rule == Termination::NoProgress { "the forty-move rule" } else { "repetition" }
}

/// How a win is coming along, after a move that keeps it. A length is given only where it holds.
fn headway(before: &Game, mv: Move, referee: &Referee) -> String {
    if !referee.keeps_its_length(mv) {
        return "That still wins, but mind the draw rules: they may bar the usual way.".into();
    }
    let position = before.position();
    let moves = |mv| Value::of_move(&position, mv).plies().unwrap_or(0) / 2;
    let (quickest, _) = ranked(&position)[0];
    let pace = match moves(mv) - moves(quickest) {
        0 => "That is the quickest way".into(),
        lost if referee.keeps_its_length(quickest) => {
            format!("That still wins, but takes {} longer", counted(lost, "move", "moves"))
        }
        _ => "That still wins".into(),
    };
    format!("{pace}. You can win in {}.", counted(moves(mv), "more move", "more moves"))
}
