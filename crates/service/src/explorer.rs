//! One position as the explorer shows it: the book's moves, and how they fared in some games.

use std::cmp::Reverse;

use kingmoot::opening::Opening;
use kingmoot::pdn::Record;
use kingmoot::preparation::Failure;
use kingmoot::{Book, Engine, Game, Move, Outlook, Position, Span, phrase, view};
use kingmoot_openings::{Collection, Found, FoundMove, Results};
use serde::Serialize;
use ts_rs::TS;

use crate::limits;
use crate::problem::{Problem, Result};
use crate::store::{Heading, Id};

/// What the book and some games say of a position.
#[derive(Serialize, TS)]
pub struct Exploration {
    in_book: bool,
    /// With the masters' games, the best first. With others, the commonest first.
    moves: Vec<ExploredMove>,
    results: Results,
    /// One page of the games that reach it. The book keeps none of the masters' games.
    games: Vec<ExploredGame>,
}

/// A move that the book has, or that was played.
#[derive(Serialize, TS)]
pub struct ExploredMove {
    #[serde(rename = "move")]
    mv: Move,
    results: Results,
    book: Option<BookVerdict>,
}

/// What the book says of a move.
#[derive(Serialize, TS)]
pub struct BookVerdict {
    /// In men, for the mover.
    score: f64,
    score_text: String,
    outlook: Outlook,
    only: bool,
    trap: bool,
    /// The masters' games in which it was played.
    masters: u32,
}

/// A game that reaches the position.
#[derive(Serialize, TS)]
pub struct ExploredGame {
    number: u32,
    /// It has one if it was played on the board.
    id: Option<Id>,
    heading: Heading,
    /// The plies before it first reaches the position.
    ply: usize,
    next: Option<Move>,
}

/// Why a trap loses.
#[derive(Serialize, TS)]
pub struct Refutation {
    text: String,
    spans: Vec<Span>,
    /// The trap, and the play after it.
    moves: Vec<Move>,
}

/// An opening's preparation, as the text of two files.
#[derive(Serialize, TS)]
pub struct Prepared {
    title: String,
    html: String,
    pdn: String,
}

/// A game played on the board.
pub struct OwnGame {
    pub id: Id,
    pub record: Record,
}

pub fn among_masters(game: &Game, book: Option<&Book>) -> Exploration {
    let moves = book_moves(game, book);
    let mut results = Results::default();
    moves.iter().for_each(|explored| results += explored.results);
    Exploration { in_book: !moves.is_empty(), moves, results, games: Vec::new() }
}

/// `skip` is the number of games on the pages before.
pub fn in_collection(
    game: &Game,
    book: Option<&Book>,
    collection: &Collection,
    skip: usize,
) -> Exploration {
    let listed = |number| listed(game.position(), number, None, &collection.record(number)?);
    merged(book_moves(game, book), &collection.find(game.position()), skip, listed)
}

pub fn in_own_games(game: &Game, book: Option<&Book>, own: &[OwnGame], skip: usize) -> Exploration {
    let mut found = Found::new(game.position());
    for (number, OwnGame { record, .. }) in (1..).zip(own) {
        found.add(number, record.game(), record.result());
    }
    let listed = |number: u32| {
        let OwnGame { id, record } = &own[number as usize - 1];
        listed(game.position(), number, Some(id.clone()), record)
    };
    merged(book_moves(game, book), &found, skip, listed)
}

fn book_moves(game: &Game, book: Option<&Book>) -> Vec<ExploredMove> {
    let moves = Opening::of(game, book).moves.into_iter().map(|known| {
        let book = BookVerdict {
            score: known.score.men(),
            score_text: known.score.to_string(),
            outlook: known.outlook,
            only: known.only,
            trap: known.trap,
            masters: known.results.games,
        };
        ExploredMove { mv: known.mv, results: known.results, book: Some(book) }
    });
    moves.collect()
}

/// The book's moves with other games in place of the masters', and any other moves of those games.
fn merged(
    mut moves: Vec<ExploredMove>,
    found: &Found,
    skip: usize,
    listed: impl Fn(u32) -> Option<ExploredGame>,
) -> Exploration {
    let in_book = !moves.is_empty();
    moves.iter_mut().for_each(|explored| explored.results = Results::default());
    for FoundMove { mv, results } in found.moves() {
        match moves.iter_mut().find(|explored| explored.mv == mv) {
            Some(explored) => explored.results = results,
            None => moves.push(ExploredMove { mv, results, book: None }),
        }
    }
    moves.sort_by_key(|explored| Reverse(explored.results.games));
    let page = found.games.iter().skip(skip).take(limits::EXPLORED_GAMES);
    Exploration {
        in_book,
        moves,
        results: found.results,
        games: page.copied().filter_map(listed).collect(),
    }
}

fn listed(
    position: Position,
    number: u32,
    id: Option<Id>,
    record: &Record,
) -> Option<ExploredGame> {
    let ply = record.game().positions().iter().position(|&reached| reached == position)?;
    let heading = Heading::from_tags(|name| record.tags.get(name));
    Some(ExploredGame { number, id, heading, ply, next: record.game().moves().get(ply).copied() })
}

pub fn refute(game: &Game, trap: Move, book: &Book, engine: &mut Engine) -> Result<Refutation> {
    let no_trap = || Problem::invalid(format!("the book does not mark {trap} as a trap here"));
    let failure = Failure::of_trap(engine, game, book, trap).ok_or_else(no_trap)?;
    let words = phrase![failure.headline(), " ", failure.reason.unwrap_or_default()];
    let moves = [vec![trap], failure.refutation].concat();
    Ok(Refutation { text: words.to_string(), spans: words.into(), moves })
}

pub fn prepare(game: &Game, book: &Book, engine: &mut Engine) -> Result<Prepared> {
    let prepared = engine.prepare(game, book).map_err(Problem::invalid)?;
    Ok(Prepared {
        title: prepared.title(),
        html: view::preparation_html(&prepared),
        pdn: prepared.to_pdn(),
    })
}
