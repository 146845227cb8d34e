//! The courses, the cards, the puzzles, a user's problems and the pupil's progress.

mod cards;
mod endings;
mod making;
mod problems;
mod progress;
mod puzzles;
mod steps;

use kingmoot::{Engine, Game, Limits, Move, Settings, Tables};
use kingmoot_lessons::lesson::{Lesson, Mark, Ruling};
use kingmoot_lessons::puzzle::Maker;

fn maker() -> Maker {
    Maker::new(Tables::embedded())
}

fn engine() -> Engine {
    let mut settings = Settings::default();
    (settings.limits, settings.hash_megabytes) = (Limits::nodes(50_000), 1);
    Engine::new(settings)
}

/// A lesson being played.
struct Pupil {
    lesson: Lesson,
    game: Game,
    /// The plies of the game that come before the question.
    first: usize,
    engine: Engine,
}

impl Pupil {
    fn new(lesson: Lesson) -> Self {
        let task = lesson.task().unwrap();
        let mut game = Game::from_position(task.start);
        task.history.iter().for_each(|&mv| game.play(mv).unwrap());
        Self { lesson, game, first: task.history.len(), engine: engine() }
    }

    /// The ruling on a try, whose line must be legal, and must stop where the game ends.
    fn judge(&mut self, mv: Move) -> Ruling {
        let ruling =
            self.lesson.judge(&self.game.moves()[self.first..], mv, &mut self.engine).unwrap();
        let mut game = self.game.clone();
        for &mv in [mv].iter().chain(&ruling.line) {
            assert_eq!(game.outcome(), None, "{mv} in {ruling:?}");
            game.play(mv).unwrap();
        }
        ruling
    }

    /// Makes a try, which stands unless it is wrong.
    fn play(&mut self, mv: Move) -> Ruling {
        let ruling = self.judge(mv);
        if ruling.mark != Mark::Wrong {
            [mv].iter().chain(&ruling.line).for_each(|&mv| self.game.play(mv).unwrap());
        }
        ruling
    }

    /// The move that the last hint shows.
    fn hinted(&self) -> Move {
        let hints = self.lesson.hints(&self.game.moves()[self.first..]).unwrap();
        Move::from_path(&hints.last().unwrap().squares).unwrap()
    }
}

fn mv(text: &str) -> Move {
    text.parse().unwrap()
}
