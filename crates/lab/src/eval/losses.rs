//! Loss mining: the move that threw a game away, as a search judges it.

use std::fmt;
use std::ops::ControlFlow;

use kingmoot_rules::{Color, Game, Move, Position};
use kingmoot_search::{Budget, HashError, MAX_DEPTH, Network, Score, Searcher, Stop};
use serde::Serialize;

use crate::arena::{Ending, PlayedGame, jobs_or_cores};
use crate::parallel::in_order;
use crate::spec::PlayerSpec;

/// The nodes that value each move of a game, and those that check the suspects.
const GLANCE_NODES: u64 = 20_000;
const CHECK_NODES: u64 = 300_000;
const SUSPECTS: usize = 3;
/// A move is blamed only if it costs this much, so that the search's noise blames nothing.
const LEAST_COST: i32 = Score::MAN / 20;
/// The plies of a punishment that wins material, and of one that does not.
const LONGEST_LINE: usize = 20;
const QUIET_LINE: usize = 8;
/// A game in which the best move expects less than this was not there to be thrown away.
const ALREADY_LOSING: f64 = 0.25;
const HASH_MEGABYTES: usize = 8;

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
}

impl TurningPoint {
    fn cost(&self) -> f64 {
        self.better_expected - self.expected
    }
}

/// The move of `loser` that gave away the largest share of the game, among those that the game
/// never recovered from. It is `None` if no move is clearly worse than another.
pub fn turning_point(searcher: &mut Searcher, game: &Game, loser: Color) -> Option<TurningPoint> {
    searcher.clear();
    // From the end back, so that the hash table carries what happened into the earlier searches.
    let (mut before, mut suspects, mut best_later) = (game.clone(), Vec::new(), 0.0_f64);
    while let Some(played) = before.undo() {
        if before.position().turn() == loser
            && let Some([own, other]) = compare(searcher, &before, played, GLANCE_NODES)
        {
            let [own, other] = [own, other].map(|(_, score)| score.expected_result());
            // What the opponent later handed back was not thrown away here.
            suspects.push((other - own.max(best_later), before.clone(), played));
            best_later = best_later.max(own).max(other);
        }
    }
    suspects.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut found: Option<(f64, TurningPoint)> = None;
    for (rank, (lasting, before, played)) in suspects.into_iter().enumerate() {
        if rank >= SUSPECTS && (found.is_some() || lasting <= 0.0) {
            break;
        }
        if let Some(point) = check(searcher, &before, played) {
            let weight = point.cost().min(lasting);
            if found.as_ref().is_none_or(|(most, _)| weight > *most) {
                found = Some((weight, point));
            }
        }
    }
    found.map(|(_, point)| point)
}

/// A deeper look at a suspect.
fn check(searcher: &mut Searcher, before: &Game, played: Move) -> Option<TurningPoint> {
    let [(_, own), (better, other)] = compare(searcher, before, played, CHECK_NODES)?;
    let is_lost_anyway = other.is_decided() && other < Score::DRAW;
    (other > own + LEAST_COST && !is_lost_anyway).then(|| TurningPoint {
        ply: before.moves().len() + 1,
        fen: before.position(),
        played,
        expected: own.expected_result(),
        better,
        better_expected: other.expected_result(),
        line: punishment(searcher, before, played),
    })
}

/// The played move and the best of the others, with their values. A forced move has no other.
fn compare(
    searcher: &mut Searcher,
    before: &Game,
    played: Move,
    nodes: u64,
) -> Option<[(Move, Score); 2]> {
    let mut others = before.position().legal_moves();
    others.retain(|&mv| mv != played);
    let mut search =
        |moves: &[Move]| searcher.search_among(before, moves, MAX_DEPTH, &mut Budget::nodes(nodes));
    let (other, own) = (search(&others)?, search(&[played])?);
    Some([own, other].map(|line| (line.best, line.score)))
}

/// The search plays on from the move. The line ends once material has gone for good, or else
/// after a few moves, and never in the middle of an exchange.
fn punishment(searcher: &mut Searcher, before: &Game, played: Move) -> Vec<Move> {
    let (loser, mut game) = (before.position().turn(), before.clone());
    let (had, mut line, mut rests) = (before.position().lead(loser), Vec::new(), Vec::new());
    game.push(played);
    while game.outcome().is_none()
        && (line.len() < LONGEST_LINE || game.position().must_capture())
        && let Some(next) = searcher.search(&game, MAX_DEPTH, &mut Budget::nodes(GLANCE_NODES))
    {
        game.push(next.best);
        line.push(next.best);
        if !game.position().must_capture() {
            rests.push((line.len(), game.position().lead(loser) < had));
        }
    }
    if game.outcome().is_none() {
        let gone = rests.iter().rev().take_while(|&&(_, is_down)| is_down).last();
        let end = gone.or_else(|| rests.iter().find(|&&(plies, _)| plies >= QUIET_LINE));
        line.truncate(end.map_or(line.len(), |&(plies, _)| plies));
    }
    line
}

/// Searches each game, reporting how many are done, until `stop` is raised.
pub(super) fn mine(
    lost: &[(&PlayerSpec, &PlayedGame)],
    jobs: Option<usize>,
    stop: &Stop,
    mut report: impl FnMut(usize),
) -> Result<Vec<LostGame>, HashError> {
    let searchers = (0..jobs_or_cores(jobs, 1).min(lost.len()))
        .map(|_| Searcher::new(Network::embedded(), HASH_MEGABYTES, 1))
        .collect::<Result<_, _>>()?;
    let search = |searcher: &mut Searcher, index: u64| {
        let (opponent, played) = lost[index as usize];
        let forfeit = match &played.ending {
            Ending::Forfeit(_, cause) => Some(cause.to_string()),
            _ => None,
        };
        let turning_point = forfeit
            .is_none()
            .then(|| turning_point(searcher, &played.game, played.color))
            .flatten();
        let (opponent, game, color) = (opponent.to_string(), played.number, played.color);
        LostGame { opponent, game, color, forfeit, turning_point }
    };
    let mut mined = Vec::new();
    let _ = in_order(0..lost.len() as u64, searchers, stop, search, |game| {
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
