//! Who plays a side, and the move that a program makes there.

use std::time::Duration;

use kingmoot::{Analysis, Game, Kind, Level, Limits, Move, Position, Span, Status};
use kingmoot_players::mlp::{Mlp, Model};
use kingmoot_players::{Human, Minimax, Player};
use kingmoot_search::human;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::engine::Role;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::route::Call;
use crate::standing::Ply;
use crate::store::Id;

/// A level with no book always finds the same move, so it varies this many opening plies by lot.
const VARIED_PLIES: usize = 4;

/// Who plays a side.
#[derive(Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Seat {
    Person,
    /// The engine at a level from 1 to 10.
    Level {
        level: u8,
    },
    /// The model of people's moves, at a level from 1 to 10.
    Human {
        level: u8,
    },
    /// The engine at full strength.
    Engine {
        seconds: f64,
    },
    Classic,
    /// The small network: a saved model, or else the built-in one.
    Mlp {
        depth: u32,
        model: Option<Id>,
    },
    Minimax {
        depth: u32,
    },
}

/// A program's move.
#[derive(Serialize, TS)]
pub struct Reply {
    ply: Ply,
    why: String,
    /// The same words, if a debate gave them. Their lines start before the move.
    spans: Vec<Span>,
}

impl Reply {
    fn new(position: Position, mv: Move, why: String) -> Self {
        Self { ply: Ply::new(position, mv), why, spans: Vec::new() }
    }

    fn debated(position: Position, mv: Move, analysis: Analysis) -> Self {
        Self { ply: Ply::new(position, mv), why: analysis.summary, spans: analysis.spans }
    }
}

impl Seat {
    pub fn reply(&self, game: &Game, call: &Call) -> Result<Reply> {
        let position = game.position();
        let no_move = || Problem::invalid("the game is over, and there is no legal move");
        let debate = |role, limits| {
            let mut engine = call.engine(role, limits)?;
            engine.vary(Some(rand::random()));
            let decision = engine.choose_move(game).ok_or_else(no_move)?;
            Ok(Reply::debated(position, decision.best, decision.analysis))
        };
        let look_ahead = |player: &mut dyn Player, judge: &str, depth: u32| {
            let mv = player.choose_move(game).map_err(|_| no_move())?;
            let plies = if depth == 1 { "one ply".into() } else { format!("{depth} plies") };
            let why = match position.legal_moves().len() {
                1 => format!("{mv} is the only legal move."),
                _ => format!("Looking {plies} ahead, {judge} rates no move above {mv}."),
            };
            Ok(Reply::new(position, mv, why))
        };
        match *self {
            Self::Person => Err(Problem::invalid("a person chooses their own moves")),
            Self::Level { level } => {
                let level = Level::new(level).ok_or(Problem::invalid("a level is from 1 to 10"))?;
                let (role, limits) = (Role::Level(level), time(limits::MOVE_SECONDS)?);
                let varies = !(level.has_book() && call.book().is_some())
                    && game.start() == Position::START
                    && game.moves().len() < VARIED_PLIES;
                if varies {
                    by_lot(position, call.engine(role, limits)?.analyze(game)).ok_or_else(no_move)
                } else {
                    debate(role, limits)
                }
            }
            Self::Human { level } => {
                let level = Level::new(level).ok_or(Problem::invalid("a level is from 1 to 10"))?;
                let (mv, why) = as_people_do(game, level, rand::random()).ok_or_else(no_move)?;
                Ok(Reply::new(position, mv, why))
            }
            Self::Engine { seconds } => debate(Role::Full, time(seconds)?),
            Self::Classic => debate(Role::Classic, Limits::default()),
            Self::Mlp { depth, ref model } => {
                let model =
                    model.as_ref().map_or(Ok(Model::built_in()), |id| call.library.model(id))?;
                look_ahead(&mut Mlp::new(model, checked(depth)?), "the small network", depth)
            }
            Self::Minimax { depth } => {
                look_ahead(&mut Minimax::new(checked(depth)?), "a count of the pieces", depth)
            }
        }
    }
}

/// A human level's move. Its sentence gives no value, which would show the person a mistake.
fn as_people_do(game: &Game, level: Level, seed: u64) -> Option<(Move, String)> {
    let mut human = Human::new(human::Model::built_in(), Some(level));
    human.new_game(Some(seed)).ok()?;
    let (mv, chances) = (human.choose_move(game).ok()?, human.chances(game));
    let percent = (100.0 * chances.iter().find(|(other, _)| *other == mv)?.1).round();
    let how_often = match percent {
        _ if chances.len() == 1 => return Some((mv, format!("{mv} is the only legal move."))),
        0.0 => "less than once in 100".into(),
        1.0 => "about once in 100".into(),
        100.0 => "nearly always".into(),
        _ => format!("about {percent} times in 100"),
    };
    Some((mv, format!("It draws its moves by lot, and here plays {mv} {how_often}.")))
}

/// One of the moves that the debate leaves in the running.
fn by_lot(position: Position, analysis: Analysis) -> Option<Reply> {
    let has_searched = analysis.search.depth > 0;
    let playable: Vec<Move> = analysis
        .moves
        .iter()
        .filter(|probe| probe.status == Status::Contender)
        .filter(|probe| {
            probe.witness(Kind::SearchClose).or(probe.witness(Kind::SearchBest)).is_some()
                || !has_searched
        })
        .map(|probe| probe.mv)
        .chain(analysis.best)
        .collect();
    let mv = *playable.choose(&mut rand::rng())?;
    if Some(mv) == analysis.best {
        return Some(Reply::debated(position, mv, analysis));
    }
    let count = playable.len();
    let equal = if has_searched {
        format!("{mv} is one of {count} moves that the search finds about equal.")
    } else {
        format!("{mv} is one of {count} legal moves.")
    };
    Some(Reply::new(position, mv, format!("{equal} It was drawn by lot, to vary the opening.")))
}

fn time(seconds: f64) -> Result<Limits> {
    if seconds > 0.0 && seconds <= limits::MOVE_SECONDS {
        return Ok(Limits::time(Duration::from_secs_f64(seconds)));
    }
    let most = limits::MOVE_SECONDS;
    Err(Problem::invalid(format!("thinking time must be above 0 and at most {most} seconds")))
}

fn checked(depth: u32) -> Result<u32> {
    let refusal = || Problem::invalid(format!("a depth is from 1 to {}", limits::DEPTH));
    (1..=limits::DEPTH).contains(&depth).then_some(depth).ok_or_else(refusal)
}
