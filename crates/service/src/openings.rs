//! The ballots that a game can start from, and dealing one.

use kingmoot::{Game, Limits, Move, Position};
use kingmoot_openings::{Ballot, sets, title_of};
use rand::Rng;
use rand::seq::{IteratorRandom, SliceRandom};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::engine::Role;
use crate::problem::{Problem, Result};
use crate::route::Call;
use crate::standing::Line;

/// An 11-man ballot is dealt again if a search of so many nodes puts a side so many men behind.
const NODES: u64 = 100_000;
const MOST_DEFICIT: f64 = 0.3;

/// A kind of ballot.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Deck {
    ThreeMove,
    TwoMove,
    ElevenMan,
}

/// A ballot's moves from the usual start.
#[derive(Serialize, TS)]
pub struct Opening {
    moves: Vec<Move>,
    title: Option<String>,
    /// The deck that it is dealt from, unless it is barred.
    deck: Option<Deck>,
}

/// The three-move ballots by number, barred ones included, and then the two-move deck.
pub fn all() -> Vec<Opening> {
    let opening =
        |game: &Game, deck| Opening { moves: game.moves().into(), title: title_of(game), deck };
    let three_move = Ballot::all()
        .iter()
        .map(|ballot| opening(&ballot.game, ballot.is_in_deck().then_some(Deck::ThreeMove)));
    let two_move = sets::two_move_deck();
    three_move.chain(two_move.iter().map(|game| opening(game, Some(Deck::TwoMove)))).collect()
}

pub fn deal(deck: Deck, random: &mut impl Rng, call: &Call) -> Result<Line> {
    let dealt = if deck == Deck::ElevenMan {
        let mut engine = call.engine(Role::Bookless, Limits::nodes(NODES))?;
        let mut positions = sets::eleven_man_deck();
        positions.shuffle(random);
        let is_playable = |&start: &Position| {
            // A forced move gets hardly any search.
            let mut game = Game::from_position(start);
            while let [only] = game.position().legal_moves()[..] {
                game.push(only);
            }
            let line = engine.search_move(&game);
            line.is_some_and(|line| line.score.men().abs() < MOST_DEFICIT)
        };
        positions.into_iter().find(is_playable).map(|start| Line { start, moves: Vec::new() })
    } else {
        let dealt = all().into_iter().filter(|opening| opening.deck == Some(deck)).choose(random);
        dealt.map(|opening| Line { start: Position::START, moves: opening.moves })
    };
    dealt.ok_or_else(|| Problem::internal("no ballot could be dealt"))
}
