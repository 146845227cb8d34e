//! Reviews a game as a whole: a grade for each move, the turning point, and the story.
//!
//! ```
//! use kingmoot::review::{self, Verdict};
//! use kingmoot::{Engine, Settings, pdn};
//!
//! let record: pdn::Record = "[FEN \"B:W22,25,30:B3,4,14\"] 1. 14-18 22x15".parse()?;
//! let mut settings = Settings::default();
//! settings.limits = review::default_limits();
//! let review = Engine::new(settings).review(record.game(), |_| {});
//!
//! assert_eq!(review.moves[0].verdict, Verdict::Blunder);
//! assert_eq!(review.moves[0].refutation, ["22x15".parse()?]);
//! assert_eq!(review.turning_point, Some(1));
//! println!("{}", review.story(&record).expect("the review was not stopped"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotate;
mod grade;
mod hindsight;
mod opening;
#[doc(hidden)]
pub mod player;
mod reviewer;
mod story;

use kingmoot_debate::{Outlook, Point, Span};
use kingmoot_openings::Ballot;
use kingmoot_rules::{Color, Move, Position};
use kingmoot_search::Score;
use kingmoot_words::Phrase;
use serde::{Deserialize, Serialize};

pub(crate) use annotate::is_ours;
pub(crate) use story::numbered;

use crate::settings::Limits;

/// The limit for each move that `kingmoot review` uses: a few seconds for a game.
pub fn default_limits() -> Limits {
    Limits::nodes(800_000)
}

/// A move's grade, by how much of the expected result it gave away. The greater is the worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// There was no other.
    Forced,
    /// No other move was found to be better.
    Best,
    /// It gave away little, or still wins. A balloted move has this verdict too.
    Good,
    /// It gave away at least 10% of a game, or let a level game become a worse one.
    Inaccuracy,
    /// It gave away at least 20%, or a piece for nothing.
    Mistake,
    /// It gave away at least 35%.
    Blunder,
}

impl Verdict {
    /// Whether it is an inaccuracy or worse. Such a move has a [`ReviewedMove::better`] one.
    pub fn is_bad(self) -> bool {
        self > Self::Good
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Forced => "forced",
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        })
    }
}

/// One move, graded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// Who played it.
    pub side: Color,
    /// The position that it was played in.
    #[serde(rename = "fen")]
    pub position: Position,
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// Its grade, which is a judgement.
    pub verdict: Verdict,
    /// What to play instead of an inaccuracy, a mistake or a blunder.
    pub better: Option<Move>,
    /// The reason for the grade.
    pub text: String,
    /// The same words, with their lines, which start in `position`. A review that was saved before
    /// release 2.0 has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spans: Vec<Span>,
    /// What the text of a blamed move rests on, if that is more than the search's verdict.
    pub claim: Option<Point>,
    /// The best play after the move, unless it was the best or forced.
    pub refutation: Vec<Move>,
    /// The engine's own choice and the play after it, likewise.
    pub better_line: Vec<Move>,
    /// Red's expected share of the game after the move, from 0 to 1.
    pub expected: f64,
    /// The share that the move gave away.
    pub loss: f64,
    /// The move's value for the side that played it. A review saved by release 1.0 has none.
    pub score: Option<Score>,
    /// The value of the best move, likewise.
    pub best_score: Option<Score>,
    /// The opening's name or number, if the move is part of a ballot or is a sound move of the
    /// book. A balloted move is not graded.
    pub opening: Option<String>,
}

impl ReviewedMove {
    /// A move that gave nothing away, with no words yet.
    fn new(ply: usize, position: Position, mv: Move, verdict: Verdict, score: Score) -> Self {
        let side = position.turn();
        Self {
            ply,
            side,
            position,
            mv,
            verdict,
            better: None,
            text: String::new(),
            spans: Vec::new(),
            claim: None,
            refutation: Vec::new(),
            better_line: Vec::new(),
            expected: (if side == Color::Red { score } else { -score }).expected_result(),
            loss: 0.0,
            score: Some(score),
            best_score: Some(score),
            opening: None,
        }
    }

    fn saying(self, words: Phrase) -> Self {
        Self { text: words.to_string(), spans: words.into(), ..self }
    }

    pub(crate) fn is_balloted(&self) -> bool {
        self.opening.is_some() && self.ply <= Ballot::PLIES
    }

    fn outlook(&self) -> Outlook {
        Outlook::of(self.score.unwrap_or_default())
    }

    fn best_outlook(&self) -> Outlook {
        Outlook::of(self.best_score.unwrap_or_default())
    }

    /// The side that is behind after it.
    fn trailer(&self) -> Option<Color> {
        let is_mover = self.outlook() < Outlook::Level;
        (self.outlook() != Outlook::Level).then_some(if is_mover { self.side } else { !self.side })
    }

    fn falls_behind(&self) -> bool {
        self.best_outlook() >= Outlook::Level && self.outlook() < Outlook::Level
    }

    fn misses_a_win(&self) -> bool {
        self.verdict >= Verdict::Mistake && self.best_outlook() == Outlook::Winning
    }
}

/// A game, graded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Review {
    /// Each move in turn. There are fewer than the game has if the review was stopped.
    pub moves: Vec<ReviewedMove>,
    /// The ply of the move after which the loser was never level again or, if there is none, of
    /// the worst mistake.
    pub turning_point: Option<usize>,
}

impl Review {
    const EMPTY: Self = Self { moves: Vec::new(), turning_point: None };

    /// The side that is behind at the end.
    fn trailer(&self) -> Option<Color> {
        self.moves.last()?.trailer()
    }

    fn turning_move(&self) -> Option<&ReviewedMove> {
        self.moves.iter().find(|reviewed| Some(reviewed.ply) == self.turning_point)
    }

    /// The costliest mistake, of the side that is behind at the end if one is. One that could have
    /// lost the game comes before one that only let a win go.
    fn worst_mistake(&self) -> Option<usize> {
        let trailer = self.trailer();
        let mistakes = self.moves.iter().filter(|reviewed| {
            reviewed.verdict >= Verdict::Mistake && trailer.is_none_or(|side| side == reviewed.side)
        });
        let worst = mistakes.max_by(|one, other| {
            one.falls_behind().cmp(&other.falls_behind()).then(one.loss.total_cmp(&other.loss))
        });
        worst.map(|reviewed| reviewed.ply)
    }
}
