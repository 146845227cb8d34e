//! Loss mining: the move that threw a game away, as a review judges it.

use std::fmt;
use std::ops::ControlFlow;

use kingmoot::review::ReviewedMove;
use kingmoot::{Color, Engine, Game, HashError, Limits, Move, Position, Settings, Stop};
use serde::Serialize;

use crate::arena::{Ending, PlayedGame, jobs_or_cores};
use crate::parallel::in_order;
use crate::spec::PlayerSpec;

const REVIEW_NODES: u64 = 100_000;
/// A move is blamed only if it costs this share of a game, so that noise blames nothing.
const LEAST_COST: f64 = 0.05;
/// A game in which the best move expects less than this was not there to be thrown away.
const ALREADY_LOSING: f64 = 0.25;

/// A game that the measured player lost.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LostGame {
    /// Who won it.
    pub opponent: String,
    /// Its number among the games against that opponent.
    pub game: u64,
    /// The loser's side.
    pub color: Color,
    /// Why the loser forfeited, if it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<String>,
    /// The move to blame, or `None` if the search finds none.
    pub turning_point: Option<TurningPoint>,
}

/// The move that threw a game away.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TurningPoint {
    /// Its place in the game, from 1.
    pub ply: usize,
    /// The position before it.
    pub fen: Position,
    /// What was played.
    #[serde(rename = "move")]
    pub played: Move,
    /// The share of a game that the search expects after it.
    pub expected: f64,
    /// What the search prefers.
    pub better: Move,
    /// The share that it expects after that.
    pub better_expected: f64,
    /// The best play after the move that was played, starting with the opponent's reply.
    pub line: Vec<Move>,
    /// The review's reason.
    pub text: String,
}

/// The review's turning point or, in a game that slid away with no one mistake, the loser's
/// costliest move. It is `None` if no move is clearly worse than another.
pub fn turning_point(reviewer: &mut Engine, game: &Game, loser: Color) -> Option<TurningPoint> {
    let review = reviewer.review(game, |_| {});
    let own = || {
        review.moves.iter().filter(|reviewed| reviewed.side == loser && reviewed.loss >= LEAST_COST)
    };
    let costliest = || own().max_by(|one, other| one.loss.total_cmp(&other.loss));
    let blamed =
        own().find(|reviewed| Some(reviewed.ply) == review.turning_point).or_else(costliest)?;
    let ReviewedMove { ply, position, mv, loss, expected, .. } = *blamed;
    let expected = if loser == Color::Red { expected } else { 1.0 - expected };
    Some(TurningPoint {
        ply,
        fen: position,
        played: mv,
        expected,
        better: *blamed.better_line.first()?,
        better_expected: expected + loss,
        line: blamed.refutation.clone(),
        text: blamed.text.clone(),
    })
}

/// Reviews each game, reporting how many are done, until `stop` is raised.
pub(super) fn mine(
    lost: &[(&PlayerSpec, &PlayedGame)],
    jobs: Option<usize>,
    stop: &Stop,
    mut report: impl FnMut(usize),
) -> Result<Vec<LostGame>, HashError> {
    let mut settings = Settings::default();
    settings.limits = Limits::nodes(REVIEW_NODES);
    let reviewers = (0..jobs_or_cores(jobs, 1).min(lost.len()))
        .map(|_| Engine::try_new(settings.clone()))
        .collect::<Result<_, _>>()?;
    let review = |reviewer: &mut Engine, &(opponent, played): &(&PlayerSpec, &PlayedGame)| {
        let forfeit = match &played.ending {
            Ending::Forfeit(_, cause) => Some(cause.to_string()),
            _ => None,
        };
        let blame = || turning_point(reviewer, &played.game, played.color);
        let turning_point = forfeit.is_none().then(blame).flatten();
        let (opponent, game, color) = (opponent.to_string(), played.number, played.color);
        LostGame { opponent, game, color, forfeit, turning_point }
    };
    let mut mined = Vec::new();
    let _ = in_order(lost.iter(), reviewers, stop, review, |game| {
        mined.push(game);
        report(mined.len());
        ControlFlow::<()>::Continue(())
    });
    Ok(mined)
}

impl fmt::Display for LostGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game {} against {}, as {}: ", self.game, self.opponent, self.color)?;
        match (&self.forfeit, &self.turning_point) {
            (Some(cause), _) => write!(f, "forfeited, since it {cause}."),
            (None, None) => {
                write!(f, "the search finds no move that was clearly worse than another.")
            }
            (None, Some(point)) => {
                let TurningPoint { ply, fen, played, better, .. } = point;
                let [own, other] =
                    [point.expected, point.better_expected].map(|share| 100.0 * share);
                let line: Vec<String> = point.line.iter().map(Move::to_string).collect();
                let verdict = if point.better_expected < ALREADY_LOSING {
                    "cost the most, in a game that was already going badly"
                } else {
                    "threw it away"
                };
                writeln!(f, "{played} at ply {ply} {verdict}.")?;
                writeln!(f, "  Position     {fen}")?;
                writeln!(
                    f,
                    "  Better       {better}, which the search rates {other:.0}% against {own:.0}%"
                )?;
                write!(f, "  Punished by  {}", line.join(" "))
            }
        }
    }
}
