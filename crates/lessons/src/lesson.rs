//! One way to set, judge and hint at every kind of lesson.

use kingmoot::{Engine, Game, Move, MoveError, Position, Square, Termination};
use kingmoot_rules::{counted, quote};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::card::Card;
use crate::course::{Ending, Exercise};
use crate::puzzle::{self, Puzzle, Theme};

/// The pupil is told of the forty-move rule from so many moves before it draws.
const WARNING_MOVES: u32 = 20;

/// Something to do on a board.
#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(missing_docs, reason = "each kind's own text defines its fields")]
pub enum Lesson {
    /// An exercise, counted from 0, of one of the first steps.
    Step { name: String, exercise: usize },
    /// An ending of the course.
    Ending { name: String },
    /// One of the pupil's own mistakes.
    Card { card: Box<Card> },
    /// A built-in puzzle.
    Puzzle { id: String },
    /// A puzzle that was made from a user's problem, as its line of text.
    Problem { puzzle: String },
}

/// Why a lesson cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum LessonError {
    /// Nothing has that name.
    #[error("there is no {0} called {name}", name = quote(.1))]
    Unknown(&'static str, String),
    /// A problem's line of text is not a puzzle.
    #[error("{0}")]
    Unreadable(String),
    /// A move breaks the rules.
    #[error(transparent)]
    Move(#[from] MoveError),
    /// The moves have left the lesson, or do not end where they should.
    #[error("the moves do not lead to a turn of the pupil's in this lesson")]
    OutOfTurn,
}

/// What the pupil is asked to do. The pupil plays the side that is to move after the history.
#[derive(Serialize, TS)]
pub struct Task {
    /// The position that its game starts from.
    #[ts(type = "string")]
    pub start: Position,
    /// The moves from there to the question, which count towards the draw rules.
    #[ts(type = "string[]")]
    pub history: Vec<Move>,
    /// The move that led to the start.
    #[ts(type = "string | null")]
    pub last_move: Option<Move>,
    /// The question.
    pub text: String,
    /// What is taught, a paragraph each.
    pub notes: Vec<String>,
    /// The squares that the question speaks of.
    #[ts(type = "number[]")]
    pub marked: Vec<Square>,
    /// The square to point at, if the task is that and not a move.
    #[ts(type = "number | null")]
    pub find: Option<Square>,
    /// A puzzle's themes.
    #[ts(type = "string[]")]
    pub themes: Vec<Theme>,
    /// A built-in puzzle's estimated rating.
    pub rating: Option<u32>,
    /// Whether the answer is the search's judgement, and not a fact.
    pub is_judged: bool,
}

impl Task {
    pub(crate) fn new(start: Position, text: String) -> Self {
        Self {
            start,
            history: Vec::new(),
            last_move: None,
            text,
            notes: Vec::new(),
            marked: Vec::new(),
            find: None,
            themes: Vec::new(),
            rating: None,
            is_judged: false,
        }
    }
}

/// Where a try leaves the lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    /// It goes on.
    Right,
    /// It is done.
    Solved,
    /// The try must be taken back.
    Wrong,
}

/// The answer to a try.
#[derive(Debug, Serialize, TS)]
pub struct Ruling {
    /// Where it leaves the lesson.
    pub mark: Mark,
    /// Why.
    pub text: String,
    /// The play after it: the reply to a right move, or the refutation of a wrong one.
    #[ts(type = "string[]")]
    pub line: Vec<Move>,
    /// The rule that draws the game, if that is the reason.
    #[ts(type = "'no-progress' | 'threefold-repetition' | null")]
    pub draw_rule: Option<Termination>,
}

impl Ruling {
    pub(crate) fn new(
        mark: Mark,
        text: impl Into<String>,
        line: impl IntoIterator<Item = Move>,
    ) -> Self {
        Self { mark, text: text.into(), line: line.into_iter().collect(), draw_rule: None }
    }

    /// The same, with its line cut where the rules end the `game`, which has the try in it.
    fn within(mut self, mut game: Game) -> Self {
        self.line.retain(|&mv| game.outcome().is_none() && game.play(mv).is_ok());
        let draw = game.outcome().filter(|outcome| outcome.winner.is_none());
        Self { draw_rule: self.draw_rule.or(draw.map(|draw| draw.termination)), ..self }
    }
}

/// One stage of help.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Hint {
    /// What to say.
    pub text: String,
    /// The squares to mark.
    pub squares: Vec<Square>,
}

impl Hint {
    pub(crate) fn idea(text: String) -> Self {
        Self { text, squares: Vec::new() }
    }

    /// The last two stages of any help.
    pub(crate) fn piece_and_move(position: &Position, mv: Move) -> Option<[Self; 2]> {
        let role = position.piece_at(mv.from())?.role;
        Some([
            Self { text: format!("Move the {role} on {}.", mv.from()), squares: vec![mv.from()] },
            Self { text: format!("Play {mv}."), squares: mv.path().collect() },
        ])
    }
}

/// What each kind of lesson does. A `game` runs from the task's start, through its history, to a
/// turn of the pupil's.
pub(crate) trait Teach {
    fn task(&self) -> Task;

    /// The ruling on a legal move, or `None` if the game has left the lesson.
    fn judge(&self, game: &Game, mv: Move, engine: &mut Engine) -> Option<Ruling>;

    fn hints(&self, game: &Game) -> Option<Vec<Hint>>;
}

impl Lesson {
    /// The question.
    pub fn task(&self) -> Result<Task, LessonError> {
        let task = self.teacher()?.task();
        Ok(Task { rating: task.rating.filter(|_| matches!(self, Self::Puzzle { .. })), ..task })
    }

    /// Judges the pupil's try, after the `moves` of both sides so far. The engine gives the reason
    /// for some wrong tries, within its own limits.
    pub fn judge(
        &self,
        moves: &[Move],
        mv: Move,
        engine: &mut Engine,
    ) -> Result<Ruling, LessonError> {
        let teacher = self.teacher()?;
        let game = replay(&*teacher, moves)?;
        let mut after = game.clone();
        after.play(mv)?;
        Ok(teacher.judge(&game, mv, engine).ok_or(LessonError::OutOfTurn)?.within(after))
    }

    /// The hints for the turn that follows the `moves` so far. Each says more than the one before,
    /// and the last has every square of a right move.
    pub fn hints(&self, moves: &[Move]) -> Result<Vec<Hint>, LessonError> {
        let teacher = self.teacher()?;
        teacher.hints(&replay(&*teacher, moves)?).ok_or(LessonError::OutOfTurn)
    }

    fn teacher(&self) -> Result<Box<dyn Teach>, LessonError> {
        let unknown = |kind, name: &str| LessonError::Unknown(kind, name.into());
        Ok(match self {
            Self::Step { name, exercise } => {
                Box::new(Exercise::find(name, *exercise).ok_or(unknown(
                    "exercise",
                    &format!("{name}/{}", exercise.saturating_add(1)),
                ))?)
            }
            Self::Ending { name } => Box::new(Ending::find(name).ok_or(unknown("ending", name))?),
            Self::Card { card } => card.clone(),
            Self::Puzzle { id } => Box::new(puzzle::find(id).ok_or(unknown("puzzle", id))?.clone()),
            Self::Problem { puzzle } => Box::new(
                puzzle.parse::<Puzzle>().map_err(|why| LessonError::Unreadable(why.to_string()))?,
            ),
        })
    }
}

fn replay(teacher: &dyn Teach, moves: &[Move]) -> Result<Game, LessonError> {
    let Task { start, history, .. } = teacher.task();
    let mut game = Game::from_position(start);
    history.iter().chain(moves).try_for_each(|&mv| game.play(mv))?;
    moves.len().is_multiple_of(2).then_some(game).ok_or(LessonError::OutOfTurn)
}

/// A sentence for each draw rule that the side to move must mind.
pub(crate) fn draw_warnings(game: &Game) -> Vec<String> {
    let repetition = match game.occurrences() {
        2.. => Some("You have been here before, and a third time is a draw.".into()),
        _ if game.drawing_positions().is_empty() => None,
        _ => Some("An earlier position has stood twice, and a third time is a draw.".into()),
    };
    let moves = game.plies_until_drawn().div_ceil(2);
    let no_progress = (moves <= WARNING_MOVES).then(|| {
        let moves = counted(moves, "move", "moves");
        format!("It is a draw unless a piece is taken or a man moves within {moves}.")
    });
    repetition.into_iter().chain(no_progress).collect()
}
