//! Grades the moves of a game, and says what was better and why.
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
//! assert!(review.moves[0].text.starts_with("14-18 loses a man: 22x15"));
//! assert_eq!(review.turning_point, Some(1));
//! # Ok::<(), pdn::Error>(())
//! ```

mod annotate;
mod grade;

use kingmoot_rules::{Color, Game, Move, Position};
use serde::{Deserialize, Serialize};

pub(crate) use annotate::is_ours;

use crate::inquiry::Purpose;
use crate::{Debater, Engine, Limits, Stop};

/// A side with this share of the game is winning.
const WINNING: f64 = 0.75;

/// The limit for each move that `kingmoot review` uses: a few seconds for a game.
pub fn default_limits() -> Limits {
    Limits::nodes(800_000)
}

/// A move's grade, by how much of the expected result it gave away. The greater is the worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// There was no other.
    Forced,
    /// The engine's own choice.
    Best,
    /// It gave away little, or still wins.
    Good,
    /// It gave away at least 10% of a game.
    Inaccuracy,
    /// At least 20%.
    Mistake,
    /// At least 35%.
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
    /// The best play after the move, unless it was the best or forced.
    pub refutation: Vec<Move>,
    /// The engine's own choice and the play after it, likewise.
    pub better_line: Vec<Move>,
    /// Red's expected share of the game after the move, from 0 to 1.
    pub expected: f64,
    /// The share that the move gave away.
    pub loss: f64,
}

/// A game, graded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// Each move in turn. There are fewer than the game has if the review was stopped.
    pub moves: Vec<ReviewedMove>,
    /// The ply of the mistake that decided the game or, if none did, of the worst one.
    pub turning_point: Option<usize>,
}

impl Engine {
    /// Grades every move of a game, and hands each to `on_move` as it is done.
    ///
    /// See [`Engine::review_move`] for the cost. It ends early if the limits' `stop` is raised.
    pub fn review(&mut self, game: &Game, mut on_move: impl FnMut(&ReviewedMove)) -> Review {
        let (mut so_far, mut moves) = (Game::from_position(game.start()), Vec::new());
        for &mv in game.moves() {
            let Some(reviewed) = self.review_move(&so_far, mv) else { break };
            on_move(&reviewed);
            moves.push(reviewed);
            so_far.push(mv);
        }
        Review { turning_point: turning_point(&moves), moves }
    }

    /// Grades a move from a game's present position. It is `None` if the move is not legal, or if
    /// the limits' `stop` is raised before the grade is sure.
    ///
    /// A move takes the engine's limits once, and a bad one three times: before it is blamed, the
    /// engine checks that it would not itself play it. The engine forgets its earlier searches, so
    /// that a grade depends only on the game, and it debates as the engine whatever its debater.
    pub fn review_move(&mut self, game: &Game, mv: Move) -> Option<ReviewedMove> {
        game.position().is_legal(mv).then_some(())?;
        let mut afresh = |purpose| {
            self.new_game();
            self.debate(game, Debater::Engine, purpose)
        };
        let mut reviewed = grade::grade(game, mv, &afresh(Purpose::Review(mv)))?;
        if reviewed.verdict.is_bad()
            && let Some(own) = [Purpose::Explain, Purpose::Play]
                .into_iter()
                .map(afresh)
                .find(|own| own.best == Some(mv))
        {
            reviewed = grade::grade(game, mv, &own)?;
        }
        let was_stopped = self.settings().limits.stop.as_ref().is_some_and(Stop::is_raised);
        (!was_stopped).then_some(reviewed)
    }
}

fn turning_point(moves: &[ReviewedMove]) -> Option<usize> {
    let errors = || moves.iter().filter(|reviewed| reviewed.verdict >= Verdict::Mistake);
    let loser = match moves.last()?.expected {
        end if end >= WINNING => Some(Color::White),
        end if end <= 1.0 - WINNING => Some(Color::Red),
        _ => None,
    };
    let costlier = |one: &&ReviewedMove, other: &&ReviewedMove| one.loss.total_cmp(&other.loss);
    let by_the_loser = |reviewed: &&ReviewedMove| Some(reviewed.side) == loser;
    let slips = moves.iter().filter(|reviewed| reviewed.verdict == Verdict::Inaccuracy);
    let decisive =
        errors().rfind(by_the_loser).or_else(|| slips.filter(by_the_loser).max_by(costlier));
    decisive.or_else(|| errors().max_by(costlier)).map(|reviewed| reviewed.ply)
}
